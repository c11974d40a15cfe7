#include "properties/internal/subjects/core_state.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "model/internal/cat.h"
#include "model/internal/text.h"

namespace gridcheck {
namespace {

// Both sides number colour kinds, attributes, underlines and wraps alike; a test holds them to it.
Style LookOf(const core::Style& style) {
  return {.foreground = {style.foreground.bits()},
          .background = {style.background.bits()},
          .underline_color = {style.underline_color.bits()},
          .attributes = style.attributes,
          .underline = static_cast<Underline>(style.underline)};
}

Style StyleOf(const core::Terminal& terminal, const core::Style& style, TextPool& pool) {
  Style result = LookOf(style);
  if (style.link != core::kNoLink) {
    const core::Link link = terminal.link(style.link);
    result.link = pool.Intern(Cat(link.id, ";", link.uri));
  }
  return result;
}

Cursor PlainCursorOf(const core::Cursor& cursor) {
  const auto graphics = [&](int set) {
    return cursor.charsets[set] == core::Charset::kDecGraphics;
  };
  return {.at = {cursor.row, cursor.col},
          .pending_wrap = cursor.pending_wrap,
          .origin_mode = cursor.origin_mode,
          .charsets = {{graphics(0), graphics(1)}, cursor.shifted ? 1 : 0}};
}

Cursor CursorOf(const core::Terminal& terminal, const core::Cursor& cursor, TextPool& pool) {
  Cursor result = PlainCursorOf(cursor);
  result.pen = StyleOf(terminal, cursor.pen, pool);
  return result;
}

Margins MarginsOf(const core::Margins& margins) {
  return {margins.top, margins.bottom, margins.left, margins.right};
}

Modes ModesOf(const core::State& state) {
  return {.autowrap = state.modes.autowrap,
          .left_right_margins = state.modes.left_right_margins,
          .insert = state.modes.insert,
          .newline = state.modes.newline,
          .reverse_wrap = state.modes.reverse_wrap,
          .graphemes = state.modes.grapheme_clusters,
          .alternate_screen = state.screen == core::Screen::kAlternate};
}

std::optional<Position> MarkTargetOf(const core::State& state) {
  if (!state.mark_target) return std::nullopt;
  return Position{state.mark_target->row, state.mark_target->col};
}

core::Screen HiddenScreenOf(const core::State& state) {
  return state.screen == core::Screen::kMain ? core::Screen::kAlternate : core::Screen::kMain;
}

void ReadSettings(const core::State& state, Settings& settings) {
  const core::Modes& modes = state.modes;
  settings.title = state.title;
  settings.cursor_shape = static_cast<int>(state.cursor_shape);
  settings.cursor_visible = modes.cursor_visible;
  settings.application_keypad = modes.application_keypad;
  settings.private_modes.clear();
  for (const int mode : {modes.application_cursor_keys ? 1 : 0, modes.reverse_video ? 5 : 0,
                         static_cast<int>(modes.mouse_tracking), modes.focus_events ? 1004 : 0,
                         static_cast<int>(modes.mouse_encoding), modes.bracketed_paste ? 2004 : 0,
                         modes.synchronized_output ? 2026 : 0}) {
    if (mode != 0) settings.private_modes.push_back(mode);
  }
  std::ranges::sort(settings.private_modes);
}

void ReadCoreRow(const core::Terminal& terminal, const core::RowView& view, Row& row,
                 TextPool& pool) {
  row.wrap = static_cast<Wrap>(view.wrap);
  row.cells.resize(view.size());
  for (int col = 0; col < view.size(); ++col) {
    const core::Glyph glyph = view.glyphs[col];
    const char32_t text =
        glyph.is_cluster() ? pool.Intern(ToUtf8(view.cluster(glyph))) : glyph.value();
    row.cells[col] = {text, glyph.width(), StyleOf(terminal, view.styles[col], pool)};
  }
}

using Lanes = uint64_t __attribute__((vector_size(16)));

// Both sides lay a style out alike up to its link, so one XOR compares them. Where the core has its
// link the other side has zeros, so that comes out as it is.
inline Lanes StyleBits(const core::Style& actual, const Style& expected) {
  static_assert(offsetof(core::Style, attributes) == offsetof(Style, attributes) &&
                offsetof(core::Style, underline) == offsetof(Style, underline) &&
                offsetof(core::Style, link) == offsetof(Style, unused));
  Lanes start;
  std::memcpy(&start, &expected, sizeof start);
  return std::bit_cast<Lanes>(actual) ^ start;
}

inline bool SameLook(Lanes bits) {
  static constexpr core::Style kLinkBits = {.link = 0xFFFF};
  bits &= ~std::bit_cast<Lanes>(kLinkBits);
  return (bits[0] | bits[1]) == 0;
}

// A glyph's flags as a number from 0 to 7, in which a right half is 1 and a wide glyph 2.
constexpr uint32_t FlagsOf(core::Glyph glyph) { return glyph.bits() >> 29U; }
static_assert(FlagsOf(core::Glyph::RightHalf()) == 1 && FlagsOf(core::Glyph::Wide(0)) == 2);

constexpr uint64_t TextAndWidth(uint32_t text, uint32_t width) {
  return text | uint64_t{width} << 32U;
}

// 0 if the glyph is one code point or a right half, and the cell is the same.
inline uint64_t GlyphBits(core::Glyph glyph, const Cell& cell) {
  static constexpr uint64_t kNever = TextAndWidth(0, ~0U);
  // XOR with these trades a glyph's flags for its width.
  static constexpr std::array<uint64_t, 8> kByFlags = {
      TextAndWidth(0, 1),
      TextAndWidth(core::Glyph::RightHalf().bits(), 0),
      TextAndWidth(core::Glyph::Wide(0).bits(), 2),
      kNever,
      kNever,
      kNever,
      kNever,
      kNever};
  return glyph.bits() ^ kByFlags[FlagsOf(glyph)] ^ TextAndWidth(cell.text, cell.width);
}

// Holds the core's values against those of one state, whose pool resolves clusters and links.
class CoreMatcher {
 public:
  CoreMatcher(const core::Terminal& terminal, const State& expected)
      : terminal_(terminal), pool_(expected.pool), cols_(expected.size.cols) {}

