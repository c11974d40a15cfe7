#include "properties/internal/guided/guided.h"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <optional>
#include <utility>

#include "model/base/cat.h"
#include "properties/internal/baseline/corpus.h"
#include "properties/internal/campaign/pool.h"
#include "properties/internal/gate/known_faults.h"
#include "properties/internal/guided/corpus_keeper.h"
#include "properties/internal/guided/mutator.h"
#include "properties/internal/guided/reach.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/phrases.h"
#include "reports/internal/verdict_rule.h"

namespace gridcheck {
namespace {

// So many generated cases come first, and one in every few after them.
constexpr uint64_t kFirstFreshCases = 500;
constexpr int kOneFreshCaseIn = 16;
// A mutant that costs more is tried the less often, the more it costs.
constexpr size_t kUsualMutantCost = 400;
// Every pull request plays the corpus, and its seeds are committed.
constexpr size_t kDearestKeptCost = 10'000;
constexpr Course kGuidedCourse = {.most_failures = 8};

absl::StatusOr<std::string> TakeCountersInWorker(check::Fuzzer* const& fuzzer) {
  const std::span<uint8_t> counters = fuzzer->counters();
  std::string taken(counters.begin(), counters.end());
  std::ranges::fill(counters, 0);
  return taken;
}

class GuidedSearch {
 public:
  GuidedSearch(const CampaignOptions& options, const JudgeSet& judges, check::Fuzzer& fuzzer,
               const std::string& corpus, RunRecord& run)
      : options_(options),
        judges_(judges),
        record_(judges.subjects().options().record.get()),
        fuzzer_(fuzzer),
        corpus_(corpus),
        run_(run) {
    for (const auto& judge : judges.judges()) {
      const PropertySpec& spec = judge->judge().spec();
      triages_.emplace_back(*judge, judges.source(), run, [this](Finding& found) { Save(found); });
      mutators_.emplace_back(spec, judges.subjects().abilities(),
                             TakesAnyBytes(spec)
                                 ? [&fuzzer](std::string& bytes) { fuzzer.MutateBytes(bytes); }
                                 : Mutator::MutateBytes());
    }
  }

  absl::Status Run() {
    RETURN_IF_ERROR(CheckWritable(corpus_ + "/corpus.seed"));
    ASSIGN_OR_RETURN(starts_, ReadCorpus(corpus_));
    for (const std::string& folder : fuzzer_.seed_folders) {
      ASSIGN_OR_RETURN(std::vector<SeedFile> own, ReadSeedFolder(folder));
      for (SeedFile& file : own) starts_.push_back({"", std::move(file.seed)});
    }
    // However short the run, the seeds that it starts from are all judged.
    for (const SeedFile& file : starts_) RETURN_IF_ERROR(JudgeCase(file.seed, file.path).status());
    fuzzer_.Loop(
        run_.seed, [&](std::string_view one, std::string_view other) { return Next(one, other); },
        [&](std::string_view input) { return Test(input); });
    status_.Update(Finish());
    return status_;
  }

 private:
  // The model takes a sequence that it does not know to do nothing, which only our core promises.
  bool TakesAnyBytes(const PropertySpec& spec) const {
    TestedSubjects& subjects = judges_.subjects();
    return spec.recipe.Draws("bytes") && subjects.abilities().ops.Has(OpKind::kBytes) &&
           (spec.oracle != Oracle::kModel || subjects.tested().subject->extras() != nullptr);
  }

  bool GoesOn() const {
    return status_.ok() && run_.finished < run_.cases && !(out_of_time_ && out_of_time_());
  }

  // What one property has reached may show a fault to another.
  Seed MutantOf(const Seed& parent, size_t property, const absl::StatusOr<Seed>& other) {
    const size_t drawn = rng_.Below(mutators_.size());
    const bool moves = drawn != property && (mutators_[drawn].takes_any_bytes() || rng_.OneIn(2)) &&
                       mutators_[property].takes_any_ops() && mutators_[drawn].takes_any_ops();
    const Mutator& mutator = mutators_[moves ? drawn : property];
    Seed mutant = {.property =
                       std::string(judges_.at(moves ? drawn : property).judge().spec().name)};
    const bool cross = other.ok() && other->property == mutant.property;
    mutant.test_case =
        mutator.Mutated(moves ? mutator.Adopted(parent.test_case, rng_) : parent.test_case,
                        cross ? &other->test_case : nullptr, rng_);
    return mutant;
  }

