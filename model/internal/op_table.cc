#include "model/internal/op_table.h"

#include <algorithm>
#include <charconv>

#include "model/internal/cat.h"

namespace gridcheck {
namespace {

constexpr OpSpec CsiOp(OpKind kind, std::string_view name, std::string_view suffix, ArgType first,
                       ArgType second = ArgType::kNone) {
  return {kind, name, "\x1b[", suffix, {first, second}};
}

constexpr OpSpec SelectorOp(OpKind kind, std::string_view name, std::string_view suffix, int max) {
  return {kind, name, "\x1b[", suffix, {ArgType::kSelector}, false, max};
}

constexpr OpSpec SwitchOp(OpKind kind, std::string_view name, std::string_view prefix,
                          std::string_view finals = "lh") {
  return {kind, name, prefix, finals, {ArgType::kSwitch}};
}

constexpr OpSpec TextOp(OpKind kind, std::string_view name, std::string_view prefix = "",
                        std::string_view suffix = "") {
  return {kind, name, prefix, suffix, {}, true};
}

constexpr std::array<OpSpec, kOpKindCount> kOpTable = {{
    TextOp(OpKind::kPrint, "print"),
    {OpKind::kCr, "cr", "\r"},
    {OpKind::kLf, "lf", "\n"},
    {OpKind::kBs, "bs", "\b"},
    {OpKind::kHt, "ht", "\t"},
    {OpKind::kInd, "ind", "\033D"},
    {OpKind::kNel, "nel", "\033E"},
    {OpKind::kRi, "ri", "\033M"},
    {OpKind::kDecsc, "decsc", "\0337"},
    {OpKind::kDecrc, "decrc", "\0338"},
    {OpKind::kHts, "hts", "\033H"},
    {OpKind::kSo, "so", "\x0e"},
    {OpKind::kSi, "si", "\x0f"},
    {OpKind::kDecaln, "decaln", "\033#8"},
    CsiOp(OpKind::kDecstr, "decstr", "!p", ArgType::kNone),
    {OpKind::kRis, "ris", "\033c"},
    CsiOp(OpKind::kScosc, "scosc", "s", ArgType::kNone),
    CsiOp(OpKind::kScorc, "scorc", "u", ArgType::kNone),
    {OpKind::kCpr, "cpr", "\x1b[6", "n"},
    CsiOp(OpKind::kCuu, "cuu", "A", ArgType::kRowCount),
    CsiOp(OpKind::kCud, "cud", "B", ArgType::kRowCount),
    CsiOp(OpKind::kCuf, "cuf", "C", ArgType::kColCount),
    CsiOp(OpKind::kCub, "cub", "D", ArgType::kColCount),
    CsiOp(OpKind::kCnl, "cnl", "E", ArgType::kRowCount),
    CsiOp(OpKind::kCpl, "cpl", "F", ArgType::kRowCount),
    CsiOp(OpKind::kHpr, "hpr", "a", ArgType::kColCount),
    CsiOp(OpKind::kVpr, "vpr", "e", ArgType::kRowCount),
    CsiOp(OpKind::kCht, "cht", "I", ArgType::kColCount),
    CsiOp(OpKind::kCbt, "cbt", "Z", ArgType::kColCount),
    CsiOp(OpKind::kIl, "il", "L", ArgType::kRowCount),
    CsiOp(OpKind::kDl, "dl", "M", ArgType::kRowCount),
    CsiOp(OpKind::kSu, "su", "S", ArgType::kRowCount),
    CsiOp(OpKind::kSd, "sd", "T", ArgType::kRowCount),
    CsiOp(OpKind::kIch, "ich", "@", ArgType::kColCount),
    CsiOp(OpKind::kDch, "dch", "P", ArgType::kColCount),
    CsiOp(OpKind::kEch, "ech", "X", ArgType::kColCount),
    CsiOp(OpKind::kRep, "rep", "b", ArgType::kColCount),
    CsiOp(OpKind::kCup, "cup", "H", ArgType::kRow, ArgType::kCol),
    CsiOp(OpKind::kCha, "cha", "G", ArgType::kCol),
    CsiOp(OpKind::kHpa, "hpa", "`", ArgType::kCol),
    CsiOp(OpKind::kVpa, "vpa", "d", ArgType::kRow),
    CsiOp(OpKind::kDecstbm, "decstbm", "r", ArgType::kRow, ArgType::kRow),
    CsiOp(OpKind::kDecslrm, "decslrm", "s", ArgType::kCol, ArgType::kCol),
    SelectorOp(OpKind::kEl, "el", "K", 2),
    SelectorOp(OpKind::kEd, "ed", "J", 3),
    SelectorOp(OpKind::kTbc, "tbc", "g", 3),
    SwitchOp(OpKind::kDecawm, "decawm", "\x1b[?7"),
    SwitchOp(OpKind::kDecom, "decom", "\x1b[?6"),
    SwitchOp(OpKind::kDeclrmm, "declrmm", "\x1b[?69"),
    SwitchOp(OpKind::kIrm, "irm", "\x1b[4"),
    SwitchOp(OpKind::kLnm, "lnm", "\x1b[20"),
    SwitchOp(OpKind::kReverseWrap, "reverse-wrap", "\x1b[?45"),
    SwitchOp(OpKind::kGraphemes, "graphemes", "\x1b[?2027"),
    SwitchOp(OpKind::kAlt47, "alt47", "\x1b[?47"),
    SwitchOp(OpKind::kAlt1047, "alt1047", "\x1b[?1047"),
    SwitchOp(OpKind::kSave1048, "save1048", "\x1b[?1048"),
    SwitchOp(OpKind::kAlt1049, "alt1049", "\x1b[?1049"),
    SwitchOp(OpKind::kG0, "g0", "\033(", "B0"),
    SwitchOp(OpKind::kG1, "g1", "\033)", "B0"),
    TextOp(OpKind::kSgr, "sgr", "\x1b[", "m"),
    TextOp(OpKind::kLink, "link", "\x1b]8;", "\033\\"),
    {OpKind::kDecset, "decset", "\x1b[?", "h", {ArgType::kMode}},
    {OpKind::kDecrst, "decrst", "\x1b[?", "l", {ArgType::kMode}},
    {OpKind::kDeckpam, "deckpam", "\033="},
    {OpKind::kDeckpnm, "deckpnm", "\033>"},
    SelectorOp(OpKind::kDecscusr, "decscusr", " q", 6),
    TextOp(OpKind::kTitle, "title", "\x1b]2;", "\033\\"),
    TextOp(OpKind::kUnknown, "unknown"),
    TextOp(OpKind::kBytes, "bytes"),
    {OpKind::kResize, "resize", "", "", {ArgType::kExtent, ArgType::kExtent}},
    {OpKind::kCut, "cut"},
    {OpKind::kSnapshot, "snapshot"},
}};

static_assert(std::ranges::is_sorted(kOpTable, {}, &OpSpec::kind), "SpecOf() indexes by kind");

char* WritePiece(std::string_view piece, char* out) {
  for (const char byte : piece) *out++ = byte;
  return out;
}

char* WriteArg(Arg arg, char* out) {
  constexpr size_t kLongestArg = 20;
  return arg == kMissing ? out : std::to_chars(out, out + kLongestArg, arg).ptr;
}

}  // namespace

std::span<const OpSpec> AllOps() { return kOpTable; }

const OpSpec& SpecOf(OpKind kind) { return kOpTable[static_cast<size_t>(kind)]; }

std::optional<OpKind> FindOp(std::string_view name) {
  const auto* const spec = std::ranges::find(kOpTable, name, &OpSpec::name);
  return spec == kOpTable.end() ? std::nullopt : std::optional(spec->kind);
}

std::optional<Op> FindModeOp(bool is_private, Arg mode, bool set) {
  const std::string prefix = Cat(is_private ? "\x1b[?" : "\x1b[", mode);
  for (const OpSpec& spec : kOpTable) {
    if (spec.args[0] == ArgType::kSwitch && spec.prefix == prefix) {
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
  const size_t start = bytes.size();
  bytes.resize(start + RoomFor(op));
  bytes.resize(WriteBytes(op, &bytes[start]) - bytes.data());
}

char* WriteBytes(const Op& op, char* out) {
  if (op.kind == OpKind::kResize) return out;
  const OpSpec& spec = SpecOf(op.kind);
  out = WritePiece(spec.prefix, out);
  if (spec.args[0] == ArgType::kSwitch) {
    return WritePiece(spec.suffix.substr(op.args[0] == 1 ? 1 : 0, 1), out);
  }
  if (spec.has_text) out = std::ranges::copy(op.text, out).out;
  if (spec.args[0] != ArgType::kNone) out = WriteArg(op.args[0], out);
  if (spec.args[1] != ArgType::kNone && op.args[1] != kMissing) {
    out = WriteArg(op.args[1], WritePiece(";", out));
  }
  return WritePiece(spec.suffix, out);
}

}  // namespace gridcheck
