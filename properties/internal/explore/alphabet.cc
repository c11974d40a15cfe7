#include "properties/internal/explore/alphabet.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "model/base/rng.h"
#include "model/base/words.h"
#include "model/ops/op_table.h"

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
      {"rectangles", {kDecfra, kDecera, kDeccra}},
      {"attributes",
       {kDeccara, kDecsace},
       {Op::Of(kDecrara, 1, 1, 1, 1, 1), Op::Of(kDecrara, 0, 0, 0, 0, 1)}},
      {"columns", {kDecic, kDecdc, kSl, kSr, kDecbi, kDecfi}},
      {"protection", {kDecsca, kSpa, kEpa, kDecsel, kDecsed, kDecsera}},
      {"shifts", {kG2, kSs2, kLs2, kSi}},
      {"column-mode", {kDeccolm, kAllowColumns, kDecncsm, kTabWrap}},
      {"saved-modes",
       {},
       {Op::Of(kXtsave, 7), Op::Of(kXtrestore, 7), Op::Of(kXtsave, 6), Op::Of(kXtrestore, 6)}},
      {"levels", {}, {Op::Of(kDecscl, 62), Op::Of(kDecscl, 65)}},
      {"queries",
       {kDsr, kDecxcpr, kReportSize, kDeccir, kDectabsr, kDa1, kXtversion},
       {Op::Of(kDecrqm, 6), Op::Of(kDecrqm, 7), Op::Of(kDecrqcra), Op::WithText(kDecrqss, "r"),
        Op::WithText(kDecrqss, "s"), Op::WithText(kDecrqss, "m")}},
  };
  return kFeatures;
}

// Every position, switch and selector, and the counts 1 and 2.
std::vector<Arg> ArgsToTry(ArgType type, const OpSpec& spec, Size size) {
  if (type == ArgType::kCharacter) return {'a'};
  if (type == ArgType::kPage) return {1};
  if (type == ArgType::kRendition) return {kMissing, 1};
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
    std::vector<Op> choices = {Op::Of(kind)};
    for (size_t i = 0; i < spec.args.size(); ++i) {
      std::vector<Op> longer;
      for (Op op : choices) {
        for (const Arg arg : ArgsToTry(spec.args[i], spec, size)) {
          op.args.Set(i, arg);
          const bool empty_region =
              i == 1 && spec.args.size() == 2 && spec.args[0] == spec.args[1] && op.args[0] >= arg;
          const bool empty_rectangle = i >= 2 && spec.args[i - 2] == spec.args[i] &&
                                       spec.args[i] <= ArgType::kCol && op.args[i - 2] > arg;
          if (!empty_region && !empty_rectangle) longer.push_back(op);
        }
      }
      choices = std::move(longer);
    }
    ops.insert(ops.end(), choices.begin(), choices.end());
  }
}

// One overload for each type in the field table.
class StateHash {
 public:
  explicit StateHash(Scope scope) : scope_(scope) {}

  template <typename Holder>
  void Fields(const Holder& holder) {
    ForEachField<Holder>([&](Field field, auto reach) {
      if (scope_.Has(field)) Add(Get(holder, reach));
    });
  }

  template <typename Value>
  void Add(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      hash_ = (hash_ ^ static_cast<uint64_t>(value)) * 0x9E3779B97F4A7C15U;
      hash_ ^= hash_ >> 29U;
    } else if constexpr (requires { value.has_value(); }) {
      Add(value.has_value());
      if (value) Add(*value);
    } else if constexpr (requires { value.size(); }) {
      Add(value.size());
      for (const auto& item : value) Add(item);
    } else {
      Fields(value);
    }
  }
  void Add(Color color) { Add(color.bits); }
  void Add(Position at) { Add(std::array{at.row, at.col}); }
  void Add(const Margins& box) { Add(std::array{box.top, box.bottom, box.left, box.right}); }
  void Add(const Charsets& sets) { Add(sets.sets), Add(sets.shift); }
  void Add(const std::pair<const int, int>& pair) { Add(pair.first), Add(pair.second); }
  void Add(const Answer& answer) { Add(answer.bytes); }
  void Add(const Row& row) { Add(row.cells), Fields(row); }
  void Add(const Cell& cell) { Fields(cell), Add(cell.style); }
  void Add(const Style& style) { style == Style() ? Add(-1) : Fields(style); }

  uint64_t value() const { return Scramble(hash_); }

 private:
  Scope scope_;
  uint64_t hash_ = 1;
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
  bool reads_last_print = false;
  for (const Feature& feature : AllFeatures()) {
    if (std::ranges::count(chosen, feature.name) + std::ranges::count(chosen, "all") == 0) continue;
    AppendFeatureOps(feature, size, alphabet.ops_);
    reads_last_print |= feature.reads_last_print;
  }
  std::erase_if(alphabet.ops_, [&](const Op& op) { return !abilities.Lack({{}, {op}}).empty(); });
  alphabet.kinds_ = KindsOf(alphabet.ops_);
  // Every field tells states apart, but for those that none of these ops reads.
  Scope& scope = alphabet.telling_ = Scope::All().Without({Field::kCursorReport, Field::kReplies});
  for (const Field field : {Field::kSoftWrap, Field::kWrapPadding, Field::kHistory})
    scope.Set(field, exact);
  for (const Field field : {Field::kMarkTarget, Field::kRepeatable})
    scope.Set(field, reads_last_print);
  scope.Set(Field::kHiddenScreen, alphabet.Has(OpKind::kAlt47) || alphabet.Has(OpKind::kAlt1049));
  return alphabet;
}

bool Alphabet::Applies(const Op& op, const State& state) const {
  return op.kind != OpKind::kDecslrm || state.modes.left_right_margins || Has(OpKind::kDecsc);
}

uint64_t Alphabet::Fingerprint(const State& state) const {
  StateHash hash(telling_);
  hash.Add(state.screen);
  hash.Add(state.history.size());
  hash.Fields(state);
  ForEachHolder<const Registers>(state, [&](const auto& holder) { hash.Fields(holder); });
  return hash.value();
}

}  // namespace gridcheck
