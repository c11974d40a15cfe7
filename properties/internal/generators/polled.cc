// The output of a build or a server, with a cut wherever someone looks at the screen.

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

class PolledOutput {
 public:
  PolledOutput(Rng& rng, const Abilities& abilities, Case& test_case)
      : rng_(rng),
        case_(test_case),
        ops_(rng, abilities, test_case),
        period_(rng.Below(6) == 0 ? 1 + rng.Below(3) : 0),
        lines_between_polls_(1 + rng.Below(std::max(1, test_case.config.size.rows / 3))) {}

  void AddEvent() {
    const int roll = rng_.Below(100);
    if (roll < 55) {
      Print(NextLine());
    } else if (roll < 72) {
      AddLineInPieces();
    } else if (roll < 86) {
      AddProgressBar();
    } else if (roll < 89) {
      AddClear();
    } else if (roll < 92) {
      AddDetour();
    }
    ops_.Push(OpKind::kCr);
    ops_.Push(OpKind::kLf);
    if (rng_.Below(lines_between_polls_) == 0) Poll();
  }

 private:
  void Print(std::string text) { ops_.Print(std::move(text)); }
  void Poll() { case_.steps.push_back(Op::Of(OpKind::kCut)); }

  // Periodic lines, on which several shifts match, or lines that are all different.
  std::string NextLine() {
    ++lines_;
    if (period_ > 0) return std::string(1, static_cast<char>('a' + lines_ % period_));
    return Cat(lines_, ops_.text().Mixed(1 + rng_.Below(ops_.size().cols)));
  }

  // Often the first piece just fills the row.
  void AddLineInPieces() {
    const int cols = ops_.size().cols;
    Print(rng_.Below(2) == 0 ? ops_.text().Ascii(cols) : NextLine());
    Poll();
    Print(ops_.text().Mixed(1 + rng_.Below(cols)));
  }

  void AddProgressBar() {
    for (int percent = rng_.Below(50); percent < 100; percent += 30 + rng_.Below(40)) {
      Print(Cat(percent, "%"));
      if (rng_.Below(2) == 0) Poll();
      ops_.Push(OpKind::kCr);
      ops_.Push(OpKind::kEl);
    }
    Print(NextLine());
  }

  void AddClear() {
    ops_.Push(OpKind::kCup);
    ops_.Push(OpKind::kEd, 2 * rng_.Below(2));
    Print(NextLine());
  }

  void AddDetour() {
    ops_.Push(OpKind::kAlt1049, 1);
    ops_.FillScreen();
    Poll();
    ops_.Push(OpKind::kAlt1049, 0);
  }

  Rng& rng_;
  Case& case_;
  OpMaker ops_;
  int period_;  // 0 for none.
  int lines_between_polls_;
  int lines_ = 0;
};

}  // namespace

void PolledSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  const Size size = rng.Below(100) == 0 ? Size{80, 24} : Size{3 + rng.Below(12), 3 + rng.Below(6)};
  test_case.config.size = abilities.Nearest(size);
  PolledOutput output(rng, abilities, test_case);
  for (int events = size.rows + rng.Below(2 * size.rows); events > 0; --events) output.AddEvent();
}

}  // namespace gridcheck
