#include "properties/internal/baseline/baseline.h"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/baseline/bug_list.h"
#include "properties/internal/baseline/case_choice.h"
#include "properties/internal/baseline/corpus.h"
#include "properties/internal/campaign/pool.h"
#include "properties/internal/catalog/subject_edits.h"
#include "properties/internal/gate/intentions.h"
#include "properties/internal/gate/playback.h"
#include "properties/internal/probes/conformance.h"
#include "properties/internal/probes/policies.h"
#include "properties/internal/triage/ignored_ops.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/phrases.h"
#include "seeds/internal/files.h"
#include "seeds/internal/lines.h"

namespace gridcheck {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kUsualRecordedCases = 3000;
constexpr size_t kLargestWrittenRecord = 2'000'000;
// The shares of the time by which each stage ends. Playing back takes as long as recording.
constexpr double kProbedBy = 0.15;
constexpr double kRecordedBy = 0.48;
constexpr double kShrunkBy = 0.58;
constexpr double kPlayedBackBy = 0.97;

// Such as "went from right to wrong at 14 steps (ech 12, el 2)".
std::string ShiftsInWords(std::span<const Sighting> shifts, Shift shift, std::string_view what) {
  constexpr size_t kMostNamed = 6;
  std::map<std::string, int> counts;
  for (const Sighting& one : shifts) {
    if (one.failure.witness.shift == shift) ++counts[one.name.substr(one.name.find('-') + 1)];
  }
  std::vector<std::pair<std::string, int>> names(counts.begin(), counts.end());
  std::ranges::stable_sort(names, std::greater(), &std::pair<std::string, int>::second);
  int steps = 0;
  for (const auto& [name, count] : names) steps += count;
  const std::string more = names.size() > kMostNamed ? " and more" : "";
  names.resize(std::min(names.size(), kMostNamed));
  if (steps == 0) return "";
  return Cat(what, " at ", CountOf(steps, "step"), ": ",
             absl::StrJoin(names, ", ", absl::PairFormatter(" ")), more, "\n");
}

class Baseline {
 public:
  explicit Baseline(const BaselineOptions& options) : options_(options), text_(options.text) {}

  absl::StatusOr<std::string> Write() {
    ASSIGN_OR_RETURN(file_, LoadSubjectFile(text_, options_.path));
    path_ = !file_.record.empty()
                ? fs::path(file_.record)
                : fs::path(FolderOf(options_.path)) /
                      fs::path(options_.path).filename().replace_extension(".baseline") / "record";
    RETURN_IF_ERROR(CheckWritable(options_.path));
    RETURN_IF_ERROR(CheckWritable(path_));
    if (!file_.record.empty() && fs::exists(path_)) {
      ASSIGN_OR_RETURN(old_, ReadRecord(path_));
      RETURN_IF_ERROR(CompareWithOld());
    }
    RETURN_IF_ERROR(Survey());
    ASSIGN_OR_RETURN(const JudgeSet judges,
                     JudgeSet::Open(Judging(record_, file_), /*isolated=*/true));
    RETURN_IF_ERROR(ChooseCases(judges));
    ASSIGN_OR_RETURN(std::vector<Sighting> failures, RecordPending(judges));
    RETURN_IF_ERROR(ListBugs(judges, std::move(failures)));
    RETURN_IF_ERROR(PlayBack(judges));
    RETURN_IF_ERROR(Save());
    return Summary(judges.subjects().info());
  }

 private:
  std::function<bool()> Past(double share) const {
    return Deadline(begun_, share * options_.seconds);
  }

  JudgeOptions Judging(const Record& record, const SubjectFile& file) const {
    return {.property = std::string(kAllProperties),
            .subject = [this, file]() -> absl::StatusOr<OpenedSubject> {
              ASSIGN_OR_RETURN(OpenedSubject opened, options_.subject());
              return OpenedSubject{.subject = std::move(opened.subject),
                                   .policy = file.policy,
                                   .unimplemented = file.unimplemented,
                                   .unicode = file.unicode};
            },
            .ignored = OpSet(),
            .record = std::make_shared<const Record>(record),
            .out_of_time = Past(kShrunkBy)};
  }

