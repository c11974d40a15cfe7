// A terminal's final state, as `render` and `exec` print it.

#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gridcheck/core/terminal.h"
#include "model/state/fields.h"
#include "model/state/state.h"

namespace gridcheck {

// Neighbouring cells that share a style other than the default.
struct StyleRun {
  int col = 0;
  int length = 0;
  Style style;
};

struct RenderedRow {
  std::string text;  // Without the spaces that end it.
  bool wrapped = false;
  std::vector<int> lone_left_halves;
  std::vector<int> lone_right_halves;
  std::vector<StyleRun> styles;
};

// Holds text and not cells, so that a long history stays small.
struct Rendering {
  Scope scope = Scope::All();  // What is outside it is null in JSON.
  Size size;
  std::vector<RenderedRow> screen;
  std::vector<RenderedRow> history;
  Position cursor;
  Margins margins;
  bool pending_wrap = false;
  bool origin_mode = false;
  bool alternate_screen = false;
  std::string title;
  bool has_styles = false;
};

Rendering RenderingOf(const core::Terminal& terminal, bool with_styles = false);
Rendering RenderingOf(const State& state, Scope scope, bool with_styles = false);

struct RenderStyle {
  std::string format = "text";  // Or "json".
  bool with_history = false;    // JSON always has it.
  bool with_styles = false;

  absl::Status Check() const;
};

std::string Format(const Rendering& rendering, const RenderStyle& style);

}  // namespace gridcheck
