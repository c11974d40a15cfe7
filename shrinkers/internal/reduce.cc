#include "shrinkers/internal/reduce.h"

#include <algorithm>
#include <string>
#include <utility>

#include "model/base/text.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

void ReduceLastText(Case& failing, StillFails still_fails) {
  if (failing.steps.back().kind != OpKind::kPrint) return;
  std::u32string text = ToCodePoints(failing.steps.back().text);
  for (size_t cut = text.size() / 2; cut > 0;) {
    Case shorter = failing;
    shorter.steps.back().text = ToUtf8(text.substr(0, text.size() - cut));
    if (still_fails(shorter)) {
      failing = std::move(shorter);
      text.resize(text.size() - cut);
      cut = std::min(cut, text.size() / 2);
    } else {
      cut /= 2;
    }
  }
  if (text.size() < 2) return;
  Case parted = failing;
  parted.steps.back().text = ToUtf8(text.substr(0, text.size() - 1));
  parted.steps.push_back(Op::Print(ToUtf8(text.substr(text.size() - 1))));
  if (still_fails(parted)) failing = std::move(parted);
}

}  // namespace

Case Reduced(Case failing, StillFails still_fails) {
  for (auto span = std::ssize(failing.steps) - 1; span > 0; span /= 2) {
    for (ptrdiff_t at = 0; at + span < std::ssize(failing.steps);) {
      Case shorter = failing;
      shorter.steps.erase(shorter.steps.begin() + at, shorter.steps.begin() + at + span);
      if (still_fails(shorter)) {
        failing = std::move(shorter);
      } else {
        at += span;
      }
    }
  }
  ReduceLastText(failing, still_fails);
  return failing;
}

}  // namespace gridcheck