  Seed Propose(const absl::StatusOr<Seed>& parent, const absl::StatusOr<Seed>& other) {
    if (next_start_ < starts_.size()) {
      const Seed& start = starts_[next_start_++].seed;
      return {.property = start.property, .test_case = start.test_case};
    }
    const std::optional<size_t> property =
        parent.ok() ? judges_.PlaceOf(parent->property) : std::nullopt;
    while (property && next_fresh_ >= kFirstFreshCases && !rng_.OneIn(kOneFreshCaseIn)) {
      Seed mutant = MutantOf(*parent, *property, other);
      if (rng_.Next() % (1 + CostOf(mutant.test_case)) < kUsualMutantCost) return mutant;
    }
    while (true) {
      Seed fresh;
      const PropertySpec& spec =
          judges_.at(judges_.source().Generate(run_.seed, next_fresh_++, fresh.test_case).property)
              .judge()
              .spec();
      fresh.property = spec.name;
      if (!spec.slow || judges_.judges().size() == 1) return fresh;
    }
  }

  std::string Next(std::string_view parent, std::string_view other) {
    Seed seed = Propose(ParseSeed(parent, ""), ParseSeed(other, ""));
    // The record has a case for each op with such a number, and a hang is slow.
    if (record_ != nullptr) std::erase_if(seed.test_case.steps, IsAbsurd);
    std::string input = FormatSeed(seed);
    if (input.size() <= check::kLargestFuzzInput) return input;
    status_.Update(JudgeCase(seed, "").status());
    return "\n";
  }

  bool Test(std::string_view input) {
    const absl::StatusOr<Seed> seed = ParseSeed(input, "");
    // libFuzzer gives up unless its first input, which is no seed, reaches something.
    const absl::StatusOr<std::string> counters = seed.ok() ? JudgeCase(*seed, "") : "\1";
    status_.Update(counters.status());
    if (counters.ok()) std::ranges::copy(*counters, fuzzer_.counters().begin());
    return GoesOn();
  }

  // Returns the counters of a case that is worth going on from, and otherwise none.
  absl::StatusOr<std::string> JudgeCase(const Seed& seed, const std::string& path) {
    const std::optional<size_t> property = judges_.PlaceOf(seed.property);
    if (!property) return "";
    Judge& judge = judges_.at(*property).judge();
    Evidence evidence;
    // Triage confirms a hang with the full wait.
    const Wait usual = judges_.subjects().SetWait(Wait::kShort);
    absl::StatusOr<Ruling> ruling = judge.Rule(seed.test_case, evidence, kGuidedCourse);
    // A record says what a core does without the steps that the model faults.
    if (record_ != nullptr && judge.spec().oracle != Oracle::kModel && ruling.ok() &&
        ruling->verdict.violated())
      ruling = judge.Rule(seed.test_case, evidence, {.keeps_to_model = true});
    judges_.subjects().SetWait(usual);
    RETURN_IF_ERROR(ruling.status());
    ASSIGN_OR_RETURN(std::string counters, TakeCounters());
    if (ruling->verdict.outcome == Outcome::kDeclined) return "";
    const uint64_t index = run_.finished++;
    ++run_.judged;
    run_.ops += seed.test_case.steps.size();
    run_.ops_judged += evidence.ops_judged;
    run_.ops_waived += ruling->ops_waived;
    for (Failure& failure : ruling->failures) {
      // Its like would break down too, which is slow and shows nothing new.
      if (failure.witness.IsBreakdown()) counters.clear();
      const bool late = !run_.findings.empty() && judges_.subjects().out_of_time();
      if (late || known_.Has(judge.spec(), failure)) continue;
      RETURN_IF_ERROR(triages_[*property].Take(
          Sighting::Of(index, *property, std::move(failure), judge.spec().blames_step)));
      RETURN_IF_ERROR(TakeCounters().status());
    }
    if (!counters.empty() && CostOf(seed.test_case) <= kDearestKeptCost)
      keeper_.Offer(seed, path, *property,
                    {reinterpret_cast<const uint8_t*>(counters.data()), counters.size()});
    return counters;
  }

