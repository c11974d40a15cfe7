// What a terminal tells its embedder.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "gridcheck/core/row.h"

namespace gridcheck::core {

// What a shell says of its progress with OSC 133.
struct ShellMark {
  enum class Kind : uint8_t {
    kPrompt,   // A: a prompt starts.
    kCommand,  // B: the prompt has ended, and the command is typed from here.
    kOutput,   // C: the command runs, and its output starts.
    kDone,     // D: the command has ended.
  };

  Kind kind = Kind::kPrompt;
  Place place;                     // Terminal::cursor_place() at the mark.
  std::optional<int> exit_status;  // Of kDone, if the shell gives it.
};

// Each is optional. They run inside Feed() or Resize() and must not change the terminal. Their
// views last until they return.
struct Callbacks {
  // One whole answer or report, to be written to the program. It never holds the stream's text.
  std::function<void(std::string_view bytes)> reply;
  // A row is pushed off the main screen by a scroll or a resize, whatever the history limit.
  // Of the terminal, only link() may be called from here.
  std::function<void(const RowView& row)> row_left;
  // The whole main screen is about to be cleared, and can still be read.
  std::function<void()> before_clear;
  // The stream has resized the terminal; see Options::allow_resize.
  std::function<void(int cols, int rows)> resized;

  std::function<void()> bell;
  // The title was set, or taken from the stack of titles.
  std::function<void(std::string_view title)> title;
  // OSC 7. The host may be empty. The path is decoded, so it may hold any byte but NUL.
  std::function<void(std::string_view host, std::string_view path)> directory;
  std::function<void(const ShellMark& mark)> mark;
  // OSC 52 asks to put these decoded bytes in the selections that `targets` names, such as "c".
  std::function<void(std::string_view targets, std::string_view bytes)> clipboard;
  // OSC 9, which has no title, or OSC 777.
  std::function<void(std::string_view title, std::string_view body)> notification;
  // A well-formed sequence or string that the core does nothing with, from its ESC to its end.
  // Each unknown mode comes as a sequence of its own. An SGR or a list of colours comes whole if
  // any part of it is unknown.
  std::function<void(std::string_view sequence)> unknown;
};

}  // namespace gridcheck::core