  // It covers the first of the tapes, if time runs out.
  absl::StatusOr<Tally> Run(const JudgeSet& judges, Job job, std::vector<Tape> tapes,
                            double until) {
    JudgeOptions options = judges.subjects().options();
    const Record& like = *options.record;
    const size_t count = tapes.size();
    options.record =
        std::make_shared<const Record>(Record{like.policy, like.shows, like.ops, std::move(tapes)});
    judges.subjects().Narrow(options);
    Tally all;
    for (Pool pool(judges, {0, 0, count, job}, options_.jobs, Past(until)); !pool.done();) {
      const std::string doing = Cat(job == Job::kRecord ? "recording" : "playing back", " case ",
                                    all.counts.cases, " of ", count);
      if (options_.on_progress && !options_.on_progress(doing))
        return absl::CancelledError("interrupted, and nothing was written");
      ASSIGN_OR_RETURN(std::optional<Tally> next, pool.Next());
      Tally tally = std::move(next).value_or(Tally());
      all.counts.cases += tally.counts.cases;
      std::ranges::move(tally.tapes, std::back_inserter(all.tapes));
      std::ranges::move(tally.sightings, std::back_inserter(all.sightings));
    }
    return all;
  }

  // As a gate would, so that whatever is taken in has been said.
  absl::Status CompareWithOld() {
    ASSIGN_OR_RETURN(const JudgeSet judges,
                     JudgeSet::Open(Judging(*old_, file_), /*isolated=*/true));
    ASSIGN_OR_RETURN(const Tally tally, Run(judges, Job::kPlayBack, old_->tapes, kRecordedBy));
    if (tally.counts.cases < old_->tapes.size()) return OutOfTime();
    for (const Sighting& shift : tally.sightings) shifted_.insert(shift.index);
    news_ +=
        ShiftsInWords(tally.sightings, Shift::kRegression, "ACCEPTED: it went from right to wrong");
    news_ +=
        ShiftsInWords(tally.sightings, Shift::kChange, "ACCEPTED: it gives another wrong result");
    news_ += ShiftsInWords(tally.sightings, Shift::kFix, "It is mended");
    return absl::OkStatus();
  }

  static absl::Status OutOfTime() {
    return absl::DeadlineExceededError(
        "the time ran out, and nothing was written; give a longer --for");
  }

  // Tests the adapter, and settles the record's policies, ops and fields.
  absl::Status Survey() {
    JudgeOptions bare = Judging({}, {.unicode = file_.unicode});
    bare.record = nullptr;
    bare.out_of_time = Past(old_ ? kShrunkBy : kProbedBy);
    ASSIGN_OR_RETURN(const auto subjects, TestedSubjects::Open(bare, /*isolated=*/true));
    Subject& subject = *subjects->tested().subject;
    RETURN_IF_ERROR(RequireConformance(subject));
    ASSIGN_OR_RETURN(const ProbeResult probed, Probe(subject));
    for (size_t i = 0; const PolicySpec& spec : AllPolicies()) {
      const Probed answer = probed.answers[i++];
      bool& on = file_.policy.*spec.member;
      if ((answer != Probed::kOn && answer != Probed::kOff) || on == (answer == Probed::kOn))
        continue;
      on = !on;
      if (old_) news_ += Cat("ACCEPTED: the policy ", spec.name, " is now ", on ? "on\n" : "off\n");
    }
    text_ = WithPolicy(text_, file_.policy);
    // An op that the record or a person's waiver has stays in the cases, whatever it does now.
    OpSet doubtful = OpSet::All();
    if (old_) doubtful = doubtful.Without(old_->ops.Without(file_.unimplemented));
    for (const Waiver& waiver : file_.waivers) {
      doubtful = doubtful.Without(KindsOf(waiver.pinned.steps).Without(file_.unimplemented));
    }
    ASSIGN_OR_RETURN(const OpSet ignored, FindIgnoredOps(*subjects, subject, doubtful));
    if (std::exchange(file_.unimplemented, ignored) != ignored)
      text_ = WithLines(text_, "unimplemented", WrappedLines("unimplemented", NamesOf(ignored)));
    record_ = {file_.policy, subject.info().scope, subject.info().abilities.ops.Without(ignored)};
    record_.policy->lacking = {};
    return absl::OkStatus();
  }

