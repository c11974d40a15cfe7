#include "model/ops/sequence.h"

#include "model/base/cat.h"
#include "model/ops/decoder.h"

namespace gridcheck {
namespace {

// Modes of the keyboard, the mouse and the display, on which no grid depends.
constexpr auto kModesBesideTheGrid =
    std::to_array<Arg>({1,    4,    5,    8,    9,    12,   25,   66,   67,   1000, 1001, 1002,
                        1003, 1004, 1005, 1006, 1007, 1015, 1016, 1034, 1036, 2004, 2026});

Op UnknownOp(std::string_view sequence) {
  return Op::WithText(OpKind::kUnknown, std::string(sequence));
}

// At least one.
std::vector<Arg> ParametersOf(std::string_view text) {
  std::vector<Arg> values = {kMissing};
  for (const char byte : text) {
    if (byte == ';' || byte == ':') {
      values.push_back(kMissing);
    } else {
      values.back() = std::min(std::max<Arg>(values.back(), 0) * 10 + (byte - '0'), kMaxParameter);
    }
  }
  return values;
}

Op ModeOp(bool is_private, Arg mode, bool set) {
  if (std::optional<Op> op = FindModeOp(is_private, mode, set)) return *std::move(op);
  if (is_private && std::ranges::count(kModesBesideTheGrid, mode) > 0) {
    return Op::Of(set ? OpKind::kDecset : OpKind::kDecrst, mode);
  }
  return UnknownOp(Cat(is_private ? "\x1b[?" : "\x1b[", std::max<Arg>(mode, 0), set ? "h" : "l"));
}

// Parameters that the op does not take are ignored.
std::optional<Op> NumericCsiOp(std::string_view suffix, const std::vector<Arg>& values) {
  if (suffix == "n" && values[0] == 6) return Op::Of(OpKind::kCpr);
  if (suffix == "T" && values.size() > 1) return std::nullopt;  // xterm's highlight tracking.
  if (suffix == "f") suffix = "H";                              // HVP.
  for (const OpSpec& spec : AllOps()) {
    if (spec.suffix != suffix || spec.prefix != "\x1b[") continue;
    Op op = Op::Of(spec.kind);
    for (size_t i = 0; i < std::min(spec.args.size(), values.size()); ++i)
      op.args.Set(i, values[i]);
    // SCOSC is DECSLRM without arguments.
    if (op.kind == OpKind::kDecslrm && op.args.size() == 0) return Op::Of(OpKind::kScosc);
    if (op.kind != OpKind::kScosc) return op;
  }
  return std::nullopt;
}

void AppendCsiOps(std::string_view sequence, std::vector<Op>& ops) {
  const bool is_private = sequence[2] == '?';
  const std::string_view body = sequence.substr(is_private ? 3 : 2);
  const std::string_view parameters = body.substr(0, body.find_first_not_of("0123456789;:"));
  const std::string_view suffix = body.substr(parameters.size());
  const std::vector<Arg> values = ParametersOf(parameters);
  const bool is_sgr = suffix == "m" && !is_private;
  const bool is_mode = suffix == "h" || suffix == "l";
  // No cell is protected, so DECSED and DECSEL are ED and EL.
  const bool has_private_form = is_mode || suffix == "J" || suffix == "K";
  const bool has_subparameters = parameters.find(':') != std::string_view::npos;
  if (values.size() > kMaxParameters || (has_subparameters && !is_sgr) ||
      (is_private && !has_private_form)) {
    ops.push_back(UnknownOp(sequence));
  } else if (is_sgr) {
    ops.push_back(Op::WithText(OpKind::kSgr, std::string(parameters)));
  } else if (is_mode) {
    for (const Arg mode : values) ops.push_back(ModeOp(is_private, mode, suffix == "h"));
  } else {
    ops.push_back(NumericCsiOp(suffix, values).value_or(UnknownOp(sequence)));
  }
}

// With U+FFFD for invalid UTF-8, and without controls.
std::string CleanText(std::string_view bytes) {
  Decoder decoder;
  std::vector<Op> ops;
  decoder.Feed(bytes, ops);
  decoder.Feed("\a", ops);  // Ends an unfinished character.
  std::string text;
  for (const Op& op : ops) {
    if (op.kind == OpKind::kPrint) text += op.text;
  }
  return text;
}

Op OscOp(std::string_view sequence) {
  const std::string_view body =
      sequence.substr(2, sequence.size() - (sequence.back() == '\a' ? 3 : 4));
  const size_t digits = body.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string_view::npos || body[digits] != ';') {
    return UnknownOp(sequence);
  }
  const Arg command = ParametersOf(body.substr(0, digits))[0];
  std::string text = CleanText(body.substr(digits + 1));
  const bool is_title = command == 0 || command == 2;
  const bool is_link = command == 8 && text.find(';') != std::string::npos;
  if ((!is_title && !is_link) || digits + 1 + text.size() > kMaxStringLength) {
    return UnknownOp(sequence);
  }
  return Op::WithText(is_link ? OpKind::kLink : OpKind::kTitle, std::move(text));
}

Op FixedOp(std::string_view sequence) {
  if (sequence == "\v" || sequence == "\f") return Op::Of(OpKind::kLf);
  for (const OpSpec& spec : AllOps()) {
    if (spec.prefix == sequence) return Op::Of(spec.kind);
    if (spec.TakesOnly(ArgType::kSwitch) &&
        spec.prefix == sequence.substr(0, sequence.size() - 1)) {
      return Op::Of(spec.kind, sequence.back() == spec.suffix[1] ? 1 : 0);
    }
  }
  return UnknownOp(sequence);
}

}  // namespace

void AppendOpsOf(std::string_view sequence, std::vector<Op>& ops) {
  if (sequence.starts_with("\x1b[")) {
    AppendCsiOps(sequence, ops);
  } else {
    ops.push_back(sequence.starts_with("\x1b]") ? OscOp(sequence) : FixedOp(sequence));
  }
}

}  // namespace gridcheck
