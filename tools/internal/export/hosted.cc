#include "tools/internal/export/hosted.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/base/cat.h"
#include "properties/internal/checks/footprint_cycle.h"

namespace gridcheck {
namespace {

// The bytes between two other steps go in one write, and a `place` names its very cell.
void AppendStep(const Op& step, Size& size, std::vector<Op>& steps) {
  if (step.kind == OpKind::kResize) size = SizeOf(step);
  if (step.kind == OpKind::kPlace) {
    const auto [row, col] = CellOfPlace(step, size);
    steps.push_back(Op::Of(step.kind, row + 1, col + 1));
  } else if (step.kind == OpKind::kScrollBack) {
    steps.push_back(Op::Of(step.kind, RowsOfScrollBack(step)));
  } else if (SpecOf(step.kind).Is(kUnsent)) {
    steps.push_back(step);
  } else if (!steps.empty() && steps.back().kind == OpKind::kBytes) {
    AppendBytes(step, steps.back().text);
  } else {
    steps.push_back(Op::WithText(OpKind::kBytes, WireBytes(step)));
  }
}

}  // namespace

absl::Status FillHostedTest(const Finding& finding, ExportedTest& test) {
  if (finding.witness.differences.empty()) {
    return BadInput("a test of ", finding.seed.property, " needs a --subject that fails the seed");
  }
  const Difference& failure = finding.witness.differences.front();
  const Case& from = finding.seed.test_case;
  const auto played = std::span(from.steps).first(finding.witness.step + 1);
  std::vector<Op>& steps = test.test_case.steps;
  steps.clear();
  Size size = from.config.size;
  const auto expect = [&](std::string name, std::string value, std::string note) {
    test.details = {{.part = std::move(name), .expected = std::move(value)}};
    test.notes.push_back(std::move(note));
  };

  if (finding.oracle == Oracle::kSteadyMemory) {
    const size_t start = CycleStartOf(from);
    for (size_t step = 0; step < start; ++step) {
      if (from.steps[step].kind != OpKind::kCut) AppendStep(from.steps[step], size, steps);
    }
    steps.push_back(Op::Of(OpKind::kCut));
    for (const Op& step : std::span(from.steps).subspan(start)) {
      if (IsSentInCycle(step)) AppendStep(InRound(step, 0), size, steps);
    }
    expect("bytes_in_a_round", "0",
           "Fill the history, then repeat the steps after the cut 16,384 times, with the round's "
           "number in place of any 00000 and new direct colours. Give the growth of memory in the "
           "second half, divided by 8,192 and rounded down.");
  } else if (finding.oracle == Oracle::kOwnScreen) {
    const Op cut = Op::Of(OpKind::kCut);
    steps.push_back(cut);
    for (const Op& step : played) {
      AppendStep(step, size, steps);
      const bool looks = failure.flaw != Flaw::kRedrawnLater || &step == &played.back();
      if (looks && steps.back() != cut) steps.push_back(cut);
    }
    expect(
        "stale_cells", "0",
        "Keep a picture of the screen, and at each cut redraw only what the terminal says has "
        "changed. Give the number of cells in which the picture and the screen differ at the end.");
  } else {
    const bool viewport = failure.flaw == Flaw::kViewport;
    if (failure.IsBreakdown()) return BadInput("the subject breaks down, so no place is known");
    if (!viewport && std::ranges::count(played, OpKind::kPlace, &Op::kind) != 1) {
      return BadInput("a test can follow only one place");
    }
    for (const Op& step : played) AppendStep(step, size, steps);
    expect(viewport ? "viewport" : "place", failure.expected,
           "A place step tracks that row and column, from 1, and scroll-back puts the viewport so "
           "many rows above the screen. Give where the place, or the viewport's top row, is at the "
           "end: as \"gone\", \"row 2\" or \"1 above the screen\", then \", column 3\" if it has "
           "one.");
  }
  return absl::OkStatus();
}

}  // namespace gridcheck
