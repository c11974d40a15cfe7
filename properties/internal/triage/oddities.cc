#include "properties/internal/triage/oddities.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "model/base/text.h"
#include "model/base/unicode.h"
#include "model/ops/decoder.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/triage/syntax.h"
#include "properties/internal/waivers/sgr_codes.h"

namespace gridcheck {
namespace {

unsigned OdditiesOfText(const std::string& utf8) {
  constexpr int kMostUsualMarks = 3;
  unsigned found = 0;
  int marks = 0;  // Since the last base.
  bool first = true;
  for (const char32_t code_point : ToCodePoints(utf8)) {
    const int width = WidthOf(code_point);
    marks = width == 0 ? marks + 1 : 0;
    if (width != 1) found |= width == 2 ? kWideText : kMarkedText;
    if (std::exchange(first, false) && width == 0) found |= kUnusual;
    if (marks > kMostUsualMarks) found |= kUnusual;
    if (marks >= kMaxClusterLength) found |= kAbsurd;
    if (code_point == U'\uFFFD') found |= kMalformed;
  }
  return found;
}

bool HasUnusualArguments(const Op& op) {
  if (op.kind == OpKind::kSgr) {
    const auto has = [&](int code) { return HasSgrCode(op, code); };
    return absl::StrContains(op.text, ':') ||
           std::ranges::any_of(std::array{6, 20, 21, 53, 55, 58, 59}, has);
  }
  if (SpecOf(op.kind).TakesOnly(ArgType::kMode)) {
    constexpr std::array kRecorded = {1, 12, 25, 1000, 1002, 1003, 1004, 1005, 1006, 2004};
    return std::ranges::count(kRecorded, op.args[0]) == 0;
  }
  if (op.kind == OpKind::kDecstbm && op.args[1] > 0 && std::max<Arg>(op.args[0], 1) >= op.args[1])
    return true;
  const std::span<const ArgType> types = SpecOf(op.kind).args;
  return !types.empty() && ExtentOf(types[0], {}) > 0 && std::ranges::count(op.args, 0) > 0;
}

bool HasSurplusParameters(const Op& bytes) {
  const Op op = Spelled(bytes);
  const OpSpec& spec = SpecOf(op.kind);
  const auto most = std::max(std::ssize(spec.args) - 1, std::ranges::count(WireBytes(op), ';'));
  return !spec.has_text && std::ranges::count(bytes.text, ';') > most;
}

// Raw bytes are as odd as the ops that they spell, unless they break a sequence or a character.
unsigned OdditiesOfBytes(const std::string& bytes) {
  Decoder decoder;
  std::vector<Op> ops;
  decoder.Feed(bytes, ops);
  unsigned found = 0;
  for (const Op& op : ops) found |= OdditiesOf(op);
  Decoder watched;
  bool broken = decoder.InsideSequence() || absl::StrContains(bytes, '\x7f');
  for (size_t at = 0; at < bytes.size() && !broken; ++at) {
    const bool ends_string = bytes[at] == '\a' || bytes.compare(at, 2, "\x1b\\") == 0;
    broken = watched.InsideSequence() && absl::ascii_iscntrl(bytes[at]) && !ends_string;
    ops.clear();
    watched.Feed({&bytes[at], 1}, ops);
  }
  return found | (broken || !IsValidUtf8(bytes) ? unsigned{kMalformed} : 0U);
}

// Narrow text of the same width, a line feed, and the ops of the same rule.
std::vector<Op> StandInsFor(const Op& op) {
  std::string narrow;
  for (const char32_t one : ToCodePoints(op.kind == OpKind::kPrint ? op.text : "a"))
    narrow.append(WidthOf(one), 'a');
  std::vector<Op> others = {Op::Print(narrow.empty() ? "a" : narrow), Op::Of(OpKind::kLf)};
  for (const OpSpec& spec : AllOps()) {
    if (spec.rule == SpecOf(op.kind).rule && spec.args.size() == SpecOf(op.kind).args.size())
      others.push_back({spec.kind, op.args, op.text});
  }
  return others;
}

}  // namespace

unsigned OdditiesOf(const Op& op) {
  constexpr size_t kLongestString = 2048;
  constexpr int kMostParameters = 16;
  if (op.kind == OpKind::kPrint) return OdditiesOfText(op.text);
  if (op.kind == OpKind::kBytes)
    return OdditiesOfBytes(op.text) | (HasSurplusParameters(op) ? unsigned{kAbsurd} : 0U);
  const OpSpec& spec = SpecOf(op.kind);
  unsigned found = spec.Is(kUsual) && !HasUnusualArguments(op) ? 0U : unsigned{kUnusual};
  if (op.kind == OpKind::kResize && SizeOf(op).cols == 1) found |= kOneColumn;
  if (IsAbsurd(op) || op.text.size() > kLongestString ||
      std::ranges::count(op.text, ';') > kMostParameters ||
      (spec.TakesOnly(ArgType::kSelector) && op.args[0] > spec.max_selector)) {
    found |= kAbsurd;
  }
  // DEL and the C1 controls.
  const bool stray = op.kind == OpKind::kUnknown && static_cast<uint8_t>(op.text[0]) >= 0x7F;
  return found | (stray || IsMalformedSgr(op) ? unsigned{kMalformed} : 0U);
}

unsigned OdditiesOf(const Case& test_case) {
  unsigned found = test_case.config.size.cols == 1 ? unsigned{kOneColumn} : 0U;
  const bool raw = KindsOf(test_case.steps).Has(OpKind::kBytes);
  std::string bytes;
  for (const Op& op : test_case.steps) {
    if (raw) AppendBytes(op, bytes);
    if (op.kind != OpKind::kBytes || HasSurplusParameters(op)) found |= OdditiesOf(op);
  }
  return found | OdditiesOfBytes(bytes);
}

int RemotenessOf(const Case& test_case) {
  const unsigned oddities = OdditiesOf(test_case);
  if ((oddities & kFarFetched) != 0) return 2;
  return (oddities & kUnusual) != 0 ? 1 : 0;
}

int RarityOf(const Case& test_case) {
  using enum OpKind;
  constexpr OpSet kCommonest = {kPrint, kCr, kLf, kSgr, kCup, kEl};
  return 2 * RemotenessOf(test_case) + (kCommonest.HasAll(KindsOf(test_case.steps)) ? 0 : 1);
}

std::vector<Case> PlainerForms(const Case& test_case) {
  constexpr size_t kMostSteps = 12;
  std::vector<Case> forms;
  if (test_case.steps.size() > kMostSteps) return forms;
  for (int lengthened = 0; test_case.config.size.cols == 1 && lengthened < 3; ++lengthened) {
    Case& wider = forms.emplace_back(test_case);
    wider.config.size.cols = 2;
    for (Op& op : wider.steps) {
      if (op.kind == OpKind::kPrint && lengthened > 0)
        op.text.insert(0, lengthened == 1 ? "a" : op.text);
    }
  }
  for (size_t step = 0; step < test_case.steps.size(); ++step) {
    const Op& op = test_case.steps[step];
    if (OdditiesOf(op) == 0) continue;
    for (const Op& other : StandInsFor(op)) {
      if (OdditiesOf(other) == 0) forms.emplace_back(test_case).steps[step] = other;
    }
  }
  return forms;
}

std::optional<Case> WithNoWrapPending(const Case& test_case) {
  const std::vector<Op>& steps = test_case.steps;
  if (steps.size() < 2 || !SpecOf(steps.back().kind).Is(kEdits)) return std::nullopt;
  Case form = {test_case.config, {steps.begin(), steps.end() - 1}};
  if (!EndState(form, Policy()).cursor.pending_wrap) return std::nullopt;
  form.steps.insert(form.steps.end(), {Op::Of(OpKind::kCr), steps.back()});
  return form;
}

}  // namespace gridcheck
