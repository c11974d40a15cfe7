// The sources that draw, for each case, a random subset of the op kinds and random weights. A fault
// that needs three rare ops together is found far sooner in a case made of little else.

#include <algorithm>
#include <array>

#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/payloads.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

using enum OpKind;
using Kinds = std::initializer_list<OpKind>;

// Kinds that matter to each other, and so are drawn together.
constexpr std::array<Kinds, 16> kFamilies = {{
    {kCr, kLf, kLf, kNel, kInd, kRi, kLnm},
    {kCup, kCup, kCha, kVpa, kHpa, kBs},
    {kCuu, kCud, kCuf, kCub, kCnl, kCpl, kHpr, kVpr},
    {kDecstbm, kDecstbm, kCup, kLf, kRi, kDecom, kCuu, kCud, kCpr},
    {kDecslrm, kDecslrm, kDeclrmm, kCup, kCr, kDecom, kCuf, kCub, kCpr},
    {kIl, kDl, kSu, kSd, kDecstbm},
    {kIch, kDch, kEch, kIrm, kCub, kCha},
    {kEl, kEl, kEd, kEch, kCup},
    {kDecsc, kDecrc, kDecom, kScosc, kScorc, kSave1048, kSgr},
    {kAlt47, kAlt1047, kAlt1049, kAlt1049, kDecsc, kDecrc},
    {kSgr, kSgr, kSgr, kLink},
    {kHt, kHt, kHts, kTbc, kCht, kCbt, kCha},
    {kDecawm, kReverseWrap, kBs, kCub},
    {kG0, kG1, kSo, kSi, kDecsc, kDecrc},
    {kRep, kGraphemes, kDecawm, kIrm},
    {kDecset, kDecrst, kDeckpam, kDeckpnm, kDecscusr, kTitle, kUnknown},
}};

// Those with extended ops, which real programs send less.
constexpr std::array<Kinds, 13> kExtendedFamilies = {{
    {kDecfra, kDecera, kDecsera, kDeccra, kDeccra, kDecom, kSgr},
    {kDeccara, kDecrara, kDecsace, kSgr, kDecom, kDecrqcra},
    {kDecic, kDecdc, kSl, kSr, kDecbi, kDecfi, kCup, kDecslrm, kDecstbm},
    {kDecsca, kDecsca, kDecsel, kDecsed, kDecsera, kDecera, kSgr, kDecsc, kDecrc, kCup},
    {kSpa, kSpa, kEpa, kDecsca, kEl, kEd, kEch, kDecsed, kDecstr, kCup},
    {kG2, kG3, kG0Uk, kG1Uk, kG2Uk, kG3Uk, kG0, kSs2, kSs3, kLs2, kLs3, kSi, kSo, kDecsc, kDecrc},
    {kDeccolm, kAllowColumns, kDecncsm, kTabWrap, kHt, kCht, kDecstbm},
    {kDecset, kDecset, kDecrst, kXtsave, kXtrestore, kDecrqm, kDecrqm},
    {kDecset, kDecrst, kDecrqm, kRqm, kKam, kSrm, kDecscusr, kDecrqss, kRis, kDecstr, kDecscl},
    {kDecset, kDecrst, kDeckpam, kDecscusr, kOtherKeys, kRis, kDecstr},
    {kKittyPush, kKittyPop, kKittySet, kOtherKeys, kXtqmodkeys, kAlt1049, kAlt47, kDecstr},
    {kTitle, kTitle, kPushTitle, kPushTitle, kPopTitle, kRis},
    {kDecrqss, kDecrqss, kDeccir, kDectabsr, kDecrqcra, kDecxcpr, kSgr, kHts, kTbc, kDecscusr},
}};

std::vector<OpKind> ListKinds(bool (*wanted)(const OpSpec& spec)) {
  std::vector<OpKind> kinds;
  for (const OpSpec& spec : AllOps()) {
    if (!spec.Is(kNotAControl) && wanted(spec)) kinds.push_back(spec.kind);
  }
  return kinds;
}

// The kinds of one case, each as often as its weight.
class Swarm {
 public:
  Swarm(Rng& rng, const OpMaker& maker) : rng_(rng), maker_(maker) {}

  void Add(OpKind kind, int weight) {
    if (!maker_.Allows(kind)) return;
    for (; weight > 0 && count_ < kinds_.size(); --weight) kinds_[count_++] = kind;
  }

  void AddSome(Kinds kinds, int percent) {
    for (const OpKind kind : kinds) {
      if (rng_.Percent(percent)) Add(kind, rng_.Between(1, 3));
    }
  }

