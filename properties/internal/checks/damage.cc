// damage: a picture that is redrawn only where the subject says so shows the subject's own screen.
// A case is played with a look after every step, and again with one at each cut and at the end.

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "properties/internal/checks/frames.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

// What a host has drawn. It starts blank, and a resize keeps its top left corner.
class Picture {
 public:
  const State& state() const { return drawn_; }

  // `steps` are those since the last update.
  void Update(const State& shown, std::span<const Op> steps,
              const std::vector<check::Damage>& damage, Redraws& redraws) {
    // A report may be of any size that the screen has had since. Where a look was left out, what
    // only some of those sizes have is taken to be redrawn.
    Size size = shown.size;
    Size common = shown.size;
    for (const Op& op : steps) {
      if (op.kind != OpKind::kResize) continue;
      for (const Size other : {drawn_.size, SizeOf(op)}) {
        size = {std::max(size.cols, other.cols), std::max(size.rows, other.rows)};
        common = {std::min(common.cols, other.cols), std::min(common.rows, other.rows)};
      }
    }
    Resize(size);
    stale_.assign(size.rows, std::vector<uint8_t>(size.cols, steps.size() > 1 ? 1 : 0));
    for (int row = 0; row < common.rows; ++row) std::fill_n(stale_[row].begin(), common.cols, 0);
    for (check::Damage box : damage) {
      box.top = std::max(box.top, 0);
      box.left = std::max(box.left, 0);
      box.bottom = std::min(box.bottom, size.rows - 1);
      box.right = std::min(box.right, size.cols - 1);
      if (box.left > box.right) continue;
      box.rows_down != 0 || box.cols_right != 0 ? Scroll(box) : Mark(box);
    }
    Resize(shown.size);
    for (size_t row = 0; row < std::min(shown.screen.size(), drawn_.screen.size()); ++row) {
      Redraw(shown.screen[row].cells, stale_[row], drawn_.screen[row].cells, redraws);
    }
  }

 private:
  void Resize(Size size) {
    drawn_.size = size;
    drawn_.screen.resize(size.rows);
    for (Row& row : drawn_.screen) row.cells.resize(size.cols);
  }

  void Mark(const check::Damage& box) {
    for (int row = box.top; row <= box.bottom; ++row) {
      std::fill(stale_[row].begin() + box.left, stale_[row].begin() + box.right + 1, 1);
    }
  }

  // A cell takes along that it waits to be redrawn. What is uncovered stays as it was.
  void Scroll(const check::Damage& box) {
    const int rows = box.bottom - box.top + 1 - std::abs(box.rows_down);
    const int cols = box.right - box.left + 1 - std::abs(box.cols_right);
    for (int i = 0; i < rows; ++i) {
      const int row = box.rows_down > 0 ? box.bottom - i : box.top + i;
      for (int j = 0; j < cols; ++j) {
        const int col = box.cols_right > 0 ? box.right - j : box.left + j;
        const Position from = {row - box.rows_down, col - box.cols_right};
        drawn_.screen[row].cells[col] = drawn_.screen[from.row].cells[from.col];
        stale_[row][col] = stale_[from.row][from.col];
      }
    }
  }

  // A wide character is drawn whole, whichever half was named. One that has lost its right half
  // looks the same, whatever width the subject then gives it.
  static void Redraw(const std::vector<Cell>& shown, const std::vector<uint8_t>& stale,
                     std::vector<Cell>& drawn, Redraws& redraws) {
    const size_t cols = std::min(shown.size(), drawn.size());
    for (size_t col = 0; col < cols; ++col) {
      const bool by_left = col > 0 && shown[col - 1].width == 2 && stale[col - 1] != 0;
      const bool by_right = col + 1 < cols && shown[col].width == 2 && stale[col + 1] != 0;
      if (drawn[col].text == shown[col].text) drawn[col].width = shown[col].width;
      if (stale[col] == 0 && !by_left && !by_right) continue;
      ++redraws.cells;
      if (drawn[col] == shown[col]) continue;
      ++redraws.needed;
      drawn[col] = shown[col];
    }
  }

  State drawn_;
  std::vector<std::vector<uint8_t>> stale_;
};

