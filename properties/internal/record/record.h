// What a core did on a set of cases. See docs/formats.md.

#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gridcheck/case.h"
#include "model/grid/policy.h"
#include "properties/internal/record/classify.h"

namespace gridcheck {

inline constexpr size_t kMaxRecordBytes = size_t{16} << 20U;

// The core agreed with the model after every step but those with a departure. Each of those was
// then left out, so no later step builds on it.
struct Tape {
  std::string property;
  Case test_case;
  std::map<int, Departure> departures;  // By step; -1 is the fresh terminal.
  std::string bug;  // If the case is one of the core's bugs, shrunk: its seed, beside the record.

  static void Members(auto& self, auto& visit) {
    visit(self.property, self.test_case, self.departures, self.bug);
  }
  bool operator==(const Tape&) const = default;
};

struct Record {
  std::optional<Policy> policy;  // That the model followed. Version 1 does not say, nor
  std::optional<Scope> shows;    // what was compared.
  OpSet ops;
  std::vector<Tape> tapes;

  // What to compare of a core that shows `shown` now.
  Scope Compared(Scope shown) const;
  bool operator==(const Record&) const = default;
};

std::string TapeText(const Tape& tape);
std::string FormatRecord(const Record& record);
// Errors read `name:line: cause`.
absl::StatusOr<Record> ParseRecord(std::string_view text, std::string_view name);
absl::StatusOr<Record> ReadRecord(const std::string& path);

}  // namespace gridcheck
