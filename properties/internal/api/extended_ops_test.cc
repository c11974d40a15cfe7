// A linked core that does not say which ops it has, for which our own core stands in.

#include <gmock/gmock.h>

#include <fstream>
#include <memory>
#include <string>

#include "gridcheck/check.h"
#include "gridcheck/core/snapshot.h"

namespace gridcheck {
namespace {

class WrappedCore final : public check::Terminal {
 public:
  WrappedCore(int cols, int rows, bool lies)
      : terminal_(*core::Terminal::Create({.cols = cols,
                                           .rows = rows,
                                           .allow_checksums = true,
                                           .kitty_keyboard = true,
                                           .erase_keeps_pending_wrap = false,
                                           .erase_ends_line_above = false})) {
    terminal_.SetCallbacks({.reply = [this, lies](std::string_view reply) {
      replies_ += reply;
      if (lies && reply.ends_with(";2$y")) replies_[replies_.size() - 3] = '1';
    }});
  }

  void Write(std::string_view bytes) override { terminal_.Feed(bytes); }
  std::string Snapshot() override { return core::Snapshot(terminal_); }
  void Read(check::View& view) override {
    const core::State& state = terminal_.state();
    for (int row = 0; row < state.rows; ++row) view.SetRow(row, terminal_.row(row).Text());
    view.SetCursor(state.cursor.row, state.cursor.col);
    view.SetFlag("grapheme_mode", state.modes.grapheme_clusters);
    view.SetNumber("keyboard_flags", state.keyboard_flags());
    view.SetTitle(state.title);
    view.SetReplies(replies_);
  }

 private:
  core::Terminal terminal_;
  std::string replies_;
};

check::Core Wrapped(bool lies = false) {
  return {
      .name = "wrapped",
      .make = [lies](int cols, int rows,
                     int /*history*/) { return std::make_unique<WrappedCore>(cols, rows, lies); },
      .shows = {"text", "cursor", "grapheme_mode", "keyboard_flags", "title", "replies"},
      .can = {"snapshot"}};
}

check::Result Replayed(const check::Core& core, const std::string& lines) {
  const std::string path = testing::TempDir() + "extended_ops_test." +
                           testing::UnitTest::GetInstance()->current_test_info()->name() + ".seed";
  std::ofstream(path) << "gridcheck-seed 1\nsize 2x1\n" << lines << "\n";
  return check::Replay(core, path);
}

TEST(ExtendedOps, AnOpThatTheCoreHasIsTestedUnasked) {
  EXPECT_EQ(Replayed(Wrapped(), "decfi").status, 0);
  const check::Result result = check::Run(
      Wrapped(/*lies=*/true), {.cases = 300, .jobs = 1, .out = testing::TempDir() + "unasked"});
  EXPECT_THAT(result.summary, testing::HasSubstr("DECRQM gets the answer wrong"));
}

TEST(ExtendedOps, AWrongAnswerIsConvicted) {
  const std::string steps = "kitty-push 5\ntitle \"a\"\ndecrst 25\ndecrqm 25";
  EXPECT_EQ(Replayed(Wrapped(), steps).status, 0);
  EXPECT_THAT(Replayed(Wrapped(/*lies=*/true), steps).summary,
              testing::HasSubstr(R"(replies is "\e[?25;1$y", expected "\e[?25;2$y")"));
}

TEST(ExtendedOps, AnswersOutliveARestore) {
  EXPECT_EQ(Replayed(Wrapped(), "property reveal\ndsr\nsnapshot\ncpr").status, 0);
}

}  // namespace
}  // namespace gridcheck
