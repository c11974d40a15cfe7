// What has been seen of a subject, op by op, and the waivers that account for it.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "properties/internal/baseline/rule_search.h"
#include "properties/internal/baseline/symptoms.h"

namespace gridcheck {

// A waiver, before it has a name and a seed.
struct Draft {
  OpSet ops;
  Rule rule;
  Symptoms symptoms;
  bool latent = false;
  // The failures that it accounts for, as rows of the tables of the ops at which they showed.
  std::map<OpKind, RowSet> failures;
};

class Theory {
 public:
  explicit Theory(Scope scope) : scope_(scope), ops_(kOpKindCount) {}

  // More of the same would teach nothing.
  bool HasEnoughAgreements(OpKind kind) const;
  bool HasEnoughFailures(OpKind kind) const;

  void NoteAgreement(const Scene& scene);
  // `example` ends with the step at fault. Every later draft covers the failure.
  void NoteFailure(const Scene& scene, const Symptoms& symptoms, const Case& example);
  // The same for one that is reduced to the steps that it needs, so that raw bytes can be blamed.
  void NoteSurprise(const Scene& scene, const Symptoms& symptoms, const Case& example);

  // From now on, rules that rest on little evidence are widened.
  void Settle() { settled_ = true; }
  // The op's rules were thought to be done and still missed a case, so they get fewer literals.
  // A `fresh` case counts for more than a neighbour, which is made to be odd.
  void Doubt(OpKind kind, const Symptoms& symptoms, bool fresh);

  void Revise(OpKind kind);
  void ReviseAll();

  // Ops that share a rule share a draft. Those that are not latent come first.
  std::vector<Draft> Drafts() const;
  // Up to `most`, spread over the draft's ops, the shortest of each first.
  std::vector<Case> ExamplesOf(const Draft& draft, size_t most) const;

 private:
  struct Evidence {
    SceneTable table;
    absl::flat_hash_set<uint64_t> seen;
    RowSet agreed;
    int agreements = 0;
    std::map<std::string, RowSet> failed;    // By symptom.
    std::map<size_t, std::string> examples;  // By row; packed, as there are many.
    std::map<std::string, int> doubts;       // By symptom.
    std::map<std::string, std::vector<Rule>> rules;
  };

  Evidence& Of(OpKind kind) { return ops_[static_cast<size_t>(kind)]; }
  const Evidence& Of(OpKind kind) const { return ops_[static_cast<size_t>(kind)]; }

  SearchLimits LimitsFor(OpKind kind, const std::string& symptom) const;
  RowSet Unexplained(OpKind kind, const std::string& symptom) const;
  bool FindCause(OpKind kind, const std::string& symptom);
  std::vector<Rule> RulesFor(OpKind kind, const std::string& symptom) const;
  static Symptoms AllowedBy(OpKind kind, const std::string& symptom);
  RowSet LeftByRules(OpKind kind, const std::string& symptom) const;
  void AddLatentDrafts(std::vector<Draft>& drafts) const;

  Scope scope_;
  std::vector<Evidence> ops_;
  // The precedents that are taken to leave a wrong state that the subject does not show.
  std::vector<std::pair<Clue, std::string>> causes_;  // Each with the symptom that it has later.
  std::vector<Clue> raw_causes_;                      // Those of raw bytes,
  std::vector<Clue> raw_breakdowns_;  // and those of them that make the subject crash or hang.
  bool settled_ = false;
};

}  // namespace gridcheck
