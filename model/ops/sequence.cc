#include "model/ops/sequence.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "model/base/cat.h"
#include "model/ops/decoder.h"

namespace gridcheck {
namespace {

// Modes of the keyboard, the mouse and the display, on which no grid depends.
constexpr auto kModesBesideTheGrid = std::to_array<Arg>(
    {1,    4,    5,    8,    9,    12,   18,   19,   25,   35,   42,   44,   66,   67,   1000,
     1001, 1002, 1003, 1004, 1005, 1006, 1007, 1015, 1016, 1034, 1036, 1039, 1042, 2004, 2026});

Op UnknownOp(std::string_view sequence) {
  return Op::WithText(OpKind::kUnknown, std::string(sequence));
}

// At least one.
absl::InlinedVector<Arg, 8> ParametersOf(std::string_view text) {
  absl::InlinedVector<Arg, 8> values = {kMissing};
  for (const char byte : text) {
    if (byte == ';' || byte == ':') {
      values.push_back(kMissing);
    } else {
      values.back() = std::min(std::max<Arg>(values.back(), 0) * 10 + (byte - '0'), kMaxParameter);
    }
  }
  return values;
}

bool IsWithheld(const Op& op, const OpSet& lacking) {
  return lacking.Has(op.kind) && SpecOf(op.kind).Is(kExtended);
}

// `op`, or what its sequence is to a terminal that lacks it.
Op AsFarAsKnown(const std::optional<Op>& op, std::string_view sequence, const OpSet& lacking) {
  using enum OpKind;
  if (op && !IsWithheld(*op, lacking)) return *op;
  if (op && op->kind == kDecsed) return Op::Of(kEd, op->args[0]);
  if (op && op->kind == kDecsel) return Op::Of(kEl, op->args[0]);
  if (op && (op->kind == kG0Uk || op->kind == kG1Uk))
    return Op::Of(op->kind == kG0Uk ? kG0 : kG1, 0);
  return UnknownOp(sequence);
}

Op ModeOp(bool is_private, Arg mode, bool set, const OpSet& lacking) {
  const std::optional<Op> own = FindModeOp(is_private, mode, set);
  if (own && !IsWithheld(*own, lacking)) return *own;
  if (is_private && std::ranges::count(kModesBesideTheGrid, mode) > 0) {
    return Op::Of(set ? OpKind::kDecset : OpKind::kDecrst, mode);
  }
  return UnknownOp(Cat(is_private ? "\x1b[?" : "\x1b[", std::max<Arg>(mode, 0), set ? "h" : "l"));
}

// Parameters that the op does not take are ignored.
Op WithParameters(const OpSpec& spec, std::span<const Arg> values) {
  Op op = Op::Of(spec.kind);
  for (size_t i = 0; i < std::min(spec.args.size(), values.size()); ++i) op.args.Set(i, values[i]);
  return op;
}

// `start` runs from ESC to the parameters, and `suffix` follows them.
std::optional<Op> NumericCsiOp(std::string_view start, std::span<const Arg> values,
                               std::string_view suffix) {
  using enum OpKind;
  if (start == "\x1b[") {
    if (suffix == "T" && values.size() > 1) return std::nullopt;  // xterm's highlight tracking.
    if (suffix == "f") suffix = "H";                              // HVP.
    if (suffix == "\"p") return Op::Of(kDecscl, values[0]);
    // SCOSC is DECSLRM without arguments.
    if (suffix == "s") {
      const Op op = WithParameters(SpecOf(kDecslrm), values);
      return op.args.size() == 0 ? Op::Of(kScosc) : op;
    }
  }
  const bool resets_keys =
      suffix == "m" ? values.size() == 1 && values[0] == kMissing : suffix == "n" && values[0] == 4;
  if (start == "\x1b[>" && resets_keys) return Op::Of(kOtherKeys);
  // The first parameter may be part of the op's name: all of its bytes, or the end of its prefix.
  const std::string named = values[0] > 0 ? Cat(start, values[0]) : std::string(start);
  const std::string whole = Cat(named, suffix);
  const std::string prefix = named + ';';
  for (const OpSpec& spec : AllOps()) {
    if (spec.prefix == whole) return Op::Of(spec.kind);
    if (spec.suffix != suffix || spec.has_text) continue;
    if (spec.prefix == prefix) return WithParameters(spec, values.subspan(1));
    if (spec.prefix == start) return WithParameters(spec, values);
  }
  return std::nullopt;
}

// Some sequences take a list of any length, which their op takes a part of at a time.
void AppendListOps(Op op, std::span<const Arg> values, std::vector<Op>& ops) {
  const std::span<const ArgType> types = SpecOf(op.kind).args;
  const size_t part = op.kind == OpKind::kXtsave || op.kind == OpKind::kXtrestore
                          ? 1
                          : std::ranges::count(types, ArgType::kRendition);
  ops.push_back(op);
  for (size_t next = types.size(); part > 0 && next < values.size();) {
    for (size_t i = types.size() - part; i < types.size(); ++i, ++next) {
      op.args.Set(i, next < values.size() ? values[next] : kMissing);
    }
    ops.push_back(op);
  }
}

void AppendCsiOps(std::string_view sequence, const OpSet& lacking, std::vector<Op>& ops) {
  const std::string_view start =
      sequence.substr(0, sequence[2] >= '<' && sequence[2] <= '?' ? 3 : 2);
  const std::string_view body = sequence.substr(start.size());
  const auto is_parameter = [](char byte) { return byte >= '0' && byte <= ';'; };
  const std::string_view parameters(body.begin(), std::ranges::find_if_not(body, is_parameter));
  const std::string_view suffix = body.substr(parameters.size());
  const auto values = ParametersOf(parameters);
  const bool is_private = start == "\x1b[?";
  const bool is_sgr = suffix == "m" && start.size() == 2;
  const bool is_mode = (suffix == "h" || suffix == "l") && (is_private || start.size() == 2);
  const bool has_subparameters = parameters.find(':') != std::string_view::npos;
  const bool is_out_of_order = suffix.find_first_of("0123456789:;<=>?") != std::string_view::npos;
  if (values.size() > kMaxParameters || is_out_of_order || (has_subparameters && !is_sgr)) {
    ops.push_back(UnknownOp(sequence));
  } else if (is_sgr) {
    ops.push_back(Op::WithText(OpKind::kSgr, std::string(parameters)));
  } else if (is_mode) {
    for (const Arg mode : values) ops.push_back(ModeOp(is_private, mode, suffix == "h", lacking));
  } else {
    AppendListOps(AsFarAsKnown(NumericCsiOp(start, values, suffix), sequence, lacking), values,
                  ops);
  }
}

// With U+FFFD for invalid UTF-8, and without controls.
std::string CleanText(std::string_view bytes) {
  if (std::ranges::all_of(bytes, absl::ascii_isprint)) return std::string(bytes);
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
  const bool too_long = digits + 1 + text.size() > kMaxStringLength;
  if (too_long && body.starts_with("8;")) return OscOp(kLinkEnd);
  if ((!is_title && !is_link) || too_long) return UnknownOp(sequence);
  return Op::WithText(is_link ? OpKind::kLink : OpKind::kTitle, std::move(text));
}

std::optional<Op> OtherOp(std::string_view sequence) {
  if (sequence == "\v" || sequence == "\f") return Op::Of(OpKind::kLf);
  if (sequence == "\033Z") return Op::Of(OpKind::kDa1);  // DECID.
  if (sequence.starts_with("\033P$q")) {
    // A name that is not plain text is as unknown as any other.
    const std::string_view name = sequence.substr(4, sequence.size() - 6);
    return Op::WithText(OpKind::kDecrqss, CleanText(name) == name ? std::string(name) : "?");
  }
  const auto fixed = std::ranges::find(AllOps(), sequence, &OpSpec::prefix);
  if (fixed != AllOps().end()) return Op::Of(fixed->kind);
  for (const OpSpec& spec : AllOps()) {
    if (spec.TakesOnly(ArgType::kSwitch) &&
        spec.prefix == sequence.substr(0, sequence.size() - 1)) {
      return Op::Of(spec.kind, sequence.back() == spec.suffix[1] ? 1 : 0);
    }
  }
  return std::nullopt;
}

}  // namespace

void AppendOpsOf(std::string_view sequence, const OpSet& lacking, std::vector<Op>& ops) {
  if (sequence.starts_with("\x1b[")) return AppendCsiOps(sequence, lacking, ops);
  ops.push_back(sequence.starts_with("\x1b]") ? OscOp(sequence)
                                              : AsFarAsKnown(OtherOp(sequence), sequence, lacking));
}

}  // namespace gridcheck
