#include "properties/internal/checks/footprint_cycle.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

// Direct colours get the round's number as their green and blue.
std::string WithNewColors(const std::string& sgr, int round) {
  std::vector<std::string> codes = absl::StrSplit(sgr, ';');
  for (size_t i = 0; i + 4 < codes.size(); ++i) {
    if (codes[i].size() != 2 || codes[i][1] != '8' || codes[i + 1] != "2") continue;
    codes[i + 3] = Cat(round / 256 % 256);
    codes[i + 4] = Cat(round % 256);
    i += 4;
  }
  return absl::StrJoin(codes, ";");
}

// A combining accent becomes three, which spell the round's number.
std::string WithNewClusters(const std::string& text, int round) {
  constexpr char32_t kFirstAccent = 0x300;
  constexpr int kAccents = 48;
  std::u32string renewed;
  for (const char32_t one : ToCodePoints(text)) {
    if (one < kFirstAccent || one >= kFirstAccent + kAccents) {
      renewed += one;
      continue;
    }
    for (const int digit : {1, kAccents, kAccents * kAccents}) {
      renewed += kFirstAccent + round / digit % kAccents;
    }
  }
  return ToUtf8(renewed);
}

}  // namespace

int CycleStartOf(const Case& test_case) {
  const std::vector<Op>& steps = test_case.steps;
  return static_cast<int>(steps.rend() -
                          std::ranges::find(steps.rbegin(), steps.rend(), OpKind::kCut, &Op::kind));
}

bool IsSentInCycle(const Op& op) {
  return !SpecOf(op.kind).Is(kQuery) && op.kind != OpKind::kPlace;
}

Op InRound(Op op, int round) {
  const bool opens_link = op.kind == OpKind::kLink && op.text.find(';') + 1 < op.text.size();
  if (opens_link || op.kind == OpKind::kTitle) op.text += absl::StrFormat("%05d", round);
  if (op.kind == OpKind::kSgr) op.text = WithNewColors(op.text, round);
  if (op.kind == OpKind::kPrint) op.text = WithNewClusters(op.text, round);
  return op;
}

}  // namespace gridcheck
