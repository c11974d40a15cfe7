#include "properties/internal/baseline/symptoms.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

constexpr const char* kStyleSymptom = "style";
constexpr const char* kWrapSymptom = "wrap";

std::string SymptomOf(Difference difference) {
  if (difference.IsBreakdown())
    return difference.flaw == Flaw::kHang ? kHangSymptom : kCrashSymptom;
  const Area area = difference.area;
  if (area == Area::kScreen || area == Area::kHistory || area == Area::kHiddenScreen ||
      area == Area::kSize) {
    if (difference.flaw != Flaw::kWrongValue) return kTextSymptom;
    if (difference.IsStyle()) return kStyleSymptom;
    return difference.field == Field::kSoftWrap ? kWrapSymptom : kTextSymptom;
  }
  difference.flaw = Flaw::kWrongValue;
  const std::string shape = difference.Shape();
  return shape.substr(0, shape.find_first_of(".["));
}

}  // namespace

Symptoms SymptomsOf(const Witness& witness) {
  Symptoms symptoms;
  for (const Difference& difference : witness.differences) symptoms.insert(SymptomOf(difference));
  if (symptoms.contains(kTextSymptom)) std::erase_if(symptoms, GoesWithText);
  return symptoms;
}

bool GoesWithText(const std::string& symptom) {
  return symptom == kStyleSymptom || symptom == kWrapSymptom;
}

bool IsBreakdown(const std::string& symptom) {
  return symptom == kCrashSymptom || symptom == kHangSymptom;
}

Symptoms SymptomsIn(Scope scope) {
  Symptoms symptoms = {kTextSymptom, kCursorSymptom};
  const auto add_if = [&](Scope fields, Area area) {
    if ((scope & fields) != Scope()) symptoms.emplace(NameIn(kAreaNames, area));
  };
  add_if({Field::kPen}, Area::kPen);
  add_if({Field::kMargins}, Area::kMargins);
  add_if({Field::kSavedCursor}, Area::kSaved);
  add_if({Field::kSavedCursor}, Area::kSavedPen);
  add_if(FieldsOf<Modes>(), Area::kModes);
  const Scope others = FieldsOf<Registers>().Without({Field::kMargins, Field::kSavedCursor});
  for (const std::string_view name : NamesOf(scope & others)) symptoms.emplace(name);
  return symptoms;
}

std::vector<std::string> PathsOf(const Symptoms& symptoms, Scope scope) {
  std::vector<std::string> screens = {"screen"};
  if (scope.Has(Field::kHistory)) screens.emplace_back("history");
  if (scope.Has(Field::kHiddenScreen)) screens.emplace_back("hidden_screen");
  std::vector<std::string> paths;
  const bool text = symptoms.contains(kTextSymptom);
  if (text) paths = screens;
  for (const std::string& symptom : symptoms) {
    if (symptom == kTextSymptom || (text && GoesWithText(symptom))) continue;
    if (GoesWithText(symptom)) {
      for (const std::string& screen : screens) {
        paths.push_back(screen + (symptom == kWrapSymptom ? "[].wrap" : "[][].style"));
      }
      continue;
    }
    paths.push_back(symptom);
    const bool has_bounds = symptom == kCursorSymptom || symptom == "margins" || symptom == "saved";
    if (has_bounds && !text) paths.push_back("invariant." + symptom);
  }
  if (text) paths.emplace_back("invariant");
  return paths;
}

std::string InWords(const Symptoms& symptoms) {
  constexpr size_t kMostNamed = 3;
  if (symptoms.size() > kMostNamed) return "much of the state";
  std::string words;
  for (size_t left = symptoms.size(); const std::string& symptom : symptoms) {
    std::string noun = absl::StrReplaceAll(symptom, {{"_", " "}});
    if (symptom == kWrapSymptom) noun = "soft-wrap marks";
    if (symptom == kStyleSymptom) noun = "style of cells";
    if (symptom == "saved") noun = "saved cursor";
    --left;
    words += Cat("the ", noun, left > 1 ? ", " : left == 1 ? " and " : "");
  }
  return words;
}

}  // namespace gridcheck
