#include "model/ops/op_table.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "model/base/cat.h"

namespace gridcheck {
namespace {

// Keeps the enumerators from the other files of a unity build.
namespace wire_forms {

using enum ArgType;

template <ArgType... kTypes>
constexpr std::array<ArgType, sizeof...(kTypes)> kArgList = {kTypes...};

template <ArgType... kTypes>
constexpr WireForm Numbers(std::string_view prefix, std::string_view suffix) {
  return {prefix, suffix, kArgList<kTypes...>};
}
template <ArgType... kTypes>
constexpr WireForm Csi(std::string_view suffix) {
  return Numbers<kTypes...>("\x1b[", suffix);
}
constexpr WireForm Fixed(std::string_view bytes) { return {bytes}; }
constexpr WireForm Selector(std::string_view suffix, int max, std::string_view prefix = "\x1b[") {
  return {prefix, suffix, kArgList<kSelector>, false, max};
}
constexpr WireForm Switch(std::string_view prefix, std::string_view finals = "lh") {
  return Numbers<kSwitch>(prefix, finals);
}
constexpr WireForm Text(std::string_view prefix, std::string_view suffix) {
  return {prefix, suffix, {}, true};
}

#define GRIDCHECK_OP_SPEC(kind, name, rule, traits, ...) \
  {__VA_ARGS__, OpKind::kind, name, rule, traits},
constexpr OpSpec kOpTable[] = {GRIDCHECK_OPS(GRIDCHECK_OP_SPEC)};

}  // namespace wire_forms
}  // namespace

std::span<const OpSpec> AllOps() { return wire_forms::kOpTable; }
const OpSpec& SpecOf(OpKind kind) { return AllOps()[static_cast<size_t>(kind)]; }
std::string_view NameOf(OpKind kind) { return SpecOf(kind).name; }
Op Op::Print(std::string text) { return WithText(OpKind::kPrint, std::move(text)); }

std::vector<std::string_view> OpNames() {
  std::vector<std::string_view> names;
  for (const OpSpec& spec : AllOps()) names.push_back(spec.name);
  return names;
}

std::vector<std::string> NamesOf(const OpSet& ops) {
  std::vector<std::string> names;
  for (const OpSpec& spec : AllOps()) {
    if (ops.Has(spec.kind)) names.emplace_back(spec.name);
  }
  return names;
}

absl::StatusOr<OpKind> OpNamed(const Word& word) {
  const auto spec = std::ranges::find(AllOps(), Keyword(word), &OpSpec::name);
  if (spec == AllOps().end()) return UnknownWord("op", word, OpNames());
  return spec->kind;
}

OpSet KindsOf(std::span<const Op> ops) {
  OpSet kinds;
  for (const Op& op : ops) kinds.Set(op.kind);
  return kinds;
}

bool IsAbsurd(const Op& op) {
  return std::ranges::any_of(op.args, [](Arg arg) { return arg > 9999; });
}

OpSet KindsThat(OpTrait trait) {
  return OpSet::Where([&](OpKind kind) { return SpecOf(kind).Is(trait); });
}

std::optional<Op> FindModeOp(bool is_private, Arg mode, bool set) {
  const std::string prefix = Cat(is_private ? "\x1b[?" : "\x1b[", mode);
  for (const OpSpec& spec : AllOps()) {
    if (spec.TakesOnly(ArgType::kSwitch) && spec.prefix == prefix) {
      return Op::Of(spec.kind, set ? 1 : 0);
    }
  }
  return std::nullopt;
}

std::string WireBytes(const Op& op) {
  std::string bytes;
  AppendBytes(op, bytes);
  return bytes;
}

void AppendBytes(const Op& op, std::string& bytes) {
  const OpSpec& spec = SpecOf(op.kind);
  if (spec.Is(kUnsent)) return;
  bytes += spec.prefix;
  if (spec.TakesOnly(ArgType::kSwitch)) {
    bytes += spec.suffix[op.args[0] == 1 ? 1 : 0];
    return;
  }
  if (spec.has_text) bytes += op.text;
  for (size_t i = 0; i < std::min(spec.args.size(), op.args.size()); ++i) {
    if (i > 0) bytes += ';';
    if (op.args[i] != kMissing) absl::StrAppend(&bytes, op.args[i]);
  }
  bytes += spec.suffix;
}

}  // namespace gridcheck
