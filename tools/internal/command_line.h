// Describes a subcommand without CLI11's header, which is slow to compile.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"

namespace gridcheck {

inline constexpr int kExitClean = 0;
inline constexpr int kExitNoVerdict = 1;
inline constexpr int kExitViolated = 2;

struct Flag {
  // A bool takes no value. A plain target's first value is shown as the default.
  using Target = std::variant<bool*, int*, uint64_t*, std::string*, std::optional<int>*,
                              std::optional<uint64_t>*, std::vector<std::string>*>;

  std::string name;  // "--cases", or "SEED" for a positional argument.
  Target target;
  std::string help;
  bool required = false;
  std::vector<std::string> choices;  // Empty for any value.
};

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Flag> flags;
  // Owns what the flags point to. Gives the exit status; an error is printed, and is status 1.
  std::function<absl::StatusOr<int>()> run;
};

}  // namespace gridcheck
