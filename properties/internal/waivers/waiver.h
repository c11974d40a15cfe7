// One known difference of a subject, which a campaign counts and looks past. See docs/formats.md.

#pragma once

#include <string>
#include <vector>

#include "gridcheck/case.h"
#include "properties/internal/waivers/condition.h"
#include "reports/internal/verdict.h"

namespace gridcheck {

struct Waiver {
  std::string name;
  std::string reason;
  double max_share = 0;               // Of a campaign's cases.
  std::vector<Condition> conditions;  // It applies at a step where any of them holds.
  std::vector<std::string> paths;     // What may differ, with all that lies below each.
  bool latent = false;                // The difference may show at a later step.
  // If it is no bug but meant: a hash of what the subject is to make of the pinned seed.
  std::string intended;
  std::string seed_path;  // Empty if the seed stands in the subject file.
  // From the pinned seed.
  std::string property;
  Case pinned;
  Oracle oracle = Oracle::kOther;  // Of that property.

  bool Names(Flaw flaw) const;
  bool NamesBreakdown() const { return Names(Flaw::kCrash) || Names(Flaw::kHang); }
};

// The names by which a waiver's `paths` can allow one difference. `style` stands for every field of
// a cell but its text and its width.
class Spellings {
 public:
  explicit Spellings(const Difference& difference);

  bool AreAllowedBy(const Waiver& waiver) const;
  const std::string& widest() const { return style_.empty() ? shape_ : style_; }

 private:
  std::string shape_;
  std::string path_;
  std::string style_;
};

}  // namespace gridcheck
