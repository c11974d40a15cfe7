#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <set>

#include "properties/internal/checks/case_source.h"
#include "properties/internal/checks/judge.h"
#include "properties/internal/checks/log_text.h"
#include "properties/internal/subject/core_extras.h"
#include "properties/internal/subjects/core/core_subject.h"

namespace gridcheck {
namespace {

struct MatcherRules {
  bool exempts_bottom = true;
  bool takes_largest = false;
};

// The core, but for a matcher that can be made wrong.
class MatcherSubject final : public Subject, CoreExtras {
 public:
  explicit MatcherSubject(MatcherRules rules) : rules_(rules) {}

  const SubjectInfo& info() const override { return core_->info(); }
  RunResult Run(const Script& script, OnRead on_read) override {
    return core_->Run(script, on_read);
  }
  CoreExtras* extras() override { return this; }
  std::vector<std::string> Engines() const override { return {}; }
  std::unique_ptr<Subject> OnEngine(std::string_view /*engine*/) const override { return nullptr; }
  absl::StatusOr<std::optional<Witness>> Audit(const Script& script) override {
    return core_->extras()->Audit(script);
  }
  absl::StatusOr<std::string> Log(const Script& script) override {
    return core_->extras()->Log(script);
  }
  absl::StatusOr<std::string> HeldLog(const Script& script) override { return Log(script); }

  absl::StatusOr<std::vector<std::string>> SnapshotLog(
      std::span<const ScreenText> padded) override {
    std::vector<ScreenText> screens(padded.begin(), padded.end());
    for (ScreenText& screen : screens) {
      for (std::string& row : screen) row.erase(row.find_last_not_of(' ') + 1);
    }
    std::vector<std::string> pieces(1);
    for (size_t i = 0; i < screens.size(); ++i) {
      const size_t rows =
          i + 1 < screens.size() ? ShiftOf(screens[i], screens[i + 1]) : screens[i].size();
      std::string& piece = pieces.emplace_back();
      for (size_t row = 0; row < rows; ++row) piece += screens[i][row] + '\n';
    }
    return pieces;
  }

 private:
  size_t ShiftOf(const ScreenText& previous, ScreenText current) const {
    current.resize(previous.size());
    size_t best = 0;
    for (size_t shift = 0; shift < previous.size(); ++shift) {
      const bool exempt = rules_.exempts_bottom && shift + 1 < previous.size();
      const auto end = previous.end() - (exempt ? 1 : 0);
      if (!std::equal(previous.begin() + static_cast<int>(shift), end, current.begin())) continue;
      best = shift;
      if (!rules_.takes_largest) break;
    }
    return best;
  }

  MatcherRules rules_;
  std::unique_ptr<Subject> core_ = MakeCoreSubject();
};

// The paths of the violations in 1,000 generated cases.
CaseSource CasesOf(const Judge& judge) {
  return CaseSource::Of(std::array{&judge.spec()}, judge.abilities()).value();
}

std::set<std::string> LogViolations(MatcherRules rules) {
  const auto judge = Judge::Open({.property = "log", .subject = [rules] {
                                    return OpenedSubject{std::make_unique<MatcherSubject>(rules)};
                                  }});
  std::set<std::string> paths;
  Case test_case;
  for (uint64_t index = 0; index < 1000; ++index) {
    CasesOf(**judge).Generate(1, index, test_case);
    Evidence evidence;
    const Verdict verdict = (*judge)->Rule(test_case, evidence).value().verdict;
    if (verdict.violated()) paths.insert(verdict.witness.differences[0].Path());
  }
  return paths;
}

TEST(EraseOptions, FollowTheModelsPoliciesAndSurviveASnapshot) {
  constexpr Policy kPendingWrap = {.erase_keeps_pending_wrap = true,
                                   .pending_wrap_spares_last_cell = true,
                                   .resize_keeps_history = true};
  // The second is the core's default. The subject `core` has both options off.
  for (const Policy& policy : {kPendingWrap, LogPolicy(kCorePolicy)}) {
    for (const char* property : {"grid", "snapshot", "reflow"}) {
      const auto open = [&] { return OpenedSubject{MakeCoreSubject("core", policy), policy}; };
      const auto judge = Judge::Open({.property = property, .subject = open}).value();
      Case test_case;
      for (uint64_t index = 0; index < (getenv("GRIDCHECK_NIGHTLY") ? 100'000 : 1000); ++index) {
        CasesOf(*judge).Generate(1, index, test_case);
        Evidence evidence;
        ASSERT_FALSE(judge->Rule(test_case, evidence).value().verdict.violated())
            << property << "\n"
            << FormatSeed({.test_case = test_case});
      }
    }
  }
}

TEST(LogProperty, AcquitsAnotherRightMatcher) { EXPECT_TRUE(LogViolations({}).empty()); }

TEST(LogProperty, ConvictsTheMatcherWithoutTheExemption) {
  EXPECT_TRUE(LogViolations({.exempts_bottom = false}).contains("snapshot_log.lost"));
}

TEST(LogProperty, ConvictsTheMatcherThatTakesTheLargestShift) {
  EXPECT_TRUE(LogViolations({.takes_largest = true}).contains("snapshot_log.extra"));
}

TEST(LogProperty, DeterminesEveryFrameOfALineThatArrivesAs80And6) {
  const absl::StatusOr<Seed> seed = ReadSeed("seeds/regressions/log-line-of-86-columns.seed");
  ASSERT_TRUE(seed.ok()) << seed.status();
  Evidence evidence;
  const auto ruling = Judge::Open({.property = "log"}).value()->Rule(seed->test_case, evidence);
  EXPECT_EQ(ruling.value().verdict.outcome, Outcome::kHeld);
  EXPECT_EQ(evidence.situations.Count(Situation::kShiftDetermined), 2);
  EXPECT_EQ(evidence.situations.Count(Situation::kShiftAmbiguous), 0);
}

}  // namespace
}  // namespace gridcheck
