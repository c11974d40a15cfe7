#include "properties/internal/explore/alphabet.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "model/internal/op_table.h"
#include "model/internal/rng.h"
#include "model/internal/text.h"
#include "model/internal/words.h"

namespace gridcheck {
namespace {

struct Feature {
  std::string_view name;
  std::vector<OpKind> kinds;  // Each is tried with every argument that ArgsToTry() gives.
  std::vector<Op> ops;
  bool reads_last_print = false;
};

// The first is always there.
const std::vector<Feature>& AllFeatures() {
  using enum OpKind;
  static const std::vector<Feature> kFeatures = {
      {"plain",
       {kCr,  kLf,  kBs, kHt, kInd, kNel, kRi,  kCuu, kCud, kCuf, kCub, kCup,
        kCha, kVpa, kIl, kDl, kSu,  kSd,  kIch, kDch, kEch, kEl,  kEd},
       {Op::Print("a")}},
      {"wide", {}, {Op::Print("中")}},
      {"combining", {}, {Op::Print("e\u0301")}},
      {"margins", {kDecstbm, kDeclrmm, kDecslrm}},
      {"origin", {kDecom, kCpr}},
      {"autowrap", {kDecawm}},
      {"saved", {kDecsc, kDecrc}},
      {"lone-marks", {}, {Op::Print("\u0301")}, true},
      {"graphemes", {kGraphemes}, {Op::Print("❤"), Op::Print("\uFE0F"), Op::Print("\uFE0E")}, true},
      {"repeat", {kRep}, {}, true},
      {"insert", {kIrm}},
      {"reverse-wrap", {kReverseWrap}},
      {"tabs", {kHts, kCbt}, {Op::Of(kTbc, 3)}},
      {"styles", {}, {Op::WithText(kSgr, "1;44"), Op::WithText(kSgr, "")}},
      {"screens", {kAlt47, kAlt1049}},
      {"resets", {kDecaln, kDecstr, kRis}},
  };
  return kFeatures;
}

// Every position, switch and selector, and the counts 1 and 2.
std::vector<Arg> ArgsToTry(ArgType type, const OpSpec& spec, Size size) {
  if (type == ArgType::kNone) return {kMissing};
  const bool from_zero = type == ArgType::kSwitch || type == ArgType::kSelector;
  int last = from_zero ? std::max(spec.max_selector, 1) : 2;
  if (type == ArgType::kRow) last = size.rows;
  if (type == ArgType::kCol) last = size.cols;
  std::vector<Arg> args;
  for (Arg arg = from_zero ? 0 : 1; arg <= last; ++arg) args.push_back(arg);
  return args;
}

void AppendFeatureOps(const Feature& feature, Size size, std::vector<Op>& ops) {
  ops.insert(ops.end(), feature.ops.begin(), feature.ops.end());
  for (const OpKind kind : feature.kinds) {
    const OpSpec& spec = SpecOf(kind);
    const bool is_region = spec.args[1] != ArgType::kNone && spec.args[0] == spec.args[1];
    for (const Arg first : ArgsToTry(spec.args[0], spec, size)) {
      for (const Arg second : ArgsToTry(spec.args[1], spec, size)) {
        if (!is_region || first < second) ops.push_back(Op::Of(kind, first, second));
      }
    }
  }
}

bool SubjectTakes(const Op& op, const Abilities& abilities) {
  if (op.kind != OpKind::kPrint) return abilities.ops.Has(op.kind);
  const char32_t last = ToCodePoints(op.text).back();
  return WidthOf(last) == 0 ? abilities.combining : last < 0x80 || abilities.wide;
}

class StateHash {
 public:
  explicit StateHash(const TextPool& pool) : pool_(pool) {}

  void Add(uint64_t value) { hash_ = Scramble(hash_ + value); }
  // Each of `values` is below 256.
  void AddSmall(std::initializer_list<int> values) {
    uint64_t word = 0;
    for (const int value : values) word = word << 8U | static_cast<uint64_t>(value);
    Add(word);
  }
  // The alphabet has one style beside the default, which the background and bold tell apart.
  static int StyleBits(const Style& style) {
    return (style.background == Color{} ? 0 : 2) + (style.attributes == 0 ? 0 : 1);
  }

