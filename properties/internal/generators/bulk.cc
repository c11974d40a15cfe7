// Cases that fill a terminal's history, tables and buffers. Thousands of ops go into one step of
// raw bytes, so the subject is read only a few times. The shrinker takes such a step apart again.

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/sequence.h"
#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/payloads.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

class Bulk {
 public:
  Bulk(Rng& rng, const Abilities& abilities, Case& test_case)
      : rng_(rng), abilities_(abilities), case_(test_case) {}

  void FillDefaultHistory() { FillHistory(kDefaultHistory); }
  void FillSmallerHistory() { FillHistory(rng_.OneOf({255, 256, 257, 1000, 1024, 4096})); }
  void ManyStyles() { Many(&Bulk::AddStyle, rng_.OneOf({1100, 4200, 4200})); }
  void ManyLinks() { Many(&Bulk::AddLink, rng_.OneOf({1100, 4200})); }
  void ManyClusters() { Many(&Bulk::AddCluster, rng_.OneOf({1100, 4200})); }
  void WriteAPage() { LongWrite(1 << 12); }
  void WriteAPipeful() { LongWrite(1 << 16); }
  void Stripes();
  void LongRepeat();
  void LongLine();
  void LinkedRows();
  void HugeGrid();
  void Marathon();
  void LinksPastLimit(bool long_links, bool on_screen);
  void StringAtLimit(int limit);

 private:
  using AddItem = void (Bulk::*)(int number, OpMaker& maker);

  OpMaker Begin(Size size, int history_limit);
  void JoinFrom(size_t first);
  void Finish(OpMaker& maker, int ops);
  void FillHistory(int limit);
  void Many(AddItem add, int count);
  void LongWrite(int bytes);
  void AddStyle(int number, OpMaker& maker);
  void AddLink(int number, OpMaker& maker);
  void AddCluster(int number, OpMaker& maker);

  // A subject that cannot be given a limit may keep more rows than the model.
  int MostRows(int wanted) const {
    return abilities_.history_limit ? wanted : std::min(wanted, kDefaultHistory * 9 / 10);
  }

  Rng& rng_;
  const Abilities& abilities_;
  Case& case_;
  int salt_ = rng_.Below(1 << 20);
};

OpMaker Bulk::Begin(Size size, int history_limit) {
  Configure(rng_, abilities_, size, case_);
  if (abilities_.history_limit) case_.config.history_limit = history_limit;
  return {rng_, abilities_, case_};
}

// The bytes are well formed, so they also go to a subject that lacks malformed ones.
void Bulk::JoinFrom(size_t first) {
  std::string bytes;
  for (size_t step = first; step < case_.steps.size(); ++step)
    AppendBytes(case_.steps[step], bytes);
  case_.steps.resize(first);
  case_.steps.push_back(Op::WithText(OpKind::kBytes, std::move(bytes)));
}

// A few ops that move, drop or rebuild what has been stored.
void Bulk::Finish(OpMaker& maker, int ops) {
  using enum OpKind;
  for (; ops > 0; --ops) {
    const OpKind kind = rng_.OneOf({kPrint, kLf, kSu, kSd, kIl, kDl, kIch, kEd, kAlt1049, kCup});
    maker.Add(kind);
  }
  if (abilities_.reflow && rng_.OneIn(3)) maker.Add(kResize);
}

// Each line holds its number, so that one in the wrong place shows.
void Bulk::FillHistory(int limit) {
  OpMaker maker = Begin({rng_.Between(3, 4), rng_.Between(1, 3)}, limit);
  const int past = rng_.OneOf({3, 70, 300, std::min(limit, 1100) + 3});
  const bool styled = rng_.OneIn(3);
  for (int line = 0; line < MostRows(limit + past); ++line) {
    if (styled && line % 7 == 0) maker.PushText(OpKind::kSgr, Cat(31 + line % 6));
    maker.Print({static_cast<char>('A' + line / 26 % 26), static_cast<char>('a' + line % 26)});
    maker.Push(OpKind::kCr);
    maker.Push(OpKind::kLf);
  }
  JoinFrom(0);
  maker.Push(OpKind::kLf);  // A history that drops rows in pairs is right at every other row.
  Finish(maker, 2);
}

