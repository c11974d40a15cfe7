// Who agrees with whom on one case, and what that makes of a finding.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/state/diff.h"

namespace gridcheck {

// What one subject made of the case.
struct Testimony {
  std::string subject;
  std::string version;
  bool ours = false;      // The model and the core are no witnesses against another terminal.
  std::string family;     // Nor are those of its own family, if it has one, for or against it.
  std::string excuse;     // Why it has no result, if it has none.
  std::string breakdown;  // How it crashed or hung, if it did.
  Scope scope;
  State state;
};

// Subjects with one result.
struct Camp {
  std::vector<size_t> members;  // Indices of testimonies. The first shows the most.
  std::string result;           // How it differs from the model, in words.
};

enum class Standing : uint8_t {
  kNoFinding,  // No subject is in question, or it agrees with the model.
  kCrash,
  kInvariant,
  kLoneFault,  // No other terminal does the same, and most of them do as the model.
  kContested,
  kUnsettled,  // Fewer than two other terminals can tell.
};

inline constexpr std::pair<Standing, std::string_view> kStandingNames[] = {
    {Standing::kNoFinding, "no finding"},       {Standing::kCrash, "crash"},
    {Standing::kInvariant, "broken invariant"}, {Standing::kLoneFault, "lone fault"},
    {Standing::kContested, "contested"},        {Standing::kUnsettled, "unsettled"}};

struct CaseComparison {
  std::vector<Testimony> testimonies;  // The model's is first.
  Scope focus;                         // What was compared.
  std::vector<Camp> camps;             // The model's is first.
  std::vector<size_t> silent;          // Those in no camp; each has an excuse.
  std::string accused;
  Standing standing = Standing::kNoFinding;
  std::string reason;  // For the standing, as a sentence.

  std::string NamesIn(const Camp& camp) const;
};

// If `accused` names a subject that differs from `expected`, only the part of the state where it
// first does so is compared, so that the others' unrelated differences do not split them.
CaseComparison SortIntoCamps(std::vector<Testimony> testimonies, const std::string& accused,
                             const State& expected);

}  // namespace gridcheck
