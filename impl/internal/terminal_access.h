// What the core's own parts may do to a Terminal beyond its public interface.

#pragma once

#include <memory>
#include <string>

#include "gridcheck/core/terminal.h"
#include "impl/internal/parser/parser.h"
#include "impl/internal/screen/emulator.h"

namespace gridcheck::core {

struct Terminal::Parts {
  internal::Parser parser;
  internal::Emulator emulator;
};

namespace internal {

struct TerminalAccess {
  static Parser& ParserOf(Terminal& terminal) { return terminal.parts_->parser; }
  static Emulator& EmulatorOf(Terminal& terminal) { return terminal.parts_->emulator; }

  static const Emulator& EmulatorOf(const Terminal& terminal) { return terminal.parts_->emulator; }

  // Terminal::Reset() without Abseil: it gives its error, or "".
  static std::string Reset(Terminal& terminal, const Options& options);
};

// What Terminal::Feed() and Resize() do. A log calls them on the parts, which stay where they are
// when the terminal is moved.
void FeedAndAnnounce(std::string_view bytes, Parser& parser, Emulator& emulator);
std::string ResizeAndAnnounce(int cols, int rows, Emulator& emulator);

// What is left of the text between two places. `lost` says what is missing, or is null.
struct Excerpt {
  std::string text;
  const char* lost = nullptr;
};
Excerpt ExcerptOf(const Terminal& terminal, Place begin, Place end);

}  // namespace internal
}  // namespace gridcheck::core
