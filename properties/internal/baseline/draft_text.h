// A draft as a waiver, and as the lines of a subject file.

#pragma once

#include <string>

#include "properties/internal/baseline/theory.h"
#include "properties/internal/waivers/waiver.h"

namespace gridcheck {

// What follows `when`.
std::string WhenText(const Draft& draft);

// With a name that may not be unique, and with no share and no seed.
Waiver WaiverOf(const Draft& draft, Scope scope);

// What the subject does, and how that shows in the pinned seed.
std::string ReasonOf(const Draft& draft, const Difference& pinned);

// `waiver` is the draft's, completed. The text starts with a blank line.
std::string WaiverLines(const Draft& draft, const Waiver& waiver);

// The line, and as many more with the same start as it takes to stay within 100 columns.
std::string WrappedLines(const std::string& start, const std::string& words);

}  // namespace gridcheck