void Bulk::AddStyle(int number, OpMaker& maker) {
  const int color = salt_ + number;
  maker.PushText(OpKind::kSgr, Cat(salt_ % 3 == 0 ? 48 : 38, ";2;", color >> 16 & 255, ";",
                                   color >> 8 & 255, ";", color & 255));
  maker.Print(maker.text().Ascii(1));
}

void Bulk::AddLink(int number, OpMaker& maker) {
  maker.PushText(OpKind::kLink, salt_ % 3 == 0 ? Cat("id=", number, ";x:") : Cat(";x:", number));
  maker.Print(maker.text().Ascii(1));
}

// No letter composes with these marks, which are as old as Unicode 1.1.
void Bulk::AddCluster(int number, OpMaker& maker) {
  constexpr int kMarks = 10;
  std::u32string text = {static_cast<char32_t>('a' + number % 26)};
  for (int rest = number / 26 + 1; abilities_.combining && rest > 0; rest /= kMarks) {
    text += U"\u0316\u0317\u0318\u0319\u031C\u031D\u031E\u031F\u0320\u0329"[rest % kMarks];
  }
  maker.Print(ToUtf8(text));
}

// They all stay on the screen, or pass through it into the history or into nothing. The first is
// also held by a saved cursor, or by the hidden screen.
void Bulk::Many(AddItem add, int count) {
  using enum OpKind;
  const int cols = rng_.Between(30, 70);
  const int fate = rng_.Below(3);
  OpMaker maker = Begin({cols, fate == 0 ? count / cols + 2 : 2}, fate == 1 ? 2 : kDefaultHistory);
  const bool hidden = fate == 1 && rng_.OneIn(2);
  (this->*add)(0, maker);
  if (fate == 1 && !hidden) maker.Push(kEl, 2);
  maker.Push(hidden ? Op::Of(kAlt1049, 1) : Op::Of(kDecsc));
  const size_t first = case_.steps.size();
  for (int number = 1; number < count; ++number) (this->*add)(number, maker);
  JoinFrom(first);
  maker.Push(hidden ? Op::Of(kAlt1049, 0) : Op::Of(kDecrc));
  maker.Print("z");
  Finish(maker, 1);
}

// Characters and sequences of several bytes lie across whatever a buffer's end may be.
void Bulk::LongWrite(int bytes) {
  OpMaker maker = Begin({rng_.Between(30, 80), 2}, kDefaultHistory);
  const int wanted = bytes + rng_.OneOf({1, 2, 100, 1000});
  const bool one_run = rng_.OneIn(3);
  for (int written = 0; written < wanted;) {
    const size_t first = case_.steps.size();
    if (!one_run) maker.PushText(OpKind::kSgr, Cat("38;5;", 16 + rng_.Below(240)));
    maker.Print(abilities_.wide ? rng_.OneOf({"é─", "──", "中文", "a─"}) : maker.text().Ascii(2));
    for (size_t step = first; step < case_.steps.size(); ++step) {
      written += static_cast<int>(WireBytes(case_.steps[step]).size());
    }
  }
  JoinFrom(0);
  Finish(maker, 1);
}

// Wide rows of few styles, which change at every column in one row or another.
void Bulk::Stripes() {
  OpMaker maker = Begin({rng_.Between(130, 270), 2}, kDefaultHistory);
  for (int cell = 0; cell < 16 * maker.size().cols; ++cell) {
    if (rng_.OneIn(2)) maker.PushText(OpKind::kSgr, rng_.OneOf({"0", "0;1", "0;41"}));
    maker.Print(maker.text().Ascii(1));
  }
  JoinFrom(0);
  Finish(maker, 1);
}

void Bulk::LongRepeat() {
  OpMaker maker = Begin({rng_.Between(17, 40), 2}, 3);
  maker.Print(maker.text().Ascii(2));
  maker.Push(OpKind::kRep, rng_.OneOf({32768, 32769, 65535, 65535}));
  Finish(maker, 1);
}

