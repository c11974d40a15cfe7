// The shared library, through its C header alone.

#include <gmock/gmock.h>
#include <gridcheck/check.h>
#include <gridcheck/core.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using CHandle = std::unique_ptr<gridcheck_terminal, decltype(&gridcheck_free)>;

CHandle NewHandle(int cols, int rows, int history) {
  gridcheck_options options = gridcheck_default_options();
  options.cols = cols;
  options.rows = rows;
  options.history_rows = history;
  options.flags = GRIDCHECK_ALLOW_CHECKSUMS | GRIDCHECK_KITTY_KEYBOARD | GRIDCHECK_ERASE_BY_FLAGS;
  return {gridcheck_new(&options), gridcheck_free};
}

std::string StringOf(gridcheck_bytes bytes) {
  return bytes.data != nullptr ? std::string(bytes.data, bytes.size)
                               : Cat("error: ", gridcheck_error());
}

check::Color CheckedColor(uint32_t bits) {
  const auto value = static_cast<check::Color>(bits & 0xFFFFFFU);
  if (bits >> 24U == GRIDCHECK_COLOR_DEFAULT) return check::kDefaultColor;
  return bits >> 24U == GRIDCHECK_COLOR_RGB ? check::Rgb(0, 0, 0) + value : value;
}

class CTerminal final : public check::Terminal {
 public:
  CTerminal(int cols, int rows, int history) : handle_(NewHandle(cols, rows, history)) {}

  void Write(std::string_view bytes) override {
    gridcheck_feed(handle_.get(), bytes.data(), bytes.size());
  }
  void Resize(int cols, int rows) override { gridcheck_resize(handle_.get(), cols, rows); }
  std::string Snapshot() override { return StringOf(gridcheck_snapshot(handle_.get(), -1, 0)); }

  void Read(check::View& view) override {
    const gridcheck_state state = *gridcheck_get_state(handle_.get());
    view.SetTitle(state.title);
    view.SetCursor(state.cursor_row, state.cursor_col);
    view.SetMargins(state.margin_top, state.margin_bottom, state.margin_left, state.margin_right);
    view.SetFlag("pending_wrap", state.pending_wrap);
    view.SetFlag("alternate_screen", state.alternate_screen);
    view.SetFlag("autowrap", gridcheck_dec_mode(handle_.get(), 7));
    view.SetFlag("insert_mode", gridcheck_ansi_mode(handle_.get(), 4));
    view.SetNumber("cursor_shape", state.cursor_shape);
    view.SetNumber("modify_other_keys", state.modify_other_keys);
    view.SetNumber("keyboard_flags", state.keyboard_flags);
    const auto history = static_cast<int>(state.top_row - state.first_row);
    view.SetHistorySize(history);
    for (int index = -history; index < state.rows; ++index) {
      const gridcheck_row row = *gridcheck_get_row(handle_.get(), state.top_row + index);
      if (row.wrapped) view.SetWrapped(index);
      for (int col = 0; col < row.count; ++col) Show(row.cells[col], index, col, view);
    }
  }

 private:
  static void Show(const gridcheck_cell& cell, int row, int col, check::View& view) {
    const auto has = [&](unsigned attribute) { return (cell.attributes & attribute) != 0; };
    const std::string link = *cell.link_uri == 0 ? "" : Cat(cell.link_id, ";", cell.link_uri);
    view.SetCell(row, col, cell.text, cell.width,
                 {CheckedColor(cell.foreground), CheckedColor(cell.background),
                  CheckedColor(cell.underline_color), has(GRIDCHECK_BOLD), has(GRIDCHECK_DIM),
                  has(GRIDCHECK_ITALIC), has(GRIDCHECK_BLINK), has(GRIDCHECK_INVERSE),
                  has(GRIDCHECK_INVISIBLE), has(GRIDCHECK_STRIKE), has(GRIDCHECK_OVERLINE),
                  cell.underline, link, has(GRIDCHECK_PROTECTED)});
  }

