// An op as a line of a seed file, and back.

#include <algorithm>
#include <limits>

#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "model/ops/decoder.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

constexpr std::array<std::pair<std::string_view, OpKind>, 12> kOpAliases = {{
    {"text", OpKind::kPrint},
    {"tab", OpKind::kHt},
    {"vt", OpKind::kLf},
    {"ff", OpKind::kLf},
    {"hvp", OpKind::kCup},
    {"ls0", OpKind::kSi},
    {"ls1", OpKind::kSo},
    {"decvssm", OpKind::kDeclrmm},
    {"osc8", OpKind::kLink},
    {"raw", OpKind::kBytes},
    {"sm", OpKind::kDecset},
    {"rm", OpKind::kDecrst},
}};

absl::StatusOr<OpKind> KindNamed(const Word& word) {
  const std::string name = Keyword(word);
  for (const auto& [alias, kind] : kOpAliases) {
    if (alias == name) return kind;
  }
  if (absl::StatusOr<OpKind> kind = OpNamed(word); kind.ok()) return kind;
  // The other words that start a line are candidates too, since a slip in one ends up here.
  std::vector<std::string_view> names = OpNames();
  names.insert(names.end(), {"expect", "size", "property", "history", "subject"});
  return UnknownWord("op", word, names);
}

// Extended ops count as unknown, so that a seed stays valid when the model learns a sequence.
bool LeavesNoTrace(std::string_view bytes) {
  Decoder decoder(KindsThat(kExtended));
  std::vector<Op> ops;
  decoder.Feed(bytes, ops);
  return !ops.empty() && !decoder.InsideSequence() && !decoder.InsideCharacter() &&
         std::ranges::all_of(ops, [](const Op& op) { return SpecOf(op.kind).Is(kBesideGrid); });
}

absl::StatusOr<Op> ParseSgr(Words words) {
  std::string parameters;
  const char* separator = "";
  for (const Word& field : SplitFields(words)) {
    if (field.text != "-" && field.text.find_first_not_of("0123456789:") != std::string::npos) {
      return BadInput("sgr takes numbers, such as 1;31 or 4:3, not ", Mention(field));
    }
    parameters += std::exchange(separator, ";") + (field.text == "-" ? "" : field.text);
  }
  return Op::WithText(OpKind::kSgr, parameters);
}

absl::StatusOr<Op> ParseTextOp(const OpSpec& spec, Words words) {
  if (words.size() != 1 || !words[0].quoted) {
    return BadInput(spec.name, " takes one string in quotes");
  }
  std::string text = words[0].text;
  if (spec.kind == OpKind::kUnknown) {
    if (!LeavesNoTrace(text)) return BadInput("that is not a whole unknown sequence; use bytes");
  } else if (spec.kind != OpKind::kBytes && !IsPlainText(text)) {
    return BadInput(spec.name, " takes valid UTF-8 without controls; use bytes for the rest");
  }
  if (spec.kind == OpKind::kLink && text.find(';') == std::string::npos) text.insert(0, ";");
  return Op::WithText(spec.kind, std::move(text));
}

absl::StatusOr<Op> ParseModeOp(const OpSpec& spec, const std::string& name, Words fields) {
  if (fields.size() != 1) return BadInput(name, " takes one mode number");
  const bool marked = fields[0].text.starts_with('?');
  const absl::StatusOr<uint64_t> number =
      ParseNumber({fields[0].text.substr(marked ? 1 : 0)}, "a mode", 0, 65535);
  if (!number.ok()) return number.status();
  const auto mode = static_cast<Arg>(*number);
  const bool is_private = marked || name == spec.name;
  const std::optional<Op> own = FindModeOp(is_private, mode, spec.kind == OpKind::kDecset);
  if (own && !SpecOf(own->kind).Is(kExtended)) return *own;
  if (is_private) return Op::Of(spec.kind, mode);
  return Op::WithText(OpKind::kUnknown, Cat("\x1b[", mode, spec.suffix));
}

absl::StatusOr<Op> ParseNumericOp(const OpSpec& spec, Words fields) {
  const size_t most = spec.args.size();
  constexpr std::array kTakes = {"no arguments", "at most one number", "at most two numbers"};
  if (fields.size() > most) {
    return BadInput(spec.name, " takes ",
                    most < kTakes.size() ? kTakes[most] : Cat("at most ", most, " numbers"));
  }
  Op op = Op::Of(spec.kind);
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].text == "-") continue;
    ASSIGN_OR_RETURN(const uint64_t number,
                     ParseNumber(fields[i], Cat("an argument of ", spec.name), 0,
                                 std::numeric_limits<Arg>::max()));
    op.args.Set(i, static_cast<Arg>(number));
  }
  return op;
}

}  // namespace

std::string ToText(const Op& op) {
  const OpSpec& spec = SpecOf(op.kind);
  const Arg first = op.args[0];
  if (op.kind == OpKind::kSgr) return op.text.empty() ? "sgr" : "sgr " + Printable(op.text);
  if (spec.has_text) return Cat(spec.name, " ", Quote(op.text));
  if (op.kind == OpKind::kResize) return Cat("resize ", first, "x", op.args[1]);
  if (spec.suffix == "B0") {
    return Cat(spec.name, first == 1 ? " graphics" : " ascii");
  }
  if (spec.TakesOnly(ArgType::kSwitch)) return Cat(spec.name, first == 1 ? " on" : " off");
  std::string text(spec.name);
  for (size_t i = 0; i < spec.args.size() && op.args.size() > 0; ++i) {
    text += op.args[i] == kMissing ? " -" : Cat(" ", op.args[i]);
  }
  return text;
}

absl::StatusOr<Size> ParseSize(Words words) {
  std::string joined;
  for (const Word& word : words) joined += word.text + ' ';
  const std::vector<std::string> parts =
      absl::StrSplit(joined, absl::ByAnyChar("xX ,;"), absl::SkipEmpty());
  if (parts.size() != 2) return BadInput("a size is COLUMNSxROWS, such as 80x24");
  ASSIGN_OR_RETURN(const uint64_t cols, ParseNumber({parts[0]}, "the columns", 1, kMaxCols));
  ASSIGN_OR_RETURN(const uint64_t rows, ParseNumber({parts[1]}, "the rows", 1, kMaxRows));
  return Size{static_cast<int>(cols), static_cast<int>(rows)};
}

absl::StatusOr<Op> ParseOp(std::string_view line) {
  ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(line));
  if (words.empty()) return BadInput("expected an op");
  ASSIGN_OR_RETURN(const OpKind kind, KindNamed(words.front()));

  const OpSpec& spec = SpecOf(kind);
  const Words rest = Words(words).subspan(1);
  if (spec.kind == OpKind::kSgr) return ParseSgr(rest);
  if (spec.has_text) return ParseTextOp(spec, rest);
  if (spec.TakesOnly(ArgType::kMode)) {
    return ParseModeOp(spec, Keyword(words.front()), SplitFields(rest));
  }
  if (spec.kind == OpKind::kResize) {
    ASSIGN_OR_RETURN(const Size size, ParseSize(rest));
    return Op::Of(spec.kind, size.cols, size.rows);
  }
  if (spec.TakesOnly(ArgType::kSwitch)) {
    if (rest.size() != 1) return BadInput(spec.name, " takes on or off");
    ASSIGN_OR_RETURN(const bool on, ParseSwitch(rest[0]));
    return Op::Of(spec.kind, on ? 1 : 0);
  }
  return ParseNumericOp(spec, SplitFields(rest));
}

}  // namespace gridcheck
