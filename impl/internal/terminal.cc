#include "gridcheck/core/terminal.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "impl/internal/control/colors.h"
#include "impl/internal/parser/parser.h"
#include "impl/internal/screen/emulator.h"
#include "impl/internal/screen/invariants.h"

namespace gridcheck::core {
namespace {

struct OptionRange {
  const char* name;
  int value;
  int lowest;
  int highest;
};

absl::Status CheckRanges(const Options& options) {
  for (const auto& [name, value, lowest, highest] : {
           OptionRange{"columns", options.cols, 1, kMaxCols},
           OptionRange{"rows", options.rows, 1, kMaxRows},
           OptionRange{"history rows", options.history_rows, 0, kMaxHistoryRows},
           OptionRange{"code points a cluster", options.cluster_code_points, 1,
                       kMaxClusterCodePoints},
       }) {
    if (value >= lowest && value <= highest) continue;
    return absl::InvalidArgumentError(absl::StrCat("the number of ", name, " must be from ", lowest,
                                                   " to ", highest, ", not ", value));
  }
  return absl::OkStatus();
}

}  // namespace

struct Terminal::Parts {
  internal::Parser parser;
  internal::Emulator emulator;
};

absl::StatusOr<Terminal> Terminal::Create(const Options& options) {
  Terminal terminal(std::make_unique<Parts>());
  if (absl::Status status = terminal.Reset(options); !status.ok()) return status;
  return terminal;
}

Terminal::Terminal(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Terminal::Terminal() : parts_(std::make_unique<Parts>()) { Reset({}).IgnoreError(); }
Terminal::Terminal(const Terminal& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}
Terminal::Terminal(Terminal&& other) noexcept = default;
Terminal& Terminal::operator=(Terminal&& other) noexcept = default;
Terminal::~Terminal() = default;

Terminal& Terminal::operator=(const Terminal& other) {
  if (this == &other) return *this;
  if (parts_ == nullptr) parts_ = std::make_unique<Parts>();
  *parts_ = *other.parts_;
  return *this;
}

absl::Status Terminal::Reset(const Options& options) {
  if (absl::Status status = CheckRanges(options); !status.ok()) return status;
  if (options.version.size() > kMaxVersionBytes ||
      !std::ranges::all_of(options.version, absl::ascii_isprint)) {
    return absl::InvalidArgumentError(absl::StrCat("the version must be at most ", kMaxVersionBytes,
                                                   " printable ASCII characters"));
  }
  const internal::Engine* const engine = internal::FindEngine(options.engine);
  if (engine == nullptr) {
    return absl::InvalidArgumentError(absl::StrCat(
        "this machine has no engine \"", absl::CHexEscape(std::string(options.engine)), "\""));
  }
  parts_->parser.Reset();
  parts_->emulator.Reset(options, *engine);
  return absl::OkStatus();
}

void Terminal::SetCallbacks(Callbacks callbacks) {
  parts_->emulator.callbacks() = std::move(callbacks);
}

void Terminal::Feed(std::string_view bytes) { parts_->parser.Feed(bytes, parts_->emulator); }

absl::Status Terminal::Resize(int cols, int rows) {
  if (absl::Status status = CheckRanges({.cols = cols, .rows = rows}); !status.ok()) return status;
  parts_->emulator.Resize(cols, rows);
  return absl::OkStatus();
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

Link Terminal::link(LinkId id) const { return parts_->emulator.links().Get(id); }

uint32_t Terminal::color(int number) const { return internal::ColorOf(number, parts_->emulator); }

std::string Terminal::unfinished() const { return parts_->parser.Unfinished(); }

std::vector<int> Terminal::TakeChangedRows() { return parts_->emulator.grid().TakeChangedRows(); }

absl::Status Terminal::CheckInvariants() const {
  const std::string fault = internal::FindBrokenInvariant(parts_->emulator);
  return fault.empty() ? absl::OkStatus() : absl::InternalError(fault);
}

}  // namespace gridcheck::core