  bool SameRow(const core::RowView& view, const Row& row) {
    const size_t cols = cols_;
    if (view.glyphs.size() != cols || row.cells.size() != cols ||
        static_cast<Wrap>(view.wrap) != row.wrap) {
      return false;
    }
    // One pass without branches settles all but the cells with a cluster or a link.
    Lanes styles = {};
    uint64_t unsettled = 0;
    uint32_t torn = 0;
    uint32_t half_due = 0;
    for (size_t col = 0; col < cols; ++col) {
      const Cell& cell = row.cells[col];
      const core::Glyph glyph = view.glyphs[col];
      styles |= StyleBits(view.styles[col], cell.style);
      unsettled |= GlyphBits(glyph, cell) | cell.style.link;
      torn |= half_due ^ FlagsOf(glyph);
      half_due = FlagsOf(glyph) >> 1U;
    }
    // On a grid of one column a wide character has no right half.
    if (((torn | (cols > 1 ? half_due : 0)) & 1U) != 0) return false;
    return (styles[0] | styles[1] | unsettled) == 0 ||
           (SameLook(styles) && SameTextAndLinks(view, row));
  }

  bool SameCursor(const core::Cursor& actual, const Cursor& expected) const {
    const Cursor plain = PlainCursorOf(actual);
    return plain.at == expected.at && plain.pending_wrap == expected.pending_wrap &&
           plain.origin_mode == expected.origin_mode && plain.charsets == expected.charsets &&
           SameLook(StyleBits(actual.pen, expected.pen)) &&
           SameLink(actual.pen.link, expected.pen.link);
  }

 private:
  bool SameTextAndLinks(const core::RowView& view, const Row& row) {
    for (size_t col = 0; col < row.cells.size(); ++col) {
      const Cell& cell = row.cells[col];
      const core::Glyph glyph = view.glyphs[col];
      if (GlyphBits(glyph, cell) != 0 && !SameCluster(view, glyph, cell)) return false;
      const std::pair links(view.styles[col].link, cell.style.link);
      if (links != same_links_ && !SameLink(links.first, links.second)) return false;
      same_links_ = links;
    }
    return true;
  }

  bool SameCluster(const core::RowView& view, core::Glyph glyph, const Cell& cell) const {
    if (!glyph.is_cluster() || glyph.width() != cell.width || cell.text < TextPool::kFirst) {
      return false;
    }
    std::string_view text = pool_.Get(cell.text);
    for (const char32_t code_point : view.cluster(glyph)) {
      if (text.empty() || PopCodePoint(text) != code_point) return false;
    }
    return text.empty();
  }

