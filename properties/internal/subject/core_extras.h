// What only our own core can be asked, and the faults planted in it.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "properties/internal/subject/subject.h"

namespace gridcheck {

using ScreenText = std::vector<std::string>;  // A string for each row.

class CoreExtras {
 public:
  virtual ~CoreExtras() = default;

  // Builds of the core that must agree, such as one for each SIMD target. The plain one is last.
  virtual std::vector<std::string> Engines() const = 0;
  virtual std::unique_ptr<Subject> OnEngine(std::string_view engine) const = 0;

  // Plays the script, checking what the core's interface promises beyond its state.
  virtual absl::StatusOr<std::optional<Witness>> Audit(const Script& script) = 0;

  // The text log of the script's writes and resizes, on a terminal with the script's history.
  virtual absl::StatusOr<std::string> Log(const Script& script) = 0;
  // The same from a log that holds its rows back as long as it can.
  virtual absl::StatusOr<std::string> HeldLog(const Script& script) = 0;
  // What a log of these snapshots writes after each of them, and lastly at its end.
  virtual absl::StatusOr<std::vector<std::string>> SnapshotLog(
      std::span<const ScreenText> screens) = 0;
};

}  // namespace gridcheck
