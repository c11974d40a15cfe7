#include "gridcheck/check.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include "seeds/internal/seed.h"

namespace gridcheck {
namespace {

using testing::HasSubstr;

enum class ToyFault : uint8_t { kNone, kCrKeepsPendingWrap, kThrows, kDies, kSwapsCursor };

// Knows ASCII text, CR and LF.
class ToyTerminal final : public check::Terminal {
 public:
  ToyTerminal(int cols, int rows, ToyFault fault)
      : rows_(rows, std::string(cols, ' ')), cols_(cols), fault_(fault) {}

  void Write(std::string_view bytes) override {
    for (const char byte : bytes) {
      const bool pending = std::exchange(pending_, false);
      if (byte == '\r') {
        if (pending && fault_ == ToyFault::kThrows) throw std::runtime_error("toy gave up");
        if (pending && fault_ == ToyFault::kDies) raise(SIGKILL);
        pending_ = pending && fault_ == ToyFault::kCrKeepsPendingWrap;
        col_ = 0;
        continue;
      }
      if (byte == '\n' || pending) LineFeed();
      if (byte == '\n') continue;
      if (pending) col_ = 0;
      rows_[row_][col_] = byte;
      pending_ = col_ == cols_ - 1;
      col_ = std::min(col_ + 1, cols_ - 1);
    }
  }

  void Read(check::View& view) override {
    for (int row = 0; row < std::ssize(rows_); ++row) view.SetRow(row, rows_[row]);
    const bool swapped = fault_ == ToyFault::kSwapsCursor;
    view.SetCursor(swapped ? col_ : row_, swapped ? row_ : col_);
    view.SetFlag("pending_wrap", pending_);
  }

 private:
  void LineFeed() {
    if (++row_ < std::ssize(rows_)) return;
    --row_;
    rows_.erase(rows_.begin());
    rows_.emplace_back(cols_, ' ');
  }

  std::vector<std::string> rows_;
  int cols_;
  ToyFault fault_;
  int row_ = 0;
  int col_ = 0;
  bool pending_ = false;
};

check::Core Toy(ToyFault fault) {
  return {
      .name = "toy",
      .make = [fault](int cols, int rows,
                      int /*history*/) { return std::make_unique<ToyTerminal>(cols, rows, fault); },
      .shows = {"text", "cursor", "pending_wrap"},
      .ops = {"cr", "lf"}};
}

check::Options ToyOptions() {
  const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
  return {.cases = 60, .jobs = 1, .out = testing::TempDir() + "gridcheck-linked-" + test};
}

TEST(Linked, ASoundCoreIsClean) {
  const check::Result result = check::Run(Toy(ToyFault::kNone), ToyOptions());
  EXPECT_TRUE(result.clean()) << result.summary;
  EXPECT_EQ(check::Probe(Toy(ToyFault::kNone)).summary, "gridcheck-subject 1\n");
}

TEST(Linked, AFaultIsShrunkSavedAndReplayed) {
  const check::Core faulty = Toy(ToyFault::kCrKeepsPendingWrap);
  const check::Result result = check::Run(faulty, ToyOptions());
  ASSERT_EQ(result.status, 2) << result.summary;
  ASSERT_EQ(result.seed_paths.size(), 1);
  EXPECT_EQ(ReadSeed(result.seed_paths[0])->test_case.steps.size(), 2);
  EXPECT_THAT(result.summary, HasSubstr("GRIDCHECK_REPLAY="));
  EXPECT_EQ(check::Replay(faulty, result.seed_paths[0]).status, 2);
  EXPECT_EQ(check::Replay(Toy(ToyFault::kNone), result.seed_paths[0]).status, 0);
}

TEST(Linked, AThrowAndADeathAreFindings) {
  const check::Result thrown = check::Run(Toy(ToyFault::kThrows), ToyOptions());
  EXPECT_EQ(thrown.status, 2);
  EXPECT_THAT(thrown.summary, HasSubstr("toy gave up"));
  EXPECT_EQ(check::Run(Toy(ToyFault::kDies), ToyOptions()).status, 2);
}

TEST(Linked, AWrongViewOrDescriptionIsNamed) {
  EXPECT_THAT(check::CheckView(Toy(ToyFault::kSwapsCursor)).summary, HasSubstr("[row, column]"));
  check::Core core = Toy(ToyFault::kNone);
  core.shows.emplace_back("histroy");
  const check::Result result = check::Run(core, ToyOptions());
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.summary, HasSubstr("did you mean \"history\""));
}

}  // namespace
}  // namespace gridcheck