  absl::Status ChooseCases(const JudgeSet& judges) {
    std::vector<const PropertySpec*> properties;
    for (const auto& judge : judges.judges()) {
      const PropertySpec& spec = judge->judge().spec();
      if (options_.property.empty() || options_.property == spec.name) properties.push_back(&spec);
    }
    if (properties.empty())
      return BadInput("the subject cannot take the property ", Quote(options_.property));
    const bool same_model = old_ && old_->policy == record_.policy &&
                            old_->shows == record_.shows && old_->ops == record_.ops;
    for (size_t i = 0; old_ && i < old_->tapes.size(); ++i) {
      if (!same_model || shifted_.contains(i)) pending_.push_back(i);
      record_.tapes.push_back(old_->tapes[i]);
    }
    std::vector<Tape>& tapes = record_.tapes;
    const size_t kept = kept_ = tapes.size();
    for (const Waiver& waiver : file_.waivers) RETURN_IF_ERROR(TakeWaiver(judges, waiver));
    RETURN_IF_ERROR(TakeCorpus());
    const bool first = !old_ || !old_->shows;
    const Abilities& abilities = judges.subjects().abilities();
    if (first || options_.cases > 0 || !options_.property.empty()) {
      const uint64_t usual = first ? kUsualRecordedCases : kUsualRecordedCases / 4;
      ASSIGN_OR_RETURN(const std::vector<Tape> more,
                       GeneratedCases(properties, abilities, options_.seed + kept,
                                      options_.cases > 0 ? options_.cases : usual));
      tapes.insert(tapes.end(), more.begin(), more.end());
    }
    if (properties[0]->counts_pairs) {
      RETURN_IF_ERROR(CoverOps(first ? record_.ops : record_.ops.Without(old_->ops), abilities,
                               judges.subjects().policy(), options_.seed, tapes));
    }
    for (size_t i = kept; i < tapes.size(); ++i) pending_.push_back(i);
    return absl::OkStatus();
  }

  absl::Status TakeCorpus() {
    ASSIGN_OR_RETURN(std::vector<SeedFile> corpus, ReadCorpus(CorpusBeside(options_.path)));
    for (auto& [path, seed] : corpus) {
      if (!IsOnTape(seed.property, seed.test_case, record_.tapes.size()))
        record_.tapes.push_back({seed.property, std::move(seed.test_case)});
    }
    return absl::OkStatus();
  }

  bool IsOnTape(const std::string& property, const Case& test_case, size_t first_tapes) const {
    return std::ranges::any_of(std::span(record_.tapes).first(first_tapes), [&](const Tape& tape) {
      return tape.property == property && tape.test_case == test_case;
    });
  }

  // A waiver that is mended becomes a comment. Once its seed is recorded, an intended one is old
  // news.
  absl::Status TakeWaiver(const JudgeSet& judges, const Waiver& waiver) {
    SafeJudge* const judge = judges.For(waiver.property);
    if (judge == nullptr) return absl::OkStatus();
    const auto waiting =
        Waiting(judge->judge(), waiver.Names(Flaw::kHang) ? Wait::kHangKnown : Wait::kFull);
    bool gone = false;
    if (waiver.intended.empty()) {
      ASSIGN_OR_RETURN(const Verdict verdict, judge->judge().Alone(waiver.pinned));
      gone = verdict.outcome == Outcome::kHeld;
    } else {
      ASSIGN_OR_RETURN(const std::string result, ResultOn(*judge, waiver.pinned));
      gone = result != waiver.intended;
      if (!gone && std::ranges::count(record_.tapes, waiver.pinned, &Tape::test_case) == 0)
        record_.tapes.push_back({waiver.property, waiver.pinned});
    }
    if (!gone || text_ == WithWaiverAsComment(text_, waiver.name)) return absl::OkStatus();
    text_ = WithWaiverAsComment(text_, waiver.name);
    news_ += Cat(waiver.intended.empty() ? "The" : "ACCEPTED: the", " waiver ", waiver.name,
                 " no longer holds, and is now a comment.\n");
    return absl::OkStatus();
  }

