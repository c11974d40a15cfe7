// A pane host: runs bash and vim on a pseudo-terminal, types keys, waits for a command's end, reads
// its output, and goes on from a snapshot.
//
//   cc pane.c $(pkg-config --cflags --libs gridcheck-core) && ./a.out

#include <gridcheck/core.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int pty;
static gridcheck_terminal* terminal;
static bool running = true;
static gridcheck_place output_start;
static gridcheck_event done;  // Its kind is GRIDCHECK_DONE once the command has ended.

static void require(bool holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "pane: failed: %s (%s)\n", what, gridcheck_error());
  exit(1);
}

static void send_bytes(gridcheck_bytes bytes) {
  require(bytes.data && write(pty, bytes.data, bytes.size) == (ssize_t)bytes.size, "writing");
}

static void on_event(void* context, const gridcheck_event* event) {
  (void)context;
  if (event->kind == GRIDCHECK_REPLY) send_bytes(event->text);
  if (event->kind == GRIDCHECK_OUTPUT) output_start = event->place;
  // The prompt, and so this mark, comes again whenever the shell redraws its line.
  if (event->kind == GRIDCHECK_DONE && running) done = *event;
  if (event->kind == GRIDCHECK_OUTPUT) running = true;
  if (event->kind == GRIDCHECK_DONE) running = false;
}

static void press(const char* key) {
  send_bytes(gridcheck_key(terminal, key, GRIDCHECK_PRESS, NULL));
}
static void paste(const char* text) { send_bytes(gridcheck_paste(terminal, text, strlen(text))); }

static void read_some(void) {
  char bytes[4096];
  const ssize_t size = read(pty, bytes, sizeof bytes);
  require(size > 0 && gridcheck_feed(terminal, bytes, size), "reading");
}

static bool shows(const char* text) {
  const gridcheck_place top = {gridcheck_get_state(terminal)->top_row, 0};
  return strstr(gridcheck_text(terminal, top, (gridcheck_place){INT64_MAX, 0}).data, text) != NULL;
}

static void start(const char* command) {
  done = (gridcheck_event){0};
  paste(command);
  press("enter");
}

static const char* await_output(void) {
  while (done.kind != GRIDCHECK_DONE) read_some();
  const char* output = gridcheck_text(terminal, output_start, done.place).data;
  require(output != NULL, "reading the output");
  return output;
}

// As a host does that hands the pane to another process.
static void go_on_from_snapshot(void) {
  const gridcheck_bytes snapshot = gridcheck_snapshot(terminal, -1, 0);
  gridcheck_terminal* restored = gridcheck_new(NULL);
  require(gridcheck_feed(restored, snapshot.data, snapshot.size), "restoring");
  gridcheck_free(terminal);
  terminal = restored;
  gridcheck_listen(terminal, on_event, NULL);
}

int main(void) {
  alarm(120);
  terminal = gridcheck_new(NULL);
  require(gridcheck_listen(terminal, on_event, NULL), "making a terminal");
  const pid_t child = forkpty(&pty, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 80});
  require(child >= 0, "forkpty");
  if (child == 0) {
    // The prompts mark where each command's output starts and ends.
    execlp("env", "env", "-i", "TERM=xterm-256color", "PATH=/usr/bin:/bin",
           "HISTFILE=", "PS0=\\e]133;C\\a", "PS1=\\[\\e]133;D;$?\\a\\]$ ", "bash", "--norc",
           (char*)NULL);
    _exit(127);
  }
  await_output();

  // More rows than the screen has, and a line wider than it.
  start("seq 30; printf '%0100d\\n' 7; (exit 3)");
  const char* output = await_output();
  require(strncmp(output, "1\n2\n", 4) == 0 && strlen(output) == 81 + 101, "the output");
  require(done.has_exit_status && done.exit_status == 3, "the exit status");

  start("rm -f note.txt; vim -u NONE -i NONE -Nn note.txt");
  while (!shows("[New")) read_some();
  press("i");
  paste("helo");
  while (!shows("helo")) read_some();
  go_on_from_snapshot();
  require(gridcheck_get_state(terminal)->alternate_screen && shows("helo"), "vim's screen");
  const char* keys[] = {"left", "l", "escape", "Z", "Z"};
  for (size_t i = 0; i < sizeof keys / sizeof *keys; ++i) press(keys[i]);
  while (done.kind != GRIDCHECK_DONE) read_some();
  require(shows("29\n30\n"), "the shell's screen");

  start("cat note.txt");
  require(strcmp(await_output(), "hello\n") == 0, "the file that vim wrote");
  gridcheck_free(terminal);
  return 0;
}