  CHandle handle_;
};

TEST(CApi, FollowsTheModelAsALinkedSubject) {
  const Shell shell;
  shell.Write("c.subject", "gridcheck-subject 1\npolicy resize-keeps-history\n");
  const check::Core core = {
      .name = "c",
      .make = [](int cols, int rows,
                 int history) { return std::make_unique<CTerminal>(cols, rows, history); },
      .shows = {"text",
                "width",
                "cursor",
                "history",
                "soft_wrap",
                "margins",
                "pending_wrap",
                "alternate_screen",
                "autowrap",
                "insert_mode",
                "title",
                "cursor_shape",
                "modify_other_keys",
                "keyboard_flags",
                "foreground",
                "background",
                "underline_color",
                "bold",
                "dim",
                "italic",
                "blink",
                "inverse",
                "invisible",
                "strike",
                "overline",
                "protected",
                "underline",
                "underline_style",
                "links"},
      .can = {"wide", "combining", "history_limit", "resize", "reflow", "snapshot"},
      .subject_file = shell.Path("c.subject"),
      .vocabulary = 2};
  for (const char* property : {"grid", "reveal"}) {
    const check::Result result = check::Run(
        core, {.property = property, .cases = 150, .jobs = 1, .out = shell.Path(property)});
    EXPECT_TRUE(result.clean()) << result.summary;
  }
}

TEST(CApi, RefusesBadArgumentsAndGoesOn) {
  EXPECT_EQ(NewHandle(0, 1, 0), nullptr);
  EXPECT_STREQ(gridcheck_error(), "the number of columns must be from 1 to 4096, not 0");
  EXPECT_FALSE(gridcheck_feed(nullptr, "a", 1));
  const CHandle handle = NewHandle(4, 1, 0);
  gridcheck_terminal* const terminal = handle.get();
  EXPECT_FALSE(gridcheck_feed(terminal, nullptr, 1));
  EXPECT_FALSE(gridcheck_resize(terminal, 4, 1025));
  EXPECT_FALSE(gridcheck_finish_log(terminal));
  EXPECT_EQ(gridcheck_get_row(terminal, 1), nullptr);
  EXPECT_EQ(gridcheck_color(terminal, 259), -1);
  EXPECT_EQ(gridcheck_mouse(terminal, nullptr).data, nullptr);
  EXPECT_EQ(gridcheck_snapshot(terminal, 0, 4).data, nullptr);
  EXPECT_THAT(StringOf(gridcheck_key(terminal, "ctrl+", GRIDCHECK_PRESS, nullptr)),
              testing::StartsWith("error: not a key"));
  EXPECT_TRUE(gridcheck_feed(terminal, "a\033[3", 4));
  EXPECT_EQ(StringOf(gridcheck_text(terminal, {0, 0}, {1, 0})), "a\n");
  EXPECT_EQ(StringOf(gridcheck_tail(terminal)), "\033[3");
  EXPECT_EQ(gridcheck_color(terminal, 1), 0xCD0000);
}

TEST(CApi, AListenerMayReadButNotChange) {
  struct Heard {
    gridcheck_terminal* terminal = nullptr;
    std::vector<std::string> texts;
  } heard;  // It hears the end of the log, so it outlives the terminal.
  const CHandle handle = NewHandle(4, 1, 0);
  heard.terminal = handle.get();
  const auto listener = [](void* context, const gridcheck_event* event) {
    auto& [terminal, texts] = *static_cast<Heard*>(context);
    EXPECT_FALSE(gridcheck_feed(terminal, "x", 1));
    texts.push_back(
        Cat(StringOf(event->text), "|", StringOf(gridcheck_text(terminal, {}, event->place))));
  };
  ASSERT_TRUE(gridcheck_listen(handle.get(), listener, &heard) &&
              gridcheck_start_log(handle.get(), 0));
  const std::string bytes = "ab\033]133;D\a\033[5n\r\nc";
  EXPECT_TRUE(gridcheck_feed(handle.get(), bytes.data(), bytes.size()));
  EXPECT_THAT(heard.texts, testing::ElementsAre("|ab", "\033[0n|",
                                                "ab\n|error: a listener may not make this call"));
  EXPECT_EQ(StringOf(gridcheck_unfinished_log(handle.get())), "c\n");
}

