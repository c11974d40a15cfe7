#include "properties/internal/baseline/baseline.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/baseline/draft_text.h"
#include "properties/internal/baseline/pinning.h"
#include "properties/internal/baseline/sample.h"
#include "properties/internal/baseline/summary.h"
#include "properties/internal/catalog/subject_edits.h"
#include "properties/internal/probes/conformance.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/record/playback.h"
#include "properties/internal/triage/ignored_ops.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

namespace fs = std::filesystem;

// Playing them takes about as long as 400 fresh cases.
constexpr size_t kRecordedSteps = 15'000;
constexpr size_t kLeastRecordedSteps = 1500;
constexpr size_t kRecordedExamplesOfAWaiver = 6;

// Each update meets cases that the last one did not, and a repeated one meets the same.
uint64_t SeedFor(std::string_view text) {
  uint64_t seed = 0;
  for (const char byte : text) {
    if (byte != '\r') seed = Scramble(seed + static_cast<uint8_t>(byte));
  }
  return seed;
}

// Well above what was measured, in whole percents.
double ShareFor(uint64_t uses, uint64_t cases) {
  const auto count = static_cast<double>(uses);
  const double likely = (count + 4 * std::sqrt(count) + 6) / static_cast<double>(cases);
  return std::min(1.0, std::ceil(110 * likely) / 100);
}

class Baseline {
 public:
  explicit Baseline(const BaselineOptions& options)
      : options_(options),
        time_(options.seconds),
        seed_(options.seed.value_or(SeedFor(options.text))),
        text_(options.text) {}

  absl::StatusOr<std::string> Write() {
    ASSIGN_OR_RETURN(file_, LoadSubjectFile(text_, options_.path));
    folder_ = file_.record.empty()
                  ? fs::path(FolderOf(options_.path)) /
                        fs::path(options_.path).filename().replace_extension(".baseline")
                  : fs::path(file_.record).parent_path();
    if (!file_.record.empty() && fs::exists(file_.record)) {
      ASSIGN_OR_RETURN(tapes_, ReadRecord(file_.record));
    }
    RETURN_IF_ERROR(CheckAndProbe());
    RETURN_IF_ERROR(OpenJudge());
    ASSIGN_OR_RETURN(std::vector<Waiver> kept, DropMended());
    const size_t first_learned = kept.size();
    Learner learner(*judge_, std::move(kept), {seed_, options_.quiet_cases, options_.on_progress});
    RETURN_IF_ERROR(learner.Run(time_));
    outcome_.learning = learner.learning();
    RaiseShares({learner.waivers().data(), first_learned});
    RETURN_IF_ERROR(judge_->judge().Restart());
    RETURN_IF_ERROR(RecordAgain(learner.waivers()));
    for (size_t i = first_learned; i < learner.waivers().size(); ++i) {
      RETURN_IF_ERROR(AddWaiver(learner, i, learner.drafts()[i - first_learned]));
    }
    RETURN_IF_ERROR(RecordSample(learner.waivers()));
    RETURN_IF_ERROR(Save());
    outcome_.seconds = time_.Passed();
    return InWords(outcome_);
  }

 private:
  absl::Status CheckAndProbe() {
    ASSIGN_OR_RETURN(const OpenedSubject opened, options_.subject());
    const SubjectInfo& info = opened.subject->info();
    outcome_.subject = Cat(info.name, " ", info.version);
    ASSIGN_OR_RETURN(const Conformance conformance, CheckConformance(*opened.subject));
    if (!conformance.passed) {
      return absl::FailedPreconditionError(
          Cat("a baseline would hide the faults of the adapter, so mend these first:\n",
              conformance.summary));
    }
    ASSIGN_OR_RETURN(const ProbeResult probed, Probe(*opened.subject));
    for (size_t i = 0; const PolicySpec& spec : AllPolicies()) {
      const Probed answer = probed.answers[i++];
      bool& on = file_.policy.*spec.member;
      if (answer == Probed::kOn || answer == Probed::kOff) on = answer == Probed::kOn;
      outcome_.policies += on ? 1 : 0;
    }
    text_ = WithPolicy(text_, file_.policy);
    return absl::OkStatus();
  }

