// What a run found: the contents of its manifest, and the input of every report.

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "reports/internal/verdict.h"
#include "reports/internal/wrong_width.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

enum class RunStatus : uint8_t {
  kClean,
  kViolated,
  kNoVerdict,    // The harness broke, or nothing was judged; `problems` says which.
  kInterrupted,  // Stopped by a signal, with no violation so far.
  kRunning,      // A checkpoint: what a killed run leaves.
};

// What a finding is, in words. All of it is empty in the manifests of the first release.
struct Diagnosis {
  std::string title;
  std::string op;         // The name of the one at fault; empty if none is.
  std::string rule;       // Quoted from docs/rules.md.
  std::string section;    // Of that page.
  std::string contested;  // Why terminals may differ here; empty if they should not.
  std::string alone;      // That other terminals were asked, and none does the same.
  bool loses_text = false;
  bool everyday = false;              // It needs nothing but what real programs send.
  bool far_fetched = false;           // No real program is likely to meet it.
  std::string cause;                  // Equal for the failures of one bug; empty if not known.
  std::vector<std::string> symptoms;  // The names of the other failures that have this cause.
};

struct Finding {
  Seed seed;  // Shrunk.
  Witness witness;
  uint64_t count = 1;      // Failing cases put down to it.
  int original_steps = 0;  // Before shrinking.
  std::string seed_path;   // Empty if the seed could not be written.
  std::string replay_command;
  Trace trace;
  Oracle oracle = Oracle::kModel;  // Of its property.
  std::string base;                // As --base gave it.
  Diagnosis diagnosis;
  bool near_old_fault = false;  // Of a regression: the base fails alike on a neighbouring case.
};

// A crash keeps a finding of its own, whatever else its cause leads to; so does a regression.
inline bool AreOfOneKind(const Witness& one, const Witness& other) {
  return one.shift == other.shift && one.IsBreakdown() == other.IsBreakdown();
}

inline void NoteSymptom(Finding& finding, const std::string& name) {
  std::vector<std::string>& symptoms = finding.diagnosis.symptoms;
  if (name != finding.seed.finding && std::ranges::count(symptoms, name) == 0)
    symptoms.push_back(name);
}

struct WaiverUse {
  std::string name;
  std::string reason;
  uint64_t cases = 0;
  double max_share = 0;
  uint64_t first_case = 0;  // The index of the first of those cases.
  std::string seed_path;    // If it covers more than its share: a seed that it waives.
  uint64_t provoked = 0;    // Its cases that have oddities, or need it only for their telltale.
};

// The cases that showed one thing.
struct NamedCount {
  std::string name;
  uint64_t count = 0;
  uint64_t first_case = 0;

  static void Members(auto& self, auto& visit) { visit(self.name, self.count, self.first_case); }
};

// `more` is of later cases than those in `counts`.
inline void AddCount(std::vector<NamedCount>& counts, const NamedCount& more) {
  const auto known = std::ranges::find(counts, more.name, &NamedCount::name);
  if (known == counts.end()) {
    counts.push_back(more);
  } else {
    known->count += more.count;
  }
}

// Takes out of `names` those that `others` lacks.
inline void KeepCommon(std::vector<std::string>& names, std::vector<std::string> others) {
  std::ranges::sort(others);
  std::erase_if(names,
                [&](const std::string& name) { return !std::ranges::binary_search(others, name); });
}

// Ops or properties that a run did not try.
struct Omission {
  std::string reason;  // Such as "ops that the core was seen to ignore".
  std::vector<std::string> names;
};

struct PolicyInForce {
  std::string name;
  std::string meaning;
};

// Stands for the property of a run that takes turns among all those that its subject can take.
inline constexpr std::string_view kAllProperties = "all";

inline constexpr double kDefaultMinJudged = 0.5;

struct Software {
  std::string name;
  std::string version;
};

// Stands for the generator of a run whose one case is a recording.
inline constexpr std::string_view kRecordingSource = "recording";

// The range of a run that only time ends. It stays exact in JSON.
inline constexpr uint64_t kEndlessCases = uint64_t{1} << 48U;

struct RunRecord {
  std::string property;
  Software subject;
  std::string against = "model";
  Software base;          // With no name if there is none.
  std::string generator;  // Empty for the property's own mix.
  uint64_t seed = 0;
  // This run's own range. Its first `finished` cases are done, and all counts are of those.
  uint64_t start = 0;
  uint64_t cases = 0;
  uint64_t finished = 0;
  uint64_t left_out =
      0;  // More cases that were asked for, until --for or --fail-fast ended the range.
  // With --shard K/N: K (from 1), N, and the range that the shards divide.
  int shard = 1;
  int shards = 1;
  uint64_t whole_start = 0;
  uint64_t whole_cases = 0;
  std::string commit;
  std::string unicode;
  std::vector<std::string> scope;
  std::vector<Omission> omitted;
  std::vector<PolicyInForce> policies;

  // A hash of all else that decides its cases and their verdicts: abilities, policies and waivers.
  uint64_t setup = 0;
  bool merged = false;
  bool from_first_release = false;        // Its manifest lacked the fields that were added since.
  double min_judged = kDefaultMinJudged;  // The least share of its ops that a clean run judges.
  bool require_coverage = false;

  // These two are what Conclude() makes of the rest.
  RunStatus status = RunStatus::kRunning;
  std::vector<std::string> problems;  // Why the run fails, other than by findings.

  std::vector<std::string> errors;       // What went wrong on the way.
  std::vector<NamedCount> unrepeated;    // Failures that no later attempt could bring about again.
  std::vector<NamedCount> declined_for;  // The reasons why cases were declined.
  std::vector<NamedCount> tolerated;     // What a gate passed without a closer look.
  std::vector<std::string> notes;        // What the verdict does not speak for.
  uint64_t judged = 0;                   // Cases.
  uint64_t declined = 0;
  uint64_t odd_cases = 0;  // Of the finished ones, those that got oddities on top of the usual mix.
  uint64_t ops = 0;  // Generated. Those not judged or waived were declined or follow a failure.
  uint64_t ops_judged = 0;
  uint64_t ops_waived = 0;
  Redraws redraws;
  std::vector<std::pair<std::string, uint64_t>> coverage;  // The property's situations.
  uint64_t pairs = 0;  // Of an op and a circumstance, that its cases could reach; 0 if not counted.
  std::vector<std::string> missed_pairs;
  std::vector<WrongWidth> wrong_widths;
  std::vector<WaiverUse> waived;
  std::vector<Finding> findings;
  std::vector<Finding> listed;  // Those that do not fail the run.

  // Whether the subject is held to a base or a record. With a record, only its cases can fail.
  bool gate = false;
  bool has_record = false;
  uint64_t recorded_cases = 0;  // As far as they were played.
  uint64_t recorded_steps = 0;
  bool unsorted = false;  // A gate has seen shifts that are not among its findings yet.
  std::string paste;      // Lines for the subject file that say that the findings were meant.

  // The sum, modulo 2^64, of a hash of each finished case and its index, so ranges add up.
  uint64_t digest = 0;
  double seconds = 0;
  double cpu_seconds = 0;
};

// 0, 1 or 2, as the command exits.
inline int ExitStatus(RunStatus status) {
  if (status == RunStatus::kViolated) return 2;
  return status == RunStatus::kClean ? 0 : 1;
}

}  // namespace gridcheck
