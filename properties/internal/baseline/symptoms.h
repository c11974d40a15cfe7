// The kinds of thing that can differ, in the sizes in which a learned waiver allows them.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/state/verdict.h"

namespace gridcheck {

// "text", "style" and "wrap" for rows of any screen; "crash"; "hang"; or else where a path starts.
using Symptoms = std::set<std::string>;

inline constexpr const char* kTextSymptom = "text";
inline constexpr const char* kCursorSymptom = "cursor";
inline constexpr const char* kCrashSymptom = "crash";
inline constexpr const char* kHangSymptom = "hang";

// Styles and wrap marks go where the text goes, so with the text they are no symptoms of their own.
Symptoms SymptomsOf(const Witness& witness);
bool GoesWithText(const std::string& symptom);
bool IsBreakdown(const std::string& symptom);

// All that a subject can show, which is no crash and no hang.
Symptoms SymptomsIn(Scope scope);

std::vector<std::string> PathsOf(const Symptoms& symptoms, Scope scope);

// Such as "the text and the cursor".
std::string InWords(const Symptoms& symptoms);

}  // namespace gridcheck
