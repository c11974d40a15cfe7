#include "gridcheck/check.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <stdexcept>

#include "absl/strings/str_replace.h"
#include "gridcheck/core/terminal.h"
#include "seeds/internal/files.h"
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

TEST(Linked, ABaselineRecordsTheCorpus) {
  const std::string folder = ToyOptions().out;
  std::filesystem::remove_all(folder);
  const Seed seed = {.test_case = {{{3, 2}}, {Op::Print("of the night")}}};
  ASSERT_TRUE(SaveSeed(seed, folder + "/toy.corpus", "one").ok());
  check::Core core = Toy(ToyFault::kNone);
  core.subject_file = folder + "/toy.subject";
  const check::Result result = check::Baseline(core, {.property = "grid", .cases = 5});
  ASSERT_TRUE(result.clean()) << result.summary;
  EXPECT_THAT(*ReadFile(folder + "/toy.baseline/record", 1 << 20), HasSubstr("of the night"));
}

// Our core without mode 2027, which gets `to` wherever it is sent `from`.
class Replacing final : public check::Terminal {
 public:
  Replacing(int cols, int rows, std::string from, std::string to)
      : core_(*core::Terminal::Create({.cols = cols, .rows = rows})),
        from_(std::move(from)),
        to_(std::move(to)) {}

  void Write(std::string_view bytes) override {
    core_.Feed(absl::StrReplaceAll(std::string(bytes), {{from_, to_}}));
  }

  void Read(check::View& view) override {
    for (int row = 0; row < core_.state().rows; ++row) view.SetRow(row, core_.row(row).Text());
    view.SetCursor(core_.state().cursor.row, core_.state().cursor.col);
  }

 private:
  core::Terminal core_;
  std::string from_;
  std::string to_;
};

TEST(Linked, WidthsThatAreOpenMayDifferButLoseNoText) {
  const auto status_with = [](const char* from, const char* to) {
    check::Options options = ToyOptions();
    options.property = "widths";
    const auto make = [=](int cols, int rows, int) {
      return std::make_unique<Replacing>(cols, rows, from, to);
    };
    return check::Run(
               {.name = "core", .make = make, .can = {"wide", "combining"}, .ops = {"cr", "lf"}},
               options)
        .status;
  };
  EXPECT_EQ(status_with("\u00AD", ""), 0);
  EXPECT_EQ(status_with("⌚\uFE0E", "⌚ "), 0);
  EXPECT_EQ(status_with("⌚\uFE0Ex", "⌚"), 2);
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