  bool SameLink(core::LinkId actual, uint32_t expected) const {
    if (actual == core::kNoLink || expected == 0) return actual == expected;
    const core::Link link = terminal_.link(actual);
    const std::string_view text = pool_.Get(expected);
    return text.size() == link.id.size() + 1 + link.uri.size() && text.starts_with(link.id) &&
           text[link.id.size()] == ';' && text.ends_with(link.uri);
  }

  const core::Terminal& terminal_;
  const TextPool& pool_;
  size_t cols_;
  std::pair<core::LinkId, uint32_t> same_links_;  // The last pair found equal.
};

}  // namespace

core::Options OptionsFor(const Config& config) {
  return {.cols = config.size.cols,
          .rows = config.size.rows,
          .history_rows = config.history_limit,
          .cluster_code_points = config.cluster_limit};
}

void CoreReader::OnReply(std::string_view reply) {
  absl::string_view numbers = ForAbseil(reply);
  if (!absl::ConsumePrefix(&numbers, "\x1b[") || !absl::ConsumeSuffix(&numbers, "R")) return;
  const size_t split = numbers.find(';');
  Position report;
  if (split != absl::string_view::npos && absl::SimpleAtoi(numbers.substr(0, split), &report.row) &&
      absl::SimpleAtoi(numbers.substr(split + 1), &report.col)) {
    cursor_report_ = {report.row - 1, report.col - 1};
  }
}

void CoreReader::Read(const core::Terminal& terminal, State& state) {
  const core::State& source = terminal.state();
  TextPool& pool = state.pool;
  pool.Clear();
  state.size = {source.cols, source.rows};
  state.screen.resize(source.rows);
  state.hidden_screen.resize(source.rows);
  for (int row = 0; row < source.rows; ++row) {
    ReadCoreRow(terminal, terminal.row(row), state.screen[row], pool);
    ReadCoreRow(terminal, terminal.row(HiddenScreenOf(source), row), state.hidden_screen[row],
                pool);
  }
  state.history.resize(terminal.history_size());
  for (int row = 0; row < terminal.history_size(); ++row) {
    ReadCoreRow(terminal, terminal.history_row(row, buffer_), state.history[row], pool);
  }
  state.cursor = CursorOf(terminal, source.cursor, pool);
  for (size_t screen = 0; screen < state.saved.size(); ++screen) {
    state.saved[screen].reset();
    if (const auto& saved = source.saved_cursors[screen]) {
      state.saved[screen] = CursorOf(terminal, *saved, pool);
    }
  }
  state.margins = MarginsOf(source.margins);
  state.modes = ModesOf(source);
  state.tab_stops = source.tab_stops;
  state.mark_target = MarkTargetOf(source);
  state.repeatable = source.open_code_point;
  state.cursor_report = cursor_report_;
  ReadSettings(source, state.settings);
}

bool CoreReader::Matches(const core::Terminal& terminal, const State& expected) {
  const core::State& source = terminal.state();
  CoreMatcher matcher(terminal, expected);
  if (Size{source.cols, source.rows} != expected.size ||
      static_cast<size_t>(terminal.history_size()) != expected.history.size() ||
      !matcher.SameCursor(source.cursor, expected.cursor) ||
      MarginsOf(source.margins) != expected.margins || ModesOf(source) != expected.modes ||
      source.tab_stops != expected.tab_stops || MarkTargetOf(source) != expected.mark_target ||
      source.open_code_point != expected.repeatable || cursor_report_ != expected.cursor_report) {
    return false;
  }
  for (size_t screen = 0; screen < expected.saved.size(); ++screen) {
    const auto& saved = source.saved_cursors[screen];
    const auto& wanted = expected.saved[screen];
    if (saved.has_value() != wanted.has_value()) return false;
    if (saved && wanted && !matcher.SameCursor(*saved, *wanted)) return false;
  }
  const core::Screen hidden = HiddenScreenOf(source);
  for (int row = 0; row < source.rows; ++row) {
    if (!matcher.SameRow(terminal.row(source.screen, row), expected.screen[row]) ||
        !matcher.SameRow(terminal.row(hidden, row), expected.hidden_screen[row])) {
      return false;
    }
  }
  int index = 0;
  return std::ranges::all_of(expected.history, [&](const Row& row) {
    return matcher.SameRow(terminal.history_row(index++, buffer_), row);
  });
}

}  // namespace gridcheck