  void Add(const Cursor& cursor) {
    AddSmall({cursor.at.row, cursor.at.col, cursor.pending_wrap, cursor.origin_mode,
              StyleBits(cursor.pen)});
  }

  template <typename Rows>
  void AddRows(const Rows& rows, bool with_wraps) {
    for (const Row& row : rows) {
      if (with_wraps) Add(static_cast<uint64_t>(row.wrap));
      for (const Cell& cell : row.cells) {
        // A pool's numbers depend on the path that was taken.
        const uint64_t text = cell.text < TextPool::kFirst
                                  ? cell.text
                                  : std::hash<std::u32string_view>()(pool_.CodePoints(cell.text));
        Add(text << 4U | static_cast<uint64_t>(4 * cell.width + StyleBits(cell.style)));
      }
    }
  }

  uint64_t value() const { return hash_; }

 private:
  const TextPool& pool_;
  uint64_t hash_ = 0x9E3779B97F4A7C15U;
};

}  // namespace

std::vector<std::string_view> FeatureNames() {
  std::vector<std::string_view> names;
  for (const Feature& feature : AllFeatures()) names.push_back(feature.name);
  return names;
}

absl::StatusOr<Alphabet> Alphabet::Make(Size size, std::string_view features, bool exact,
                                        const Abilities& abilities) {
  const std::vector<std::string_view> known = FeatureNames();
  std::vector<std::string> chosen = {"plain"};
  for (const auto name : absl::StrSplit(std::string(features), ',', absl::SkipEmpty())) {
    chosen.push_back(Keyword({std::string(name)}));
    if (chosen.back() != "all" && std::ranges::count(known, chosen.back()) == 0) {
      return UnknownWord("feature", {chosen.back()}, known);
    }
  }
  Alphabet alphabet;
  alphabet.exact_ = exact;
  for (const Feature& feature : AllFeatures()) {
    if (std::ranges::count(chosen, feature.name) + std::ranges::count(chosen, "all") == 0) continue;
    AppendFeatureOps(feature, size, alphabet.ops_);
    alphabet.reads_last_print_ |= feature.reads_last_print;
  }
  std::erase_if(alphabet.ops_, [&](const Op& op) { return !SubjectTakes(op, abilities); });
  for (const Op& op : alphabet.ops_) alphabet.kinds_.Set(op.kind);
  return alphabet;
}

bool Alphabet::Applies(const Op& op, const State& state) const {
  return op.kind != OpKind::kDecslrm || state.modes.left_right_margins || Has(OpKind::kDecsc);
}

uint64_t Alphabet::Fingerprint(const State& state) const {
  StateHash hash(state.pool);
  hash.AddRows(state.screen, exact_);
  if (Has(OpKind::kAlt47) || Has(OpKind::kAlt1049)) hash.AddRows(state.hidden_screen, exact_);
  hash.Add(state.history.size());
  if (exact_) hash.AddRows(state.history, true);
  hash.Add(state.cursor);
  const auto& [top, bottom, left, right] = state.margins;
  hash.AddSmall({top, bottom, left, right, state.saved[0].has_value(), state.saved[1].has_value()});
  for (const std::optional<Cursor>& saved : state.saved) {
    if (saved) hash.Add(*saved);
  }
  const Modes& modes = state.modes;
  hash.AddSmall({modes.autowrap, modes.left_right_margins, modes.insert, modes.reverse_wrap,
                 modes.graphemes, modes.alternate_screen});
  if (Has(OpKind::kHts)) {
    for (const uint8_t stop : state.tab_stops) hash.Add(stop);
  }
  if (reads_last_print_) {
    const Position target = state.mark_target.value_or(Position{-1, -1});
    hash.AddSmall({target.row + 1, target.col + 1});
    hash.Add(state.repeatable);
  }
  return hash.value();
}

}  // namespace gridcheck