  // A few families, and a few kinds that belong to none of them.
  void AddAtRandom(int most_families) {
    static const auto kFirst = ListKinds([](const OpSpec& spec) { return !spec.Is(kExtended); });
    if (maker_.takes_extended_ops() && rng_.Percent(45)) {
      AddExtended();
      most_families = (most_families + 1) / 2;
    }
    for (int count = rng_.Between(1, most_families); count > 0; --count) {
      AddSome(rng_.Pick(kFamilies), 75);
    }
    for (int count = rng_.Below(6); count > 0; --count) {
      Add(rng_.Pick(kFirst), 1);
    }
  }

  // Gives `kind` about this share of all that is there so far.
  void AddShare(OpKind kind, int percent) {
    Add(kind, 1 + static_cast<int>(count_) * percent / 100);
  }

  bool Has(OpKind kind) const {
    return std::find(kinds_.begin(), kinds_.begin() + count_, kind) != kinds_.begin() + count_;
  }
  OpKind Draw() { return count_ == 0 ? kPrint : kinds_[rng_.Below(count_)]; }

 private:
  // Queries can come in any state, so a case may have some whatever its families.
  void AddExtended() {
    static const auto kExtendedKinds =
        ListKinds([](const OpSpec& spec) { return spec.Is(kExtended); });
    static const auto kQueries = ListKinds([](const OpSpec& spec) { return spec.Is(kQuery); });
    for (int count = rng_.Between(1, 2); count > 0; --count)
      AddSome(rng_.Pick(kExtendedFamilies), 80);
    for (int count = rng_.Below(3); count > 0; --count) Add(rng_.Pick(kExtendedKinds), 1);
    for (int count = rng_.Below(3); count > 0; --count) Add(rng_.Pick(kQueries), 1);
  }

  Rng& rng_;
  const OpMaker& maker_;
  std::array<OpKind, 256> kinds_ = {};
  size_t count_ = 0;
};

Size DrawSmallSize(Rng& rng) {
  const int roll = rng.Below(400);
  if (roll == 0) return {80, 24};
  if (roll < 30) return {rng.Between(9, 26), rng.Between(1, 5)};
  if (roll < 40) return {rng.Between(2, 6), rng.Between(6, 12)};
  if (roll < 120) return {rng.Between(1, 4), rng.Between(1, 3)};
  return {rng.Between(2, 9), rng.Between(2, 5)};
}

size_t DrawLength(Rng& rng) { return rng.OneIn(40) ? rng.Between(80, 240) : rng.Between(4, 60); }

// Modes take long to come about by chance, so a case may start with them on.
void SetTheScene(Rng& rng, const Swarm& swarm, OpMaker& maker) {
  if (maker.text().makes_graphemes() && !rng.OneIn(4)) maker.Push(kGraphemes, 1);
  if (rng.OneIn(5)) maker.Add(kSgr);
  if (rng.OneIn(3) || swarm.Has(kDeccra)) maker.FillScreen();
  for (const OpKind kind : {kDecstbm, kDecslrm}) {
    if (rng.Percent(swarm.Has(kind) ? 50 : 12)) maker.Add(kind);
  }
  for (const OpKind mode : {kDecom, kIrm, kReverseWrap}) {
    if (rng.OneIn(16)) maker.Push(mode, 1);
  }
  if (rng.OneIn(16)) maker.Push(kDecawm, 0);
}

// Cores work in blocks of 8 to 64 cells, so what changes at the edge of one is worth aiming at.
void StartAtBlockEdge(Rng& rng, OpMaker& maker) {
  const int block = rng.OneOf({8, 16, 32, 64});
  const int edge = block * rng.Between(1, std::max(1, maker.size().cols / block));
  maker.Push(kCha, edge + rng.OneOf({0, 1, 1, 2}));
  if (rng.OneIn(2)) maker.PushText(kSgr, DrawSgr(rng, /*malformed=*/false));
}

void Fill(Rng& rng, Swarm& swarm, OpMaker& maker, Case& test_case) {
  SetTheScene(rng, swarm, maker);
  const size_t length = DrawLength(rng);
  while (test_case.steps.size() < length) maker.Add(swarm.Draw());
}

void InsertSome(Rng& rng, const Abilities& abilities, std::string (&draw)(Rng&),
                std::vector<Op>& steps) {
  for (size_t count = abilities.ops.Has(kUnknown) ? 1 + steps.size() / 4 : 0; count > 0; --count) {
    const Op op = Op::WithText(kBytes, draw(rng));
    steps.insert(steps.begin() + rng.Below(steps.size() + 1), op);
  }
}

}  // namespace

void Configure(Rng& rng, const Abilities& abilities, Size size, Case& test_case) {
  test_case.config.size = abilities.sizes.empty() ? abilities.Nearest(size) : abilities.sizes[0];
  const int limit = rng.OneIn(25) ? rng.OneOf({16, 33, 100, kDefaultHistory})
                                  : rng.OneOf({0, 1, 2, 2, 3, 3, 4, 5, 8});
  if (abilities.history_limit) test_case.config.history_limit = limit;
}

void MixedSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  Configure(rng, abilities, DrawSmallSize(rng), test_case);
  OpMaker maker(rng, abilities, test_case);
  Swarm swarm(rng, maker);
  swarm.AddAtRandom(rng.OneOf({2, 4, 8}));
  if (rng.OneIn(8)) swarm.Add(kResize, 1);
  swarm.AddShare(kPrint, rng.OneOf({10, 25, 50}));
  Fill(rng, swarm, maker, test_case);
}

void ReflowSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  Configure(rng, abilities, DrawSmallSize(rng), test_case);
  if (abilities.history_limit && rng.OneIn(2)) test_case.config.history_limit = 24;
  OpMaker maker(rng, abilities, test_case);
  Swarm swarm(rng, maker);
  swarm.AddSome({kNel, kLf, kCr, kCup, kSgr, kLink, kDecsc, kDecrc, kEl, kEch, kCuu, kCub}, 40);
  swarm.AddSome({kAlt1049, kAlt47, kEd, kIch, kDch, kIl, kDl, kHt, kHts, kTbc}, 15);
  if (rng.OneIn(3)) swarm.AddAtRandom(1);
  swarm.AddShare(kPrint, 80);
  swarm.AddShare(kResize, 20);
  Fill(rng, swarm, maker, test_case);
}

void BytesSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  Configure(rng, abilities, DrawSmallSize(rng), test_case);
  OpMaker maker(rng, abilities, test_case);
  Swarm swarm(rng, maker);
  swarm.AddAtRandom(2);
  swarm.AddSome({kUnknown, kSgr, kLink, kTitle, kRep}, 50);
  swarm.AddShare(kPrint, 50);
  swarm.AddShare(kBytes, rng.OneOf({20, 60}));
  Fill(rng, swarm, maker, test_case);
}

void RunsSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  const int around = rng.OneOf({16, 16, 32, 32, 64, 80, 128, 256});
  const int cols = rng.OneIn(2) ? around + rng.Between(-2, 2) : rng.Between(8, around);
  Configure(rng, abilities, {cols, rng.Between(1, 3)}, test_case);
  OpMaker maker(rng, abilities, test_case);
  Swarm swarm(rng, maker);
  swarm.AddSome({kCha, kCup, kSgr, kSgr, kEl, kEch, kIch, kDch, kCr, kLf, kRep}, 50);
  if (rng.OneIn(2)) swarm.AddAtRandom(1);
  SetTheScene(rng, swarm, maker);
  const bool strays = rng.OneIn(3);
  for (int count = rng.Between(2, 14); count > 0; --count) {
    if (rng.OneIn(4)) StartAtBlockEdge(rng, maker);
    const int longest = rng.OneOf({8, cols, cols, 3 * cols});
    const int length = rng.OneIn(5) ? cols + rng.Between(-1, 1) : rng.Between(1, longest);
    maker.Print(maker.text().Runs(length));
    if (strays && rng.OneIn(2)) {
      maker.PushText(kBytes, DrawStrayBytes(rng));
    } else if (rng.OneIn(2)) {
      maker.Push(kCr);
      maker.Push(kLf);
    }
    if (rng.OneIn(2)) maker.Add(swarm.Draw());
  }
}

void ChurnSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  Configure(rng, abilities, {rng.Between(2, 5), rng.Between(1, 3)}, test_case);
  OpMaker maker(rng, abilities, test_case);
  Swarm swarm(rng, maker);
  swarm.AddSome({kDecsc, kDecrc, kAlt47, kAlt1049, kLf, kCr, kResize}, 60);
  if (rng.OneIn(3)) swarm.AddAtRandom(1);
  const int rounds = rng.Between(100, 400);
  for (int round = 0; round < rounds; ++round) {
    maker.PushText(kLink, ";x:" + std::to_string(round));
    if (rng.OneIn(4)) maker.Add(kSgr);
    if (rng.OneIn(2)) maker.Print(maker.text().Mixed(2));
    if (rng.OneIn(12)) maker.Add(swarm.Draw());
  }
}

void HostSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  MixedSource(rng, abilities, test_case);
  InsertSome(rng, abilities, DrawCommandForHost, test_case.steps);
  if (rng.OneIn(2)) InsertSome(rng, abilities, DrawInputMode, test_case.steps);
}

void QueriesSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  MixedSource(rng, abilities, test_case);
  for (const auto draw : {DrawQuery, DrawRequestToResize, DrawAnySequence}) {
    if (rng.OneIn(2)) InsertSome(rng, abilities, *draw, test_case.steps);
  }
}

}  // namespace gridcheck