  absl::StatusOr<std::string> TakeCounters() {
    ASSIGN_OR_RETURN(auto answer, judges_.subjects().Apart(TakeCountersInWorker, &fuzzer_));
    std::string* const counters = std::get_if<std::string>(&answer);
    return counters != nullptr ? std::move(*counters) : "";
  }

  // A new failure may shrink to a recorded one.
  bool IsRecorded(const Finding& finding) const {
    return known_.Has(judges_.For(finding.seed.property)->judge().spec(),
                      {finding.seed.test_case, finding.witness});
  }

  void Save(Finding& finding) const {
    // No range of generated cases has it.
    finding.seed.base_seed = finding.seed.case_index = std::nullopt;
    if (!IsRecorded(finding) && options_.on_finding) options_.on_finding(finding);
  }

  absl::Status Finish() {
    std::erase_if(run_.findings, [&](const Finding& finding) { return IsRecorded(finding); });
    // These only outlasted the short wait.
    std::erase_if(run_.unrepeated,
                  [](const NamedCount& one) { return one.name.ends_with("hang"); });
    // Once it is recorded from there, a finding is known.
    for (const Finding& finding : run_.findings) {
      const Seed seed = {.property = finding.seed.property, .test_case = finding.seed.test_case};
      const auto is_it = [&](const SeedFile& file) {
        return file.seed.test_case == seed.test_case;
      };
      if (std::ranges::any_of(starts_, is_it)) continue;
      RETURN_IF_ERROR(
          SaveSeed(seed, corpus_, "found-" + FileStemOf(finding.seed.finding)).status());
    }
    // A broken core reaches less, and must not cost the corpus its seeds.
    ASSIGN_OR_RETURN(const std::vector<Seed> corpus,
                     keeper_.Save(/*prune=*/status_.ok() && run_.findings.empty()));
    if (corpus.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(run_.notes, ReachOfCorpus(judges_, kGuidedCourse, fuzzer_, corpus));
    run_.notes.push_back("the corpus is in " + corpus_);
    return absl::OkStatus();
  }

  const CampaignOptions& options_;
  const JudgeSet& judges_;
  const Record* record_;
  check::Fuzzer& fuzzer_;
  const std::string& corpus_;
  RunRecord& run_;
  const std::function<bool()> out_of_time_ =
      Deadline(std::chrono::steady_clock::now(), options_.seconds);
  const KnownFaults known_{record_};
  std::vector<Triage> triages_;  // These two are for each property.
  std::vector<Mutator> mutators_;
  CorpusKeeper keeper_{corpus_};
  Rng rng_{run_.seed};
  std::vector<SeedFile> starts_;
  size_t next_start_ = 0;  // libFuzzer has been given those before it.
  uint64_t next_fresh_ = run_.start;
  absl::Status status_;
};

}  // namespace

void RunGuidedCampaign(const CampaignOptions& options, check::Fuzzer& fuzzer,
                       const std::string& corpus, RunRecord& run) {
  const auto begun = std::chrono::steady_clock::now();
  JudgeOptions judging = options.judge;
  if (judging.property.empty()) judging.property = kAllProperties;
  if (options.seconds > 0) judging.out_of_time = Deadline(begun, options.seconds + 1);
  run.property = judging.property;
  run.generator = "guided";
  // The search goes where the core's code is, whatever share of it the waivers cover.
  run.min_judged = 0;
  const absl::StatusOr<JudgeSet> judges = JudgeSet::Open(judging, /*isolated=*/true);
  absl::Status status = judges.status();
  if (judges.ok()) {
    DescribeSetup(*judges, run);
    status = GuidedSearch(options, *judges, fuzzer, corpus, run).Run();
  }
  if (!status.ok()) run.errors.emplace_back(status.message());
  run.cases = run.whole_cases = run.finished;
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count();
  Conclude(run);
}

}  // namespace gridcheck