  // A tape that is given up keeps its place, with no property, until the record is saved.
  absl::StatusOr<std::vector<Sighting>> RecordPending(const JudgeSet& judges) {
    std::vector<Tape> tapes;
    for (const size_t place : pending_) tapes.push_back(record_.tapes[place]);
    ASSIGN_OR_RETURN(Tally tally,
                     Run(judges, Job::kRecord, std::move(tapes), old_ ? kShrunkBy : kRecordedBy));
    size_t bytes = kept_ > 0 ? FormatRecord(*old_).size() : 0;
    for (size_t i = 0; i < pending_.size(); ++i) {
      const bool is_old = pending_[i] < kept_;
      if (is_old && i >= tally.tapes.size()) return OutOfTime();
      Tape& tape = record_.tapes[pending_[i]];
      const std::string bug = tape.bug;
      tape = i < tally.tapes.size() ? std::move(tally.tapes[i]) : Tape();
      if (!bug.empty() && tape.departures.empty()) mended_bugs_.push_back(bug);
      if (tape.departures.empty()) tape.bug.clear();
      // A seed of the corpus that lost steps when it was recorded has come to the same again.
      if (!is_old && IsOnTape(tape.property, tape.test_case, kept_)) tape = {};
      if (!is_old && (bytes += TapeText(tape).size()) > kLargestWrittenRecord * 9 / 10) tape = {};
    }
    cut_short_ = tally.tapes.size() < pending_.size();
    return std::move(tally.sightings);
  }

  absl::Status ListBugs(const JudgeSet& judges, std::vector<Sighting> failures) {
    ASSIGN_OR_RETURN(
        std::vector<Finding> bugs,
        FindBugs(judges, std::move(failures), KnownFaults(old_ && old_->shows ? &*old_ : nullptr)));
    for (Finding& bug : bugs) {
      Tape tape = {
          bug.seed.property, bug.seed.test_case, {{bug.witness.step, DepartureOf(bug.witness)}}};
      std::vector<Failure> unused;
      ASSIGN_OR_RETURN(std::optional<Tape> recorded,
                       RecordTape(judges.For(tape.property)->judge(), tape, unused));
      if (!recorded || recorded->departures.empty()) continue;
      pending_.push_back(record_.tapes.size());
      new_bugs_.emplace(record_.tapes.size(), std::move(bug));
      record_.tapes.push_back(*std::move(recorded));
    }
    return absl::OkStatus();
  }

  // In new processes and in the other order, so that whatever depends on luck or on the cases
  // before shows now, and not in somebody's pull request.
  absl::Status PlayBack(const JudgeSet& judges) {
    std::erase_if(pending_, [&](size_t place) { return record_.tapes[place].property.empty(); });
    std::ranges::reverse(pending_);
    std::vector<Tape> tapes;
    for (const size_t place : pending_) tapes.push_back(record_.tapes[place]);
    ASSIGN_OR_RETURN(const Tally tally, Run(judges, Job::kPlayBack, tapes, kPlayedBackBy));
    for (size_t i = tally.counts.cases; i < pending_.size(); ++i) {
      if (pending_[i] >= kept_) record_.tapes[pending_[i]] = {};
      cut_short_ = true;
    }
    std::set<size_t> unsteady;
    for (const Sighting& one : tally.sightings) unsteady.insert(pending_[one.index]);
    if (unsteady.empty()) return absl::OkStatus();
    const Sighting& simplest = *std::ranges::min_element(
        tally.sightings, Simpler,
        [](const Sighting& one) -> const Case& { return one.failure.test_case; });
    const Seed seed = {
        .comments = {"The core did not do the same both times that it took this case."},
        .property = tapes[simplest.index].property,
        .test_case = simplest.failure.test_case,
        .subject = options_.path};
    ASSIGN_OR_RETURN(const std::string path, SaveSeed(seed, path_.parent_path(), "unsteady"));
    const std::string words =
        Cat("he core is not deterministic: it did something else the second time in ",
            unsteady.size(), " of ", CountOf(tally.counts.cases, "case"), ", such as ",
            Printable(fs::proximate(path).string()), ". ");
    if (unsteady.size() > 1 + tally.counts.cases / 200) {
      return absl::FailedPreconditionError(Cat("t", words,
                                               "No record was written. Look for state that "
                                               "outlives `new`, and for memory that is never set"));
    }
    news_ += Cat("T", words, "Those are left out of the record.\n");
    for (const size_t place : unsteady) record_.tapes[place] = {};
    return absl::OkStatus();
  }

