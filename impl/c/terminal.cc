// The C interface: making a terminal, changing it, and its events.

#include <algorithm>
#include <cstdio>

#include "impl/c/handle.h"
#include "impl/internal/terminal_access.h"

namespace gridcheck::core::internal {
namespace {

// Not a string, since it must be able to say that memory has run out.
thread_local char last_error[256];

// `body` gives an error if it changed nothing, or "". If it throws, it may have stopped halfway.
template <typename Body>
bool Changing(gridcheck_terminal* handle, Body body) noexcept {
  return Guard([&] {
    RequireAccess(handle, Access::kChange);
    handle->access = Access::kBroken;
    const std::string error = body();
    handle->access = Access::kChange;
    Require(error.empty(), error.c_str());
    return true;
  });
}

void Tell(gridcheck_terminal& handle, gridcheck_event event, std::string_view text = {},
          std::string_view detail = {}) {
  if (handle.listener == nullptr) return;
  const std::string ended_text(text);
  const std::string ended_detail(detail);
  event.text = {ended_text.c_str(), text.size()};
  event.detail = {ended_detail.c_str(), detail.size()};
  struct Restorer {
    ~Restorer() { access = Access::kBroken; }
    Access& access;
  } const restorer = {handle.access};
  // A log may write in the middle of a resize.
  handle.access = event.kind == GRIDCHECK_LOG ? Access::kNone : Access::kRead;
  handle.listener(handle.context, &event);
}

void Enqueue(void* context, const gridcheck_event* event) {
  auto& queued = static_cast<gridcheck_terminal*>(context)->queue.emplace_back();
  queued = {*event, {event->text.data, event->text.size}, {event->detail.data, event->detail.size}};
  queued.event.text.data = queued.text.c_str();
  queued.event.detail.data = queued.detail.c_str();
}

Callbacks CallbacksFor(gridcheck_terminal& handle) {
  const auto one = [&handle](gridcheck_event_kind kind) {
    return [&handle, kind](std::string_view text) { Tell(handle, {kind}, text); };
  };
  const auto two = [&handle](gridcheck_event_kind kind) {
    return [&handle, kind](std::string_view detail, std::string_view text) {
      Tell(handle, {kind}, text, detail);
    };
  };
  const auto mark = [&handle](const ShellMark& shell) {
    const int kind = GRIDCHECK_PROMPT + static_cast<int>(shell.kind);
    Tell(handle, {.kind = static_cast<gridcheck_event_kind>(kind),
                  .place = ToC(shell.place),
                  .has_exit_status = shell.exit_status.has_value(),
                  .exit_status = shell.exit_status.value_or(0)});
  };
  return {.reply = one(GRIDCHECK_REPLY),
          .resized = [&handle](int /*cols*/, int /*rows*/) { Tell(handle, {GRIDCHECK_RESIZED}); },
          .bell = [&handle] { Tell(handle, {GRIDCHECK_BELL}); },
          .title = one(GRIDCHECK_TITLE),
          .directory = two(GRIDCHECK_DIRECTORY),
          .mark = mark,
          .clipboard = two(GRIDCHECK_CLIPBOARD),
          .notification = two(GRIDCHECK_NOTIFICATION),
          .unknown = one(GRIDCHECK_UNKNOWN)};
}

Options OptionsFrom(const gridcheck_options& given) {
  Require(given.flags < 2 * GRIDCHECK_ERASE_BY_FLAGS, "unknown flags");
  const auto has = [&](unsigned flag) { return (given.flags & flag) != 0; };
  const auto erases = [&](unsigned flag) { return has(flag) || !has(GRIDCHECK_ERASE_BY_FLAGS); };
  Options options = {.cols = given.cols,
                     .rows = given.rows,
                     .history_rows = given.history_rows,
                     .allow_checksums = has(GRIDCHECK_ALLOW_CHECKSUMS),
                     .allow_resize = has(GRIDCHECK_ALLOW_RESIZE),
                     .theme = {given.foreground, given.background, given.cursor},
                     .kitty_keyboard = has(GRIDCHECK_KITTY_KEYBOARD),
                     .erase_keeps_pending_wrap = erases(GRIDCHECK_ERASE_KEEPS_PENDING_WRAP),
                     .erase_ends_line_above = erases(GRIDCHECK_ERASE_ENDS_LINE_ABOVE)};
  std::ranges::copy(given.named, options.theme.named.begin());
  if (given.version != nullptr) options.version = given.version;
  return options;
}

}  // namespace

void SetError(const char* message) noexcept {
  std::snprintf(last_error, sizeof last_error, "%s", message);
}

void RequireAccess(const gridcheck_terminal* handle, Access wanted) {
  if (handle == nullptr) throw std::invalid_argument("the terminal is NULL");
  Require(handle->access != Access::kBroken, "an earlier call failed halfway; free the terminal");
  Require(handle->access <= wanted, "a listener may not make this call");
}

extern "C" {

const char* gridcheck_error() { return last_error; }

gridcheck_options gridcheck_default_options() {
  const Options options;
  const Theme& theme = options.theme;
  constexpr unsigned kFlags = GRIDCHECK_ERASE_BY_FLAGS | GRIDCHECK_ERASE_KEEPS_PENDING_WRAP |
                              GRIDCHECK_ERASE_ENDS_LINE_ABOVE;
  gridcheck_options given = {options.cols,     options.rows,     options.history_rows, kFlags,
                             theme.foreground, theme.background, theme.cursor};
  std::ranges::copy(theme.named, given.named);
  given.version = options.version.data();
  return given;
}

gridcheck_terminal* gridcheck_new(const gridcheck_options* options) {
  return Guard([&] {
    auto handle = std::make_unique<gridcheck_terminal>();
    if (options != nullptr) {
      const std::string error = TerminalAccess::Reset(handle->terminal, OptionsFrom(*options));
      Require(error.empty(), error.c_str());
    }
    return handle.release();
  });
}

void gridcheck_free(gridcheck_terminal* terminal) {
  if (terminal != nullptr && terminal->log != nullptr) gridcheck_finish_log(terminal);
  delete terminal;
}

bool gridcheck_feed(gridcheck_terminal* terminal, const char* bytes, size_t size) {
  return Changing(terminal, [&] {
    if (bytes == nullptr && size > 0) return "the bytes are NULL";
    terminal->terminal.Feed({bytes, size});
    return "";
  });
}

bool gridcheck_resize(gridcheck_terminal* terminal, int cols, int rows) {
  return Changing(terminal, [&] {
    return ResizeAndAnnounce(cols, rows, TerminalAccess::EmulatorOf(terminal->terminal));
  });
}

bool gridcheck_listen(gridcheck_terminal* terminal, gridcheck_listener listener, void* context) {
  return Changing(terminal, [&] {
    if (listener == nullptr && terminal->log != nullptr) return "the log needs its listener";
    terminal->listener = listener;
    terminal->context = context;
    terminal->terminal.SetCallbacks(listener != nullptr ? CallbacksFor(*terminal) : Callbacks());
    return "";
  });
}

bool gridcheck_queue_events(gridcheck_terminal* terminal) {
  return gridcheck_listen(terminal, Enqueue, terminal);
}

const gridcheck_event* gridcheck_get_event(gridcheck_terminal* terminal, uint64_t number) {
  return Reading(terminal, [&] {
    Require(number >= terminal->first_queued, "that event is gone");
    for (; terminal->first_queued < number && !terminal->queue.empty(); ++terminal->first_queued) {
      terminal->queue.pop_front();
    }
    return terminal->queue.empty() ? nullptr : &terminal->queue.front().event;
  });
}

bool gridcheck_start_log(gridcheck_terminal* terminal, unsigned flags) {
  return Changing(terminal, [&] {
    if (terminal->log != nullptr) return "the terminal has a log already";
    if (terminal->listener == nullptr)
      return "a log needs a listener: call gridcheck_listen() first";
    if (flags >= 2 * GRIDCHECK_LOG_DROP_REPAINTED) return "unknown flags";
    terminal->log = std::make_unique<LogWriter>(
        terminal->terminal,
        [terminal](std::string_view text) { Tell(*terminal, {GRIDCHECK_LOG}, text); },
        LogOptions{.hold = (flags & GRIDCHECK_LOG_HOLD) != 0,
                   .drop_repainted = (flags & GRIDCHECK_LOG_DROP_REPAINTED) != 0});
    return "";
  });
}

bool gridcheck_finish_log(gridcheck_terminal* terminal) {
  return Changing(terminal, [&] {
    if (terminal->log == nullptr) return "the terminal has no log";
    terminal->log->WriteRest();
    terminal->log.reset();
    return "";
  });
}

}  // extern "C"

}  // namespace gridcheck::core::internal
