#include "properties/internal/checks/frames.h"

#include <algorithm>
#include <utility>

namespace gridcheck {
namespace {

constexpr size_t kMostFrames = 512;
constexpr size_t kMostFrameCells = 300'000;
constexpr size_t kFrameHistoryRows = 12;

// A row without cells takes less room than a cell.
size_t CellsIn(const Frame& frame) {
  size_t cells = 0;
  const auto count = [&](const auto& rows) {
    for (const Row& row : rows) cells += 1 + row.cells.size();
  };
  for (const State* state : {&frame.expected, &frame.actual}) {
    count(state->screen);
    count(state->hidden_screen);
    count(state->history);
  }
  return cells;
}

// `newest_from` is the first row of history that is kept whether or not it differs.
State ShownPart(const State& state, size_t newest_from,
                const std::vector<Difference>& differences) {
  State shown;
  static_cast<Registers&>(shown) = state;
  shown.history_hidden = state.history_hidden;
  shown.far_numbers = state.far_numbers;
  shown.screen = state.screen;
  shown.history.resize(state.history.size());
  for (size_t row = newest_from; row < state.history.size(); ++row) {
    shown.history[row] = state.history[row];
  }
  for (const Difference& difference : differences) {
    if (difference.area == Area::kHiddenScreen && shown.hidden_screen.empty()) {
      shown.hidden_screen = state.hidden_screen;
    }
    const int row = difference.row;
    if (difference.area == Area::kHistory && row >= 0 && row < std::ssize(state.history)) {
      shown.history[row] = state.history[row];
    }
  }
  return shown;
}

}  // namespace

void AddFrame(int step, const State& expected, const State& actual,
              std::vector<Difference> differences, Trace& trace) {
  const size_t longest = std::max(expected.history.size(), actual.history.size());
  const size_t newest_from = longest - std::min(longest, kFrameHistoryRows);
  std::vector<Frame>& frames = trace.frames;
  frames.push_back({step, ShownPart(expected, newest_from, differences),
                    ShownPart(actual, newest_from, differences), std::move(differences)});
  // Neighbours are of about one size.
  const size_t room =
      std::clamp<size_t>(kMostFrameCells / (1 + CellsIn(frames.back())), 1, kMostFrames);
  if (frames.size() > room) frames.erase(frames.begin(), frames.end() - std::ptrdiff_t(room));
}

int FramesKept(const Config& config) {
  const size_t cells = 2 * static_cast<size_t>(config.size.cols) * config.size.rows;
  return static_cast<int>(std::clamp<size_t>(kMostFrameCells / cells, 1, kMostFrames));
}

}  // namespace gridcheck
