// How far a case is from what real programs send.

#pragma once

#include <optional>
#include <vector>

#include "model/ops/op_table.h"

namespace gridcheck {

enum Oddity : uint8_t {
  kWideText = 1U << 0U,  // Programs do send these two, but a case is plainer without them.
  kMarkedText = 1U << 1U,
  kUnusual = 1U << 2U,  // Well formed, but in no recording of a real program.
  kOneColumn = 1U << 3U,
  kAbsurd = 1U << 4U,
  kMalformed = 1U << 5U,
  kFarFetched = kOneColumn | kAbsurd | kMalformed,
};

unsigned OdditiesOf(const Op& op);
unsigned OdditiesOf(const Case& test_case);

// 0 if real programs send all of the case, 2 if it is far-fetched, and otherwise 1.
int RemotenessOf(const Case& test_case);

// Orders the seeds of one bug: the same, but with a first rank for what nearly all programs send.
int RarityOf(const Case& test_case);

// Cases that are like a short one but for one oddity.
std::vector<Case> PlainerForms(const Case& test_case);

// With a CR before its last step, if that is an edit made while a wrap is pending.
std::optional<Case> WithNoWrapPending(const Case& test_case);

}  // namespace gridcheck
