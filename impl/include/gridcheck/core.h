// The terminal core for C and for other languages: `pkg-config --cflags --libs gridcheck-core`.
// The headers in gridcheck/core/ have the contracts in full, and docs/embedding.md an example.
//
// Text is UTF-8, and coordinates count from 0. Nothing throws. A call that fails gives false, NULL,
// or bytes whose `data` is NULL, and gridcheck_error() says why. One thread at a time may use a
// terminal. What a call points to lasts until the next call on that terminal.

#ifndef GRIDCHECK_CORE_H
#define GRIDCHECK_CORE_H

// NOLINTBEGIN(modernize-*): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gridcheck_terminal gridcheck_terminal;

// A NUL follows them, which `size` does not count.
typedef struct {
  const char* data;
  size_t size;
} gridcheck_bytes;

// A row keeps its number as it scrolls into the history. A place from a mark, from `cursor_place`
// or from gridcheck_track() follows its text, and needs no freeing. One that you write, as {row,
// col}, is only a position.
typedef struct {
  int64_t row;
  int col;
  uint32_t id;  // What the terminal tracks it by.
} gridcheck_place;

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"  // For {row, col}.
#endif

// Why this thread's last failed call failed.
const char* gridcheck_error(void);

// Making a terminal.

enum {
  GRIDCHECK_ALLOW_CHECKSUMS = 1,
  GRIDCHECK_ALLOW_RESIZE = 2,
  GRIDCHECK_KITTY_KEYBOARD = 4,
  GRIDCHECK_ERASE_KEEPS_PENDING_WRAP = 8,
  GRIDCHECK_ERASE_ENDS_LINE_ABOVE = 16,
  // Without this, the two above count as set, so that to assign `flags` loses no text. The default
  // options have all three: clear those two to erase as xterm does.
  GRIDCHECK_ERASE_BY_FLAGS = 32
};

typedef struct {
  int cols, rows, history_rows;
  unsigned flags;
  uint32_t foreground, background, cursor, named[16];  // 0xRRGGBB, for programs that ask.
  const char* version;                                 // The answer to XTVERSION.
} gridcheck_options;

gridcheck_options gridcheck_default_options(void);
// NULL stands for the default options.
gridcheck_terminal* gridcheck_new(const gridcheck_options* options);
// A log that is running is finished first, so the listener may still be called.
void gridcheck_free(gridcheck_terminal* terminal);

// No input is an error. If memory runs out in one of these two, the terminal can only be freed.
bool gridcheck_feed(gridcheck_terminal* terminal, const char* bytes, size_t size);
bool gridcheck_resize(gridcheck_terminal* terminal, int cols, int rows);

// Events.

typedef enum {
  GRIDCHECK_REPLY,         // text: bytes to write to the program
  GRIDCHECK_BELL,          //
  GRIDCHECK_TITLE,         // text
  GRIDCHECK_DIRECTORY,     // text: the path; detail: the host
  GRIDCHECK_PROMPT,        // These four are the marks of OSC 133, at `place`.
  GRIDCHECK_COMMAND,       //
  GRIDCHECK_OUTPUT,        //
  GRIDCHECK_DONE,          // exit_status
  GRIDCHECK_CLIPBOARD,     // text: the bytes; detail: the selections, such as "c"
  GRIDCHECK_NOTIFICATION,  // text: the body; detail: the title
  GRIDCHECK_UNKNOWN,       // text: the sequence
  GRIDCHECK_RESIZED,       // The stream has resized the terminal.
  GRIDCHECK_LOG            // text: the next piece of the log
} gridcheck_event_kind;

typedef struct {
  gridcheck_event_kind kind;
  gridcheck_bytes text, detail;
  gridcheck_place place;
  bool has_exit_status;
  int exit_status;
} gridcheck_event;

// It runs inside other calls. It may read the terminal and encode input, but for GRIDCHECK_LOG,
// when every call on the terminal fails. Calls that change the terminal fail, and it must not free
// it.
typedef void (*gridcheck_listener)(void* context, const gridcheck_event* event);
bool gridcheck_listen(gridcheck_terminal* terminal, gridcheck_listener listener, void* context);

// In place of a listener: events wait in a queue, numbered from 0.
bool gridcheck_queue_events(gridcheck_terminal* terminal);
// The event of this number, or NULL if it has not come. It lasts until a later one is asked for.
const gridcheck_event* gridcheck_get_event(gridcheck_terminal* terminal, uint64_t number);

// Reading.

typedef struct {
  int cols, rows;
  int cursor_row, cursor_col, cursor_shape;  // The shape is numbered as in DECSCUSR.
  bool pending_wrap, alternate_screen;
  int margin_top, margin_bottom, margin_left, margin_right;  // Inclusive.
  int modify_other_keys, keyboard_flags;
  int64_t first_row, top_row;  // The numbers of the oldest row and of the screen's top row.
  gridcheck_place cursor_place;
  const char* title;
} gridcheck_state;

const gridcheck_state* gridcheck_get_state(gridcheck_terminal* terminal);
// Whether a DEC private mode, or an ANSI mode, is set. One that the core does not know is not.
bool gridcheck_dec_mode(gridcheck_terminal* terminal, int number);
bool gridcheck_ansi_mode(gridcheck_terminal* terminal, int number);
// 0xRRGGBB of a palette index; 256, 257 and 258 are the foreground, background and cursor. -1
// fails.
int32_t gridcheck_color(gridcheck_terminal* terminal, int number);

