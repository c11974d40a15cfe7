// Passing an error up, in the manner of Abseil's own code.
#pragma once

#include <utility>

#include "absl/status/statusor.h"

#define RETURN_IF_ERROR(...) \
  if (absl::Status error_ = (__VA_ARGS__); !error_.ok()) return error_

// Declares `variable` with the value of a StatusOr, or returns its error.
#define ASSIGN_OR_RETURN(variable, ...) GRIDCHECK_ASSIGN_AT(__LINE__, variable, __VA_ARGS__)
#define GRIDCHECK_ASSIGN_AT(line, ...) GRIDCHECK_ASSIGN_WITH(line, __VA_ARGS__)
#define GRIDCHECK_ASSIGN_WITH(line, variable, ...)        \
  auto result_##line = (__VA_ARGS__);                     \
  if (!result_##line.ok()) return result_##line.status(); \
  variable = *std::move(result_##line) /* NOLINT(bugprone-macro-parentheses) */
