// A property turns a case into a verdict. A new one is a file here and a row in property.cc.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "model/base/rng.h"
#include "model/grid/policy.h"
#include "model/reference/situations.h"
#include "properties/internal/bookkeeping/pairs.h"
#include "properties/internal/generators/generator.h"
#include "properties/internal/subject/subject.h"
#include "properties/internal/waivers/waiver.h"
#include "reports/internal/verdict.h"
#include "reports/internal/wrong_width.h"

namespace gridcheck {

// What a property works with. The subjects outlive it.
struct Pairing {
  Subject* subject = nullptr;
  Policy policy;
  Scope within = Scope::All();  // Nothing else is compared, whatever the subject shows.
  // If set, only the differences from the model that it accepts count.
  std::function<bool(const Difference&)> counts;

  Scope scope() const { return subject->info().scope & within; }
};

// What judging a case yields beside the verdict.
struct Evidence {
  Situations situations;
  int ops_judged = 0;
  Trace* trace = nullptr;  // Filled in, if set.
  int settled = 0;         // Given: this many first steps are known to hold, and need no comparing.
  Pairs* unreached = nullptr;  // If set, the pairs that the case reaches are struck off it.
  Redraws redraws;
};

class Property {
 public:
  virtual ~Property() = default;

  // What it compares.
  virtual Scope scope() const = 0;
  // An error means that the harness or an adapter broke.
  virtual absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) = 0;
  // All the wrong widths in a case that failed, if the property is about those.
  virtual absl::StatusOr<std::vector<WrongWidth>> Survey(const Case& /*test_case*/) {
    return std::vector<WrongWidth>();
  }
};

struct PropertySpec {
  std::string_view name;
  // Fails with FailedPrecondition, saying why, if the subject cannot take the property.
  absl::StatusOr<std::unique_ptr<Property>> (*make)(const Pairing& pairing);
  Oracle oracle = Oracle::kOther;
  Recipe recipe;
  // The default length of a campaign, which is what the smoke tests run.
  uint64_t smoke_cases = 10'000;
  // Of the cases of a gate that takes turns among all properties, in parts of about 100.
  int gate_share = 1;
  // Whether it compares after every step, so that a witness's step is the one at fault.
  bool blames_step = false;
  bool takes_recordings = false;  // `gridcheck check` holds recordings to it.
  bool counts_pairs = false;      // A campaign says which pairs of op and circumstance it missed.
  // A case takes long to judge, so a gate gives it a tenth of its share and shrinking tries few.
  bool slow = false;
  // What a full campaign on a subject with every ability has to reach.
  std::vector<Situation> situations;
};

std::span<const PropertySpec> AllProperties();
absl::StatusOr<const PropertySpec*> FindProperty(std::string_view name);

PropertySpec GridProperty();
PropertySpec ChunksProperty();
PropertySpec ReflowProperty();
PropertySpec WidthsProperty();
PropertySpec SnapshotProperty();
PropertySpec RevealProperty();
PropertySpec LogProperty();
PropertySpec TranscriptProperty();
PropertySpec EnginesProperty();
PropertySpec EmbeddingProperty();
PropertySpec DamageProperty();
PropertySpec PlacesProperty();
PropertySpec FootprintProperty();

// For the properties' own use.
Verdict VerdictOf(const Breakdown& breakdown);
// Plays `script` until `judge_read` gives a violation or the subject breaks down, which is one too.
absl::StatusOr<Verdict> Play(Subject& subject, const Script& script,
                             absl::FunctionRef<std::optional<Witness>(int, Reading&)> judge_read);
absl::Status Unfit(const Pairing& pairing, std::string_view property, std::string_view lack);

}  // namespace gridcheck