// A cell's colour is its kind times 2^24, plus an index or 0xRRGGBB.
enum {
  GRIDCHECK_COLOR_DEFAULT,
  GRIDCHECK_COLOR_NAMED,
  GRIDCHECK_COLOR_PALETTE,
  GRIDCHECK_COLOR_RGB
};

enum {
  GRIDCHECK_BOLD = 1,
  GRIDCHECK_DIM = 2,
  GRIDCHECK_ITALIC = 4,
  GRIDCHECK_BLINK = 8,
  GRIDCHECK_INVERSE = 16,
  GRIDCHECK_INVISIBLE = 32,
  GRIDCHECK_STRIKE = 64,
  GRIDCHECK_OVERLINE = 128,
  GRIDCHECK_PROTECTED = 256
};

typedef struct {
  const char* text;  // Empty in the right half of a wide character, whose width is 0.
  int width;
  uint32_t foreground, background, underline_color;
  unsigned attributes;
  int underline;                   // As in SGR 4:N.
  const char *link_id, *link_uri;  // Empty without a link.
} gridcheck_cell;

typedef struct {
  const gridcheck_cell* cells;
  int count;
  bool wrapped;  // Its line goes on in the next row.
} gridcheck_row;

// A row by its number, as cells or as bytes that print it with its styles.
const gridcheck_row* gridcheck_get_row(gridcheck_terminal* terminal, int64_t number);
gridcheck_bytes gridcheck_styled_row(gridcheck_terminal* terminal, int64_t number);
// The text from `begin` up to `end`, with soft wraps joined. It fails if some of the text of
// tracked places is gone. Between mere positions, rows that do not exist are left out.
gridcheck_bytes gridcheck_text(gridcheck_terminal* terminal, gridcheck_place begin,
                               gridcheck_place end);
// As much of that text as the terminal still has.
gridcheck_bytes gridcheck_text_left(gridcheck_terminal* terminal, gridcheck_place begin,
                                    gridcheck_place end);
// Turns a position into a place that follows the character there. Fails if there is no such cell.
bool gridcheck_track(gridcheck_terminal* terminal, gridcheck_place* place);
// Where a place is now, and on which screen unless `alternate` is NULL. Fails if its text is gone.
bool gridcheck_locate(gridcheck_terminal* terminal, gridcheck_place place, gridcheck_place* now,
                      bool* alternate);

// Since the last call, the screen's rows from `top` to `bottom` inclusive have moved up by
// `scrolled` (down if it is negative), and after that these `rows` may look different.
typedef struct {
  int scrolled, top, bottom;
  const int* rows;
  int count;
} gridcheck_changes;

const gridcheck_changes* gridcheck_take_changes(gridcheck_terminal* terminal);

enum { GRIDCHECK_SNAPSHOT_RESET = 1, GRIDCHECK_SNAPSHOT_NO_TAIL = 2 };

// Bytes that bring a fresh terminal of the same size to this one's state; with
// GRIDCHECK_SNAPSHOT_RESET, a used one too. A negative `history_rows` keeps all of them.
gridcheck_bytes gridcheck_snapshot(gridcheck_terminal* terminal, int history_rows, unsigned flags);
// The unfinished sequence that GRIDCHECK_SNAPSHOT_NO_TAIL leaves out.
gridcheck_bytes gridcheck_tail(gridcheck_terminal* terminal);

// Input. Each gives the bytes to write to the program, which may be none.

enum { GRIDCHECK_PRESS, GRIDCHECK_REPEAT, GRIDCHECK_RELEASE, GRIDCHECK_MOVE };
enum { GRIDCHECK_SHIFT = 1, GRIDCHECK_ALT = 2, GRIDCHECK_CTRL = 4 };

// `chord` is such as "a", "enter" or "ctrl+shift+f5". `text` is what the key types, or NULL for
// what it types on a US keyboard. With a NULL `chord`, it is text without a key.
gridcheck_bytes gridcheck_key(gridcheck_terminal* terminal, const char* chord, int action,
                              const char* text);
gridcheck_bytes gridcheck_paste(gridcheck_terminal* terminal, const char* text, size_t size);
gridcheck_bytes gridcheck_focus(gridcheck_terminal* terminal, bool focused);
// For when the host changes its theme, which a program asks to hear of with mode 2031.
gridcheck_bytes gridcheck_color_scheme(gridcheck_terminal* terminal, bool dark);

typedef struct {
  int action;
  int button;  // 0 none; 1 to 3 left, middle, right; 4 to 7 wheel up, down, left, right; 8 and 9.
  int row, col;
  unsigned modifiers;
  int x, y;  // In pixels, for mode 1016.
} gridcheck_mouse_event;

gridcheck_bytes gridcheck_mouse(gridcheck_terminal* terminal, const gridcheck_mouse_event* event);

// A log of the terminal, whose text comes as GRIDCHECK_LOG events. See docs/recordings.md. It needs
// a listener or the queue for as long as it runs.

enum { GRIDCHECK_LOG_HOLD = 1, GRIDCHECK_LOG_DROP_REPAINTED = 2 };

bool gridcheck_start_log(gridcheck_terminal* terminal, unsigned flags);
// What gridcheck_finish_log() would write now.
gridcheck_bytes gridcheck_unfinished_log(gridcheck_terminal* terminal);
bool gridcheck_finish_log(gridcheck_terminal* terminal);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif
