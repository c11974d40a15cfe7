#include "properties/internal/triage/title.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/reference/reference.h"
#include "properties/internal/checks/footprint_cycle.h"
#include "properties/internal/triage/syntax.h"

namespace gridcheck {
namespace {

constexpr size_t kMostQuoted = 20;

// The ops whose names are no mnemonics.
constexpr std::pair<OpKind, std::string_view> kOpWords[] = {
    {OpKind::kResize, "a resize"},
    {OpKind::kSnapshot, "restoring a snapshot"},
    {OpKind::kCut, "ending a write"},
    {OpKind::kPlace, "a new place"},
    {OpKind::kScrollBack, "scrolling back"},
    {OpKind::kLink, "OSC 8"},
    {OpKind::kTitle, "setting the title"},
    {OpKind::kPushTitle, "pushing the title"},
    {OpKind::kPopTitle, "popping the title"},
    {OpKind::kOtherKeys, "setting modifyOtherKeys"},
    {OpKind::kKittyPush, "CSI > u"},
    {OpKind::kKittyPop, "CSI < u"},
    {OpKind::kKittySet, "CSI = u"},
    {OpKind::kReportSize, "CSI 18 t"},
};

std::string PrintInWords(const Op& op) {
  const std::u32string text = ToCodePoints(op.text);
  const auto has = [&](int width) { return std::ranges::count(text, width, WidthOf) > 0; };
  if (has(0)) return "printing a combining mark";
  return has(2) ? "printing a wide character" : "printing";
}

std::string OpInWords(const Op& step) {
  const Op op = Spelled(step);
  if (op.kind == OpKind::kBytes || op.kind == OpKind::kUnknown) {
    return Cat(op.kind == OpKind::kBytes ? "the input " : "the unknown sequence ",
               Quote(op.text.substr(0, kMostQuoted)), op.text.size() > kMostQuoted ? "..." : "");
  }
  const OpSpec& spec = SpecOf(op.kind);
  const auto* known = std::ranges::find(kOpWords, op.kind, [](auto& row) { return row.first; });
  if (known != std::end(kOpWords)) return std::string(known->second);
  if (op.kind == OpKind::kPrint) return PrintInWords(op);
  if (op.kind == OpKind::kSgr) return Cat("SGR ", op.text.empty() ? "0" : op.text.substr(0, 24));
  if (op.kind == OpKind::kDecrqss) return Cat("DECRQSS ", Quote(op.text.substr(0, 8)));
  if (spec.TakesOnly(ArgType::kMode))
    return Cat(op.kind == OpKind::kDecset ? "setting" : "resetting", " mode ", op.args[0]);
  std::string name = absl::AsciiStrToUpper(std::string(spec.name));
  if (name[0] == 'G' && absl::ascii_isdigit(name[1])) return "designating " + name.substr(0, 2);
  if (spec.TakesOnly(ArgType::kSelector) && spec.Is(kEdits))
    return Cat(name, " ", std::max<Arg>(op.args[0], 0));
  if (!spec.TakesOnly(ArgType::kSwitch)) return name;
  const bool mnemonic = name.starts_with("DEC") || name.size() == 3;
  return Cat(op.args[0] != 0 ? "setting " : "resetting ",
             mnemonic ? name : Cat("mode ", spec.prefix.substr(spec.prefix.find('?') + 1)));
}

// A shrunk step has such an argument only if the failure needs it.
std::string ArgumentInWords(const Op& op, Size size) {
  const std::span<const ArgType> types = SpecOf(op.kind).args;
  if (Spelled(op) != op && op.text.size() <= kMostQuoted)
    return Cat(" when spelt ", Quote(op.text));
  if (IsAbsurd(op)) return " with a huge parameter";
  if (SpecOf(op.kind).Is(kUnsent)) return "";
  for (size_t i = 0; i < types.size(); ++i) {
    const int extent = ExtentOf(types[i], size);
    if (extent > 0 && op.args[i] == 0) return " with a parameter of 0";
    if (extent > 0 && op.args[i] > extent) return " with a parameter beyond the screen";
  }
  return "";
}

std::string ThingInWords(const Difference& difference) {
  const std::string label =
      absl::StrReplaceAll(ForAbseil(difference.Label()), {{"protected", "protection"},
                                                          {"cursor_visible", "cursor's visibility"},
                                                          {"private_modes", "set of modes"},
                                                          {"charsets", "character sets"},
                                                          {"_", " "}});
  const bool text = difference.field == Field::kText;
  const auto of_rows = [&](std::string_view where) {
    if (difference.row < 0) return Cat("the number of rows", where);
    if (difference.field == Field::kSoftWrap) return Cat("a soft-wrap mark", where);
    return text ? Cat("the text", where) : Cat("a cell's ", label, where);
  };
  switch (difference.area) {
    case Area::kScreen:
      return of_rows("");
    case Area::kHistory:
      return of_rows(" in the history");
    case Area::kHiddenScreen:
      return difference.row < 0 ? "the other screen" : of_rows(" on the other screen");
    case Area::kCursor:
      return difference.field == Field::kCursor
                 ? Cat("the cursor's ", label == "col" ? "column" : label)
                 : Cat("the ", label);
    case Area::kPen:
      return Cat("the pen's ", label);
    case Area::kSaved:
    case Area::kSavedPen:
      return "the saved cursor";
    case Area::kMargins:
      return label.empty() ? "the margins" : Cat("the ", label, " margin");
    case Area::kSize:
      return "the size";
    case Area::kModes:
    case Area::kTerminal:
      break;
  }
  const bool answer =
      difference.field == Field::kReplies || difference.field == Field::kCursorReport;
  return answer ? "the answer" : Cat("the ", label.empty() ? "state" : label);
}

std::string MisplacingInWords(const Difference& difference) {
  constexpr std::pair<std::string_view, const char*> kEffects[] = {
      {"drifts", "takes $ off its text"},
      {"dangles", "leaves $ where its text is gone"},
      {"lost", "drops $ whose text is still there"},
      {"order", "changes the order of two places"},
      {"outside", "leaves $ outside the terminal"},
      {"stuck", "leaves $ behind, though it was at the bottom"},
      {"", "gets $ wrong"}};
  const auto* effect = std::ranges::find_if(
      kEffects, [&](const auto& row) { return difference.part.starts_with(row.first); });
  return absl::StrReplaceAll(effect->second,
                             {{"$", difference.flaw == Flaw::kPlace ? "a place" : "the viewport"}});
}

std::string CycleInWords(const Case& test_case) {
  constexpr size_t kMostNamed = 3;
  std::vector<std::string> ops;
  for (const Op& op : std::span(test_case.steps).subspan(CycleStartOf(test_case))) {
    if (std::ranges::count(ops, OpInWords(op)) == 0) ops.push_back(OpInWords(op));
  }
  return ops.size() > kMostNamed ? "a cycle of ops" : absl::StrJoin(ops, " and ");
}

std::string EffectInWords(const Difference& difference, bool loses_text) {
  if (difference.IsBreakdown())
    return difference.flaw == Flaw::kHang ? "hangs the terminal" : "crashes the terminal";
  if (difference.flaw == Flaw::kInvariant) {
    if (difference.field == Field::kWidth) return "leaves half of a wide character";
    if (difference.area == Area::kCursor) return "puts the cursor off the screen";
    return Cat("leaves ", ThingInWords(difference), " in an impossible state");
  }
  if (difference.flaw == Flaw::kRedrawn || difference.flaw == Flaw::kRedrawnLater) {
    return Cat("leaves ", ThingInWords(difference), " stale",
               difference.flaw == Flaw::kRedrawn ? "" : " after several steps");
  }
  if (difference.flaw == Flaw::kPlace || difference.flaw == Flaw::kViewport) {
    return MisplacingInWords(difference);
  }
  if (difference.flaw == Flaw::kExpectation) return "fails an `expect` line";
  if (difference.flaw == Flaw::kLostText || loses_text) return "loses text";
  return Cat("gets ", ThingInWords(difference), " wrong");
}

// What is unusual about the model's state. In a shrunk case, that is what the failure needs.
std::string SettingInWords(const Reference& model, const Op& op, const Difference& difference) {
  // On the smallest grid, any text at all leaves a wrap pending.
  const bool of_position = difference.field == Field::kCursor ||
                           difference.field == Field::kReplies ||
                           difference.field == Field::kCursorReport;
  const State& state = model.state();
  const Registers fresh = FreshRegisters(state.size);
  const Margins& margins = state.margins;
  const int row = state.cursor.at.row;
  const bool outside = row < margins.top || row > margins.bottom;
  const bool restores = op.kind == OpKind::kDecrc || op.kind == OpKind::kScorc;
  const bool on_wide = state.screen[row].cells[state.cursor.at.col].width != 1;
  const std::pair<bool, std::string_view> settings[] = {
      {model.InsideSequence(), "after an unfinished sequence"},
      {model.InsideCharacter(), "after an unfinished character"},
      {restores && !state.saved[state.modes.alternate_screen ? 1 : 0], "with nothing saved"},
      {on_wide && !state.cursor.pending_wrap && op.kind == OpKind::kPrint, "over a wide character"},
      {on_wide && SpecOf(op.kind).Is(kEdits) && difference.flaw == Flaw::kWrongValue,
       "on a wide character"},
      {state.cursor.origin_mode, "under DECOM"},
      {margins.left > 0 || margins.right < fresh.margins.right, "with left and right margins"},
      {margins.top > 0 || margins.bottom < fresh.margins.bottom,
       outside ? "outside the top and bottom margins" : "with top and bottom margins"},
      {op.kind == OpKind::kPrint && state.cursor.charsets != Charsets(),
       "in another character set"},
      {state.modes.insert, "in insert mode"},
      {!state.modes.autowrap, "without autowrap"},
      {state.modes.reverse_wrap, "under reverse wrap"},
      {state.modes.graphemes, "under mode 2027"},
      {state.modes.newline, "under LNM"},
      {state.modes.alternate_screen, "on the alternate screen"},
      {state.cursor.pending_wrap && !on_wide && (of_position || SpecOf(op.kind).Is(kEdits)),
       "while a wrap is pending"},
  };
  std::vector<std::string> met;
  for (const auto& [holds, words] : settings) {
    if (holds && met.size() < 2) met.emplace_back(words);
  }
  return met.empty() ? "" : " " + absl::StrJoin(met, " and ");
}

std::string FaultInWords(const Finding& finding, const Cause& cause, const Difference& difference,
                         const Policy& policy) {
  const int step = cause.step;
  if (cause.misreading != Misreading::kNone) {
    const Op& op = finding.seed.test_case.steps.at(step);
    return Cat(
        "the parser ",
        cause.misreading == Misreading::kPrintsIt ? "prints part of " : "swallows what follows ",
        SyntaxOf(op), ", such as ", OpInWords(op));
  }
  std::string effect =
      EffectInWords(difference, finding.diagnosis.loses_text && step == finding.witness.step);
  if (!finding.witness.in_first_twin) {
    if (finding.oracle == Oracle::kOneWrite) return Cat("cutting the bytes into writes ", effect);
    if (finding.oracle == Oracle::kNeverRestored) return Cat("restoring a snapshot ", effect);
  }
  if (finding.oracle == Oracle::kSteadyMemory) {
    return Cat(CycleInWords(finding.seed.test_case), ", again and again, ",
               finding.witness.IsBreakdown() ? effect : "keeps growing the memory");
  }
  if (finding.oracle == Oracle::kOther)
    return Cat("the ", finding.seed.property, " property: the core ", effect);
  if (step < 0) return Cat("starting a terminal ", effect);
  const Case& test_case = finding.seed.test_case;
  Reference model;
  model.Reset(test_case.config, policy);
  for (int i = 0; i < step; ++i) model.Apply(test_case.steps[i]);
  const Op& op = test_case.steps.at(step);
  const std::string setting =
      ArgumentInWords(op, model.state().size) + SettingInWords(model, op, difference);
  const auto scrolled = model.rows_scrolled_off();
  model.Apply(op);
  if (op.kind == OpKind::kPrint && difference.IsStyle() && model.rows_scrolled_off() != scrolled)
    effect += " when it scrolls";
  if (difference.field == Field::kPendingWrap && difference.area == Area::kCursor &&
      op.kind != OpKind::kPrint)
    effect = model.state().cursor.pending_wrap ? "loses the pending wrap" : "leaves a wrap pending";
  return Cat(OpInWords(op), " ", effect, setting);
}

}  // namespace

const Difference& WorstDifference(const Witness& witness) {
  const auto broken = std::ranges::find(witness.differences, Flaw::kInvariant, &Difference::flaw);
  return broken != witness.differences.end() ? *broken : witness.differences.front();
}

std::string TitleOf(const Finding& finding, const Cause& cause, const Difference& difference,
                    const Policy& policy) {
  std::string title = FaultInWords(finding, cause, difference, policy);
  if (cause.hidden && finding.witness.IsBreakdown()) {
    title += Cat(", so that ", OpInWords(finding.seed.test_case.steps.at(finding.witness.step)),
                 " crashes the terminal");
  }
  if (!finding.seed.earlier.empty()) title += ", after earlier cases";
  title[0] = absl::ascii_toupper(title[0]);
  return Printable(title);
}

}  // namespace gridcheck
