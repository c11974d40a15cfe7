#include "gridcheck/core/terminal.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "impl/internal/concat.h"
#include "impl/internal/control/colors.h"
#include "impl/internal/terminal_access.h"

namespace gridcheck::core {
namespace internal {
namespace {

struct OptionRange {
  const char* name;
  int value;
  int lowest;
  int highest;
};

std::string RangeError(const Options& options) {
  for (const auto& [name, value, lowest, highest] : {
           OptionRange{"columns", options.cols, 1, kMaxCols},
           OptionRange{"rows", options.rows, 1, kMaxRows},
           OptionRange{"history rows", options.history_rows, 0, kMaxHistoryRows},
           OptionRange{"code points a cluster", options.cluster_code_points, 1,
                       kMaxClusterCodePoints},
       }) {
    if (value >= lowest && value <= highest) continue;
    return Concat("the number of ", name, " must be from ", lowest, " to ", highest, ", not ",
                  value);
  }
  return {};
}

}  // namespace

std::string TerminalAccess::Reset(Terminal& terminal, const Options& options) {
  if (std::string error = RangeError(options); !error.empty()) return error;
  if (options.version.size() > kMaxVersionBytes ||
      !std::ranges::all_of(options.version, IsPrintableAscii)) {
    return Concat("the version must be at most ", kMaxVersionBytes, " printable ASCII characters");
  }
  const Engine* const engine = FindEngine(options.engine);
  if (engine == nullptr) {
    std::string name(options.engine);
    std::ranges::replace_if(name, std::not_fn(IsPrintableAscii), '?');
    return Concat("this machine has no engine \"", name, "\"");
  }
  ParserOf(terminal).Reset();
  EmulatorOf(terminal).Reset(options, *engine);
  return {};
}

void FeedAndAnnounce(std::string_view bytes, Parser& parser, Emulator& emulator) {
  parser.Feed(bytes, emulator);
  if (HistoryWatcher* const watcher = emulator.watcher()) watcher->AfterCall();
}

std::string ResizeAndAnnounce(int cols, int rows, Emulator& emulator) {
  if (std::string error = RangeError({.cols = cols, .rows = rows}); !error.empty()) return error;
  emulator.Resize(cols, rows);
  if (HistoryWatcher* const watcher = emulator.watcher()) watcher->AfterCall();
  return {};
}

}  // namespace internal

Terminal::Terminal(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Terminal::Terminal() : parts_(std::make_unique<Parts>()) {
  internal::TerminalAccess::Reset(*this, {});
}
Terminal::Terminal(const Terminal& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}
Terminal::Terminal(Terminal&& other) noexcept = default;
Terminal& Terminal::operator=(Terminal&& other) noexcept = default;
Terminal::~Terminal() = default;

Terminal& Terminal::operator=(const Terminal& other) {
  if (this == &other) return *this;
  if (parts_ == nullptr) parts_ = std::make_unique<Parts>();
  parts_->emulator.AnnounceReplacement();
  *parts_ = *other.parts_;
  return *this;
}

void Terminal::SetCallbacks(Callbacks callbacks) {
  parts_->emulator.callbacks() = std::move(callbacks);
}

void Terminal::Feed(std::string_view bytes) {
  internal::FeedAndAnnounce(bytes, parts_->parser, parts_->emulator);
}

const Options& Terminal::options() const { return parts_->emulator.options(); }

const State& Terminal::state() const { return parts_->emulator.state(); }

RowView Terminal::row(int index) const { return row(state().screen, index); }

RowView Terminal::row(Screen screen, int index) const {
  return parts_->emulator.grid(screen)[index].View();
}

int Terminal::history_size() const { return parts_->emulator.history().size(); }

RowView Terminal::history_row(int index, RowBuffer& buffer) const {
  return internal::ViewPackedRow(parts_->emulator.history()[index], state().cols, buffer);
}

int64_t Terminal::first_row_number() const { return parts_->emulator.rows_forgotten(); }

RowView Terminal::numbered_row(int64_t number, RowBuffer& buffer) const {
  return parts_->emulator.NumberedRow(state().screen, number, buffer);
}

Place Terminal::cursor_place() const { return parts_->emulator.CursorPlace(); }

std::optional<Place> Terminal::Track(Place cell) const { return parts_->emulator.Track(cell); }

std::optional<Location> Terminal::Locate(Place place) const {
  const internal::Emulator::Whereabouts found = parts_->emulator.Find(place);
  if (found.fate > internal::Emulator::Whereabouts::kThere) return std::nullopt;
  return Location{found.screen, found.at};
}

Link Terminal::link(LinkId id) const { return parts_->emulator.links().Get(id); }

uint32_t Terminal::color(int number) const { return internal::ColorOf(number, parts_->emulator); }

std::string Terminal::unfinished() const { return parts_->parser.Unfinished(); }

std::vector<int> Terminal::TakeChangedRows() { return parts_->emulator.grid().TakeChangedRows(); }

Changes Terminal::TakeChanges() {
  internal::Grid& grid = parts_->emulator.grid();
  const auto [count, top, bottom] = grid.TakeScroll();
  return {count, top, bottom, grid.TakeChangedRows()};
}

}  // namespace gridcheck::core