// One line of more cells than 16 bits can count, which is wrapped again.
void Bulk::LongLine() {
  if (!abilities_.reflow) return LongRepeat();
  OpMaker maker = Begin({rng_.Between(70, 80), 2}, kDefaultHistory);
  const int cols = maker.size().cols;
  maker.Print(maker.text().Ascii(MostRows(66'000 / cols + 1) * cols));
  maker.Push(OpKind::kResize, abilities_.Nearest({cols + 3, 2}).cols, maker.size().rows);
}

// As `ls --hyperlink` writes, on a screen of the usual size.
void Bulk::LinkedRows() {
  OpMaker maker = Begin({80, 24}, kDefaultHistory);
  for (int row = 0; row < 700; ++row) {
    maker.PushText(OpKind::kLink, Cat(";x:", row));
    maker.Print(maker.text().Ascii(rng_.Between(1, 30)));
    maker.PushText(OpKind::kLink, ";");
    maker.Push(OpKind::kCr);
    maker.Push(OpKind::kLf);
  }
  JoinFrom(0);
}

// More cells than 16 bits can count.
void Bulk::HugeGrid() {
  using enum OpKind;
  OpMaker maker = Begin({rng_.Between(257, 260), rng_.Between(257, 260)}, 3);
  const auto [cols, rows] = maker.size();
  maker.Print(maker.text().Ascii(3));
  maker.Push(kCup, std::max(1, rows - 1), std::max(1, cols - 2));
  maker.Print(maker.text().Ascii(6));
  JoinFrom(0);
  maker.Push(rng_.OneOf({Op::Of(kEd, 1), Op::Of(kEd, 2), Op::Of(kSu), Op::Of(kSd)}));
}

// More styles and scrolls than 16 bits can count, though few are in use at once.
void Bulk::Marathon() {
  constexpr int kSteps = 8;
  constexpr int kItemsInAStep = 8300;
  OpMaker maker = Begin({abilities_.history_limit ? 1 : 16, 2}, 3);
  for (int number = 0; number < kSteps * kItemsInAStep;) {
    const size_t first = case_.steps.size();
    for (const int end = number + kItemsInAStep; number < end; ++number) {
      AddStyle(number, maker);
    }
    JoinFrom(first);
  }
}

// More links than our core keeps, or more bytes of them.
void Bulk::LinksPastLimit(bool long_links, bool on_screen) {
  constexpr int kCols = 256;
  const int count = long_links ? 4300 : 65'600;
  OpMaker maker = Begin({kCols, on_screen ? count / kCols + 1 : 2}, kDefaultHistory);
  for (int number = 0; number < count; ++number) {
    maker.PushText(OpKind::kLink, Cat(";", number, std::string(long_links ? 4000 : 0, 'x')));
    maker.Print("a");
  }
  JoinFrom(0);
}

void Bulk::StringAtLimit(int limit) {
  OpMaker maker = Begin({rng_.Between(2, 5), 2}, 3);
  maker.PushText(OpKind::kLink, ";x:a");
  maker.PushText(OpKind::kBytes, DrawStringAtLimit(rng_, limit));
  maker.Print("a");
}

}  // namespace

void LimitsSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case) {
  Bulk bulk(rng, abilities, test_case);
  constexpr uint64_t kLap = 1000;
  // The dearest come last, after the smoke budget.
  switch (turn % kLap) {
    case 60:
      return bulk.LinksPastLimit(/*long_links=*/false, /*on_screen=*/true);
    case 70:
      return bulk.LinksPastLimit(/*long_links=*/false, /*on_screen=*/false);
    case kLap - 2:
    case kLap - 1:
      return bulk.LinksPastLimit(/*long_links=*/true, /*on_screen=*/turn % 2 == 0);
    default:
      return bulk.StringAtLimit(turn % 50 == 49 ? 1 << 20 : kMaxStringLength);
  }
}

void BulkSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case) {
  static constexpr std::array kTurns = {
      &Bulk::ManyStyles,   &Bulk::WriteAPage,         &Bulk::FillSmallerHistory, &Bulk::ManyLinks,
      &Bulk::ManyClusters, &Bulk::FillDefaultHistory, &Bulk::WriteAPipeful,      &Bulk::LongRepeat,
      &Bulk::ManyStyles,   &Bulk::FillSmallerHistory, &Bulk::ManyLinks,          &Bulk::HugeGrid,
      &Bulk::Stripes};
  constexpr uint64_t kTurnsToAMarathon = 120;
  constexpr uint64_t kFirstMarathon = 25;
  Bulk bulk(rng, abilities, test_case);
  if (turn % kTurnsToAMarathon == kFirstMarathon) return bulk.Marathon();
  constexpr uint64_t kTurnsToARareOne = 39;
  if (turn % kTurnsToARareOne == 8) return bulk.LinkedRows();
  if (turn % kTurnsToARareOne == 9) return bulk.LongLine();
  (bulk.*kTurns[turn % kTurns.size()])();
}

}  // namespace gridcheck