  JudgeOptions Judging(const OpSet& unimplemented) const {
    return {.property = options_.property,
            .subject = [this, unimplemented]() -> absl::StatusOr<OpenedSubject> {
              ASSIGN_OR_RETURN(OpenedSubject opened, options_.subject());
              return OpenedSubject{.subject = std::move(opened.subject),
                                   .policy = file_.policy,
                                   .unimplemented = unimplemented};
            }};
  }

  absl::Status OpenJudge() {
    ASSIGN_OR_RETURN(const PropertySpec* spec, FindProperty(options_.property));
    if (spec->oracle != Oracle::kModel) {
      return BadInput("a baseline is of differences from the model, so of grid or reflow, not ",
                      spec->name);
    }
    JudgeOptions every_op = Judging({});
    every_op.property = "grid";
    ASSIGN_OR_RETURN(const auto whole, SafeJudge::Open(every_op));
    ASSIGN_OR_RETURN(OpSet ignored, FindIgnoredOps(*whole));
    // An op that a person has written a waiver for stays in the cases.
    for (const Waiver& waiver : file_.waivers) {
      if (waiver.learned || waiver.pinned.steps.empty()) continue;
      ignored = ignored.Without(KindsOf(waiver.pinned.steps).Without(file_.unimplemented));
    }
    outcome_.unimplemented = NamesOf(ignored);
    if (ignored != file_.unimplemented) {
      text_ = WithLines(text_, "unimplemented",
                        WrappedLines("unimplemented", absl::StrJoin(NamesOf(ignored), " ")));
    }
    ASSIGN_OR_RETURN(judge_, SafeJudge::Open(Judging(ignored)));
    return absl::OkStatus();
  }

  // Returns the waivers that stay, of those that apply to this property.
  absl::StatusOr<std::vector<Waiver>> DropMended() {
    std::vector<Waiver> kept;
    for (Waiver& waiver : file_.waivers) {
      names_.insert(waiver.name);
      const auto spec = FindProperty(waiver.property);
      if (!spec.ok() || (*spec)->oracle != Oracle::kModel) continue;
      waiver.oracle = Oracle::kModel;
      bool stays = true;
      if (waiver.property == options_.property) {
        ASSIGN_OR_RETURN(stays, StillShows(*judge_, waiver));
      }
      if (stays) {
        kept.push_back(waiver);
      } else if (waiver.learned) {
        text_ = WithoutWaiver(text_, waiver.name);
        outcome_.dropped.push_back(waiver.name);
        if (fs::path(waiver.seed_path).parent_path() == folder_)
          old_seeds_.insert(waiver.seed_path);
      } else {
        text_ = WithWaiverAsComment(text_, waiver.name);
        outcome_.commented_out.push_back(waiver.name);
      }
    }
    return kept;
  }

  void RaiseShares(std::span<const Waiver> kept) {
    const Learning& learning = outcome_.learning;
    for (size_t i = 0; i < kept.size(); ++i) {
      const auto uses = static_cast<double>(learning.uses[i]);
      if (uses - 2 * std::sqrt(uses) <=
          kept[i].max_share * static_cast<double>(learning.measured)) {
        continue;
      }
      text_ = WithShare(text_, kept[i].name, ShareFor(learning.uses[i], learning.measured));
      outcome_.raised.push_back(kept[i].name);
    }
  }

  // A tape stays as it is unless the subject has changed on it.
  absl::Status RecordAgain(std::span<const Waiver> waivers) {
    ASSIGN_OR_RETURN(const TapeAudit audit, PlayTapes(*judge_, tapes_));
    outcome_.mended = audit.MendedInWords();
    for (const TapeChange& change : audit.changes)
      ++(change.recorded ? outcome_.changed : outcome_.regressed);
    for (Tape& tape : tapes_) {
      if (tape.property != options_.property) continue;
      const bool takes = judge_->judge().Lack(tape.test_case).empty();
      const bool hung = !audit.changes.empty() && audit.changes.back().failure.witness.IsHang();
      if (hung) tape.test_case = Spared(tape.test_case, waivers, file_.policy);
      ASSIGN_OR_RETURN(tape, RecordTape(*judge_, takes ? tape.test_case : Case()));
    }
    std::erase_if(tapes_, [](const Tape& tape) { return tape.test_case.steps.empty(); });
    first_record_ = std::ranges::count(tapes_, options_.property, &Tape::property) == 0;
    return absl::OkStatus();
  }