  // The subject file comes last, so that it never names what is not there.
  absl::Status Save() {
    for (const auto& [place, bug] : new_bugs_) {
      if (record_.tapes[place].property.empty()) continue;
      ASSIGN_OR_RETURN(record_.tapes[place].bug,
                       SaveBug(bug, fs::path(options_.path).filename(), path_.parent_path()));
    }
    std::erase_if(record_.tapes, [](const Tape& tape) { return tape.property.empty(); });
    if (record_.tapes.empty()) return OutOfTime();
    RETURN_IF_ERROR(WriteFileAtomically(path_, FormatRecord(record_)));
    if (file_.record.empty()) {
      text_ = WithLines(
          text_, "record",
          Cat("record ", AsWord(path_.lexically_proximate(file_.launch.folder).string()), "\n"));
    }
    std::vector<fs::path> old_seeds;
    for (const std::string& bug : mended_bugs_) old_seeds.push_back(path_.parent_path() / bug);
    ASSIGN_OR_RETURN(const SubjectFile before, ParseSubjectFile(text_, options_.path));
    for (const Waiver& waiver : before.waivers) {
      if (std::ranges::count(before.learned, waiver.name) == 0) continue;
      text_ = WithoutWaiver(text_, waiver.name);
      old_seeds.push_back(fs::weakly_canonical(fs::path(file_.launch.folder) / waiver.seed_path));
    }
    RETURN_IF_ERROR(WriteFileAtomically(options_.path, text_));
    std::error_code ignored;
    for (const fs::path& seed : old_seeds) {
      const bool is_ours =
          seed.parent_path() == path_.parent_path() && seed.extension() == ".seed" &&
          std::ranges::count(record_.tapes, seed.filename().string(), &Tape::bug) == 0;
      if (is_ours) fs::remove(seed, ignored);
    }
    return absl::OkStatus();
  }

  std::string Summary(const SubjectInfo& info) const {
    uint64_t steps = 0;
    uint64_t departures = 0;
    uint64_t bugs = 0;
    std::set<std::string> properties;
    for (const Tape& tape : record_.tapes) {
      steps += tape.test_case.steps.size();
      departures += tape.departures.size();
      bugs += tape.bug.empty() ? 0 : 1;
      properties.insert(tape.property);
    }
    const std::vector<std::string> ignored = NamesOf(file_.unimplemented);
    return Cat(bugs == 0 ? ""
                         : Cat("The core differs from the model in ", CountOf(bugs, "way"), ":\n",
                               BugLines(record_.tapes, path_.parent_path()), "\n"),
               "Recorded ", Printable(info.name), " ", Printable(info.version), " on ",
               CountOf(record_.tapes.size(), "case"), " of ", absl::StrJoin(properties, ", "),
               ". It differs from the model at ", WithCommas(departures), " of ",
               CountOf(steps, "step"), ".\n",
               cut_short_ ? "The time ran out before all cases were recorded.\n" : "",
               ignored.empty() ? ""
                               : Cat("It was seen to ignore these ops, which are left out: ",
                                     absl::StrJoin(ignored, " "), "\n"),
               news_);
  }

  const BaselineOptions& options_;
  std::chrono::steady_clock::time_point begun_ = std::chrono::steady_clock::now();
  std::string text_;
  SubjectFile file_;
  fs::path path_;  // Of the record.
  std::optional<Record> old_;
  std::set<size_t> shifted_;  // Its tapes on which the core now does something else.
  Record record_;
  size_t kept_ = 0;              // So many of its first tapes are the old ones.
  std::vector<size_t> pending_;  // The tapes to record and to play back.
  std::map<size_t, Finding> new_bugs_;
  std::vector<std::string> mended_bugs_;
  bool cut_short_ = false;
  std::string news_;
};

}  // namespace

absl::StatusOr<std::string> WriteBaseline(const BaselineOptions& options) {
  return Baseline(options).Write();
}

}  // namespace gridcheck