class RedrawnPicture final : public Property {
 public:
  explicit RedrawnPicture(Pairing pairing) : pairing_(std::move(pairing)) {}

  // What can be seen of a cell.
  Scope scope() const override {
    Scope cells = FieldsOf<Cell, Style>().Without({Field::kProtected});
    cells.Set(Field::kColorForm);
    return cells & pairing_.subject->info().scope;
  }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    NoteSituations(test_case, pairing_.policy, reference_, evidence.situations);
    Verdict verdict;
    for (const bool every_step : {true, false}) {
      for (int mode = 0; mode < std::ssize(modes()) && !verdict.violated(); ++mode) {
        WriteScript(test_case, mode, every_step);
        ASSIGN_OR_RETURN(verdict, Watch(test_case, modes()[mode], every_step, evidence));
      }
    }
    evidence.ops_judged = StepsJudged(verdict, test_case);
    return verdict;
  }

 private:
  const std::vector<std::string>& modes() const {
    return pairing_.subject->info().abilities.damage_modes;
  }

  void WriteScript(const Case& test_case, int mode, bool every_step) {
    script_.Begin(test_case.config);
    const int last = static_cast<int>(test_case.steps.size()) - 1;
    for (int step = -1; step <= last; ++step) {
      if (step >= 0) script_.Extend(test_case.steps[step], step);
      const bool cut = step >= 0 && test_case.steps[step].kind == OpKind::kCut;
      if (step >= 0 && step < last && cut == every_step) continue;
      script_.Ask(Request::kDamage, step, {mode});
      script_.Read(step, /*recent=*/true);
    }
  }

  absl::StatusOr<Verdict> Watch(const Case& test_case, const std::string& mode, bool every_step,
                                Evidence& evidence) {
    const std::string how = mode.empty() ? "" : Cat(" in mode ", mode);
    BeginTrace(evidence.trace, scope(), "its screen", Cat("redrawn", how));
    Picture picture;
    Redraws uncounted;
    int done = 0;
    return Play(
        *pairing_.subject, script_,
        [&, cells = scope()](int step, Reading& reading) -> std::optional<Witness> {
          const State& shown = reading.state();
          const auto steps =
              std::span(test_case.steps).first(step + 1).subspan(std::exchange(done, step + 1));
          picture.Update(shown, steps, reading.host().damage,
                         every_step && step >= 0 ? evidence.redraws : uncounted);
          std::vector<Difference> stale;
          if (!Same(shown, picture.state(), cells)) {
            stale = Diff(shown, picture.state(), cells);
          }
          for (Difference& difference : stale) {
            difference.flaw = every_step ? Flaw::kRedrawn : Flaw::kRedrawnLater;
            difference.actual += how;
          }
          if (evidence.trace != nullptr) {
            State drawn = shown;
            drawn.screen = picture.state().screen;
            AddFrame(step, shown, drawn, stale, *evidence.trace);
          }
          if (stale.empty()) return std::nullopt;
          return Witness{step, std::move(stale)};
        });
  }

  Pairing pairing_;
  Script script_;
  Reference reference_;
};

absl::StatusOr<std::unique_ptr<Property>> MakeDamage(const Pairing& pairing) {
  if (pairing.subject->info().abilities.damage_modes.empty()) {
    return Unfit(pairing, "damage", "it does not say what to redraw");
  }
  return std::make_unique<RedrawnPicture>(pairing);
}

}  // namespace

PropertySpec DamageProperty() {
  return {
      .name = "damage",
      .make = MakeDamage,
      .oracle = Oracle::kOwnScreen,
      .recipe =
          {.rotas = {{"pairs", 4, 1}},
           .sources = {{"mixed", 150}, {"scrolls", 25}, {"reflow", 12}, {"bytes", 8}, {"runs", 5}},
           .looks = true},
      .smoke_cases = 3'000,
      .gate_share = 3,
      .situations = {Situation::kWrap, Situation::kScrollIntoHistory, Situation::kScreenSwitch,
                     Situation::kEraseWithBackground, Situation::kClusterWidened,
                     Situation::kReflowSplits},
  };
}

}  // namespace gridcheck