bool FeedText(const CHandle& handle, std::string_view bytes) {
  return gridcheck_feed(handle.get(), bytes.data(), bytes.size());
}

TEST(CApi, ALogIsWrittenOrRefused) {
  CHandle handle = NewHandle(4, 2, 0);
  EXPECT_FALSE(gridcheck_start_log(handle.get(), 0));
  std::string log;
  const auto listener = [](void* text, const gridcheck_event* event) {
    *static_cast<std::string*>(text) += StringOf(event->text);
  };
  ASSERT_TRUE(gridcheck_listen(handle.get(), listener, &log) &&
              gridcheck_start_log(handle.get(), 0) && FeedText(handle, "a\r\nb"));
  EXPECT_FALSE(gridcheck_listen(handle.get(), nullptr, nullptr));
  handle.reset();
  EXPECT_EQ(log, "a\nb\n");
}

TEST(CApi, LosesNoTextWhenFlagsAreAssigned) {
  gridcheck_options options = gridcheck_default_options();
  options.cols = 2;
  const unsigned as_xterm = options.flags & ~unsigned{GRIDCHECK_ERASE_KEEPS_PENDING_WRAP |
                                                      GRIDCHECK_ERASE_ENDS_LINE_ABOVE};
  for (const unsigned flags : {options.flags, unsigned{GRIDCHECK_ALLOW_RESIZE}, as_xterm}) {
    options.flags = flags;
    const CHandle handle(gridcheck_new(&options), gridcheck_free);
    FeedText(handle, "ab\033[Kc");
    EXPECT_EQ(StringOf(gridcheck_text(handle.get(), {0, 0}, {1, 1})),
              flags == as_xterm ? "ac\n " : "abc");
  }
}

TEST(CApi, PlacesFollowTheirTextOrFail) {
  const CHandle handle = NewHandle(4, 2, 1);
  gridcheck_terminal* const terminal = handle.get();
  ASSERT_TRUE(gridcheck_queue_events(terminal) && FeedText(handle, "abcd\r\n\033]133;C\aef"));
  const gridcheck_place start = gridcheck_get_event(terminal, 0)->place;
  EXPECT_EQ(gridcheck_get_event(terminal, 1), nullptr);
  gridcheck_place cell = {1, 1};
  ASSERT_TRUE(gridcheck_track(terminal, &cell) && gridcheck_resize(terminal, 2, 2));
  const auto cursor = [&] { return gridcheck_get_state(terminal)->cursor_place; };
  EXPECT_EQ(StringOf(gridcheck_text(terminal, start, cursor())), "ef");
  ASSERT_TRUE(gridcheck_locate(terminal, cell, &cell, nullptr));
  EXPECT_EQ(cell.row, 2);
  FeedText(handle, "\r\n1\r\n2\r\n3");
  EXPECT_THAT(StringOf(gridcheck_text(terminal, start, cursor())),
              testing::StartsWith("error: the start of the text is gone"));
  EXPECT_EQ(StringOf(gridcheck_text_left(terminal, start, cursor())), "1\n2\n3");
}

TEST(CApi, LetsNoExceptionOut) {
  const CHandle handle = NewHandle(4, 1, 0);
  const auto listener = [](void* /*context*/, const gridcheck_event* /*event*/) {
    throw std::bad_alloc();
  };
  gridcheck_listen(handle.get(), listener, nullptr);
  EXPECT_FALSE(gridcheck_feed(handle.get(), "\a", 1));
  EXPECT_STREQ(gridcheck_error(), "out of memory");
  EXPECT_EQ(gridcheck_get_state(handle.get()), nullptr);
}

}  // namespace
}  // namespace gridcheck