  absl::Status Record(const Case& test_case) {
    ASSIGN_OR_RETURN(Tape tape, RecordTape(*judge_, test_case));
    if (!tape.test_case.steps.empty() && std::ranges::count(tapes_, tape) == 0) {
      tapes_.push_back(std::move(tape));
    }
    return absl::OkStatus();
  }

  absl::Status AddWaiver(const Learner& learner, size_t index, const Draft& draft) {
    Waiver waiver = learner.waivers()[index];
    const std::vector<Case> examples =
        learner.theory().ExamplesOf(draft, kRecordedExamplesOfAWaiver);
    ASSIGN_OR_RETURN(const std::optional<Failure> pinned,
                     Pin(*judge_, waiver, examples, /*shrink=*/time_.Within(0.95)));
    if (!pinned) return absl::OkStatus();
    const std::string stem = waiver.name;
    for (int number = 2; !names_.insert(waiver.name).second; ++number) {
      waiver.name = Cat(stem, "-", number);
    }
    waiver.reason = ReasonOf(draft, pinned->witness.differences.front());
    waiver.max_share = ShareFor(outcome_.learning.uses[index], outcome_.learning.measured);
    Seed seed;
    seed.comments = {waiver.reason};
    seed.property = options_.property;
    seed.test_case = pinned->test_case;
    ASSIGN_OR_RETURN(const std::string path, SaveSeed(seed, folder_, waiver.name));
    old_seeds_.erase(path);
    waiver.seed_path = fs::path(path).lexically_proximate(file_.launch.folder);
    text_ = WithWaiverAdded(text_, WaiverLines(draft, waiver));
    outcome_.added.push_back(waiver.name);
    if (pinned->witness.IsBreakdown()) return absl::OkStatus();
    RETURN_IF_ERROR(Record(pinned->test_case));
    for (const Case& example : examples) RETURN_IF_ERROR(Record(example));
    return absl::OkStatus();
  }

  size_t RecordedSteps() const {
    size_t steps = 0;
    for (const Tape& tape : tapes_) {
      steps += tape.property == options_.property ? tape.test_case.steps.size() : 0;
    }
    return steps;
  }

  absl::Status RecordSample(std::span<const Waiver> waivers) {
    if (first_record_ && !waivers.empty()) {
      Sampler sampler(judge_->judge(), waivers, ~seed_);
      const size_t most = std::min<size_t>(kRecordedSteps, 10 * options_.quiet_cases);
      // A subject that crashes on nearly everything leaves little to record.
      for (size_t tries = 0;
           tries < most && RecordedSteps() < (time_.Within(1) ? most : kLeastRecordedSteps);
           ++tries) {
        RETURN_IF_ERROR(Record(sampler.Next()));
      }
    }
    outcome_.recorded_steps = RecordedSteps();
    for (const Tape& tape : tapes_) {
      outcome_.recorded_departures +=
          tape.property == options_.property ? tape.departures.size() : 0;
    }
    return absl::OkStatus();
  }

  // The subject file comes last, so that it never names what is not there.
  absl::Status Save() {
    if (!tapes_.empty()) {
      const fs::path record = file_.record.empty() ? folder_ / "record" : fs::path(file_.record);
      RETURN_IF_ERROR(WriteFileAtomically(record, FormatRecord(tapes_)));
      if (file_.record.empty()) {
        text_ = WithLines(
            text_, "record",
            Cat("record ", AsWord(record.lexically_proximate(file_.launch.folder).string()), "\n"));
      }
    } else {
      text_ = WithLines(text_, "record", "");
    }
    RETURN_IF_ERROR(ParseSubjectFile(text_, options_.path).status());
    RETURN_IF_ERROR(WriteFileAtomically(options_.path, text_));
    std::error_code ignored;
    for (const std::string& path : old_seeds_) fs::remove(path, ignored);
    return absl::OkStatus();
  }

  const BaselineOptions& options_;
  TimeBudget time_;
  uint64_t seed_;
  std::string text_;
  SubjectFile file_;  // As it was given, but for the policy.
  fs::path folder_;
  std::unique_ptr<SafeJudge> judge_;
  std::vector<Tape> tapes_;
  bool first_record_ = true;
  std::set<std::string> names_;
  std::set<std::string> old_seeds_;  // Of the learned waivers that are dropped.
  BaselineOutcome outcome_;
};

}  // namespace

absl::StatusOr<std::string> WriteBaseline(const BaselineOptions& options) {
  return Baseline(options).Write();
}

}  // namespace gridcheck
