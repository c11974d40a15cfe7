#include "properties/internal/subjects/core/core_audit.h"

#include <algorithm>
#include <string>
#include <utility>

#include "gridcheck/core/snapshot.h"
#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "model/state/diff.h"
#include "properties/internal/process/progress.h"
#include "properties/internal/subjects/core/core_input.h"
#include "properties/internal/subjects/core/core_listener.h"
#include "properties/internal/subjects/core/core_state.h"

namespace gridcheck {
namespace {

// Answers are made of numbers, punctuation and a few final bytes.
bool IsTameReply(std::string_view reply) {
  // Only the report of tab stops grows with the grid, by at most four digits and a slash a column.
  const size_t longest = reply.starts_with("\x1bP2$u") ? size_t{5} * core::kMaxCols : 2048;
  if (reply == Cat("\x1bP>|", core::Options().version, "\x1b\\")) return true;
  return reply.size() <= longest && reply.starts_with('\x1b') &&
         reply.find_first_not_of(
             "\x1b[P\\?>;:$!~\" +*/|{}@0123456789ABCDEFGHIJKLMNORcmnpqrstuxy") == std::string::npos;
}

// A terminal, and what its callbacks have said.
class Embedder {
 public:
  explicit Embedder(core::Terminal terminal) : terminal_(std::move(terminal)) {
    terminal_.SetCallbacks({
        .reply =
            [this](std::string_view reply) {
              if (!reply.starts_with("\x1b]")) replies_.emplace_back(reply);
            },
        .row_left = [this](const core::RowView& /*row*/) { ++top_row_; },
        .resized =
            [this](int cols, int rows) {
              size_ = {cols, rows};
              resized_ = true;
            },
    });
  }
  Embedder(const Embedder&) = delete;
  Embedder& operator=(const Embedder&) = delete;

  absl::Status Do(const Script& script, const Action& action) {
    replies_.clear();
    top_row_ = terminal_.top_row_number();
    // Rows of the history that a resize wraps again have left the screen long before.
    resized_ = action.kind == Action::Kind::kResize && terminal_.history_size() > 0;
    size_ = {terminal_.state().cols, terminal_.state().rows};
    absl::Status status;
    if (action.kind == Action::Kind::kResize) {
      status = terminal_.Resize(action.size.cols, action.size.rows);
      size_ = action.size;
    }
    terminal_.Feed(script.BytesOf(action));
    reader_.Read(terminal_, state_);
    return status;
  }

  core::Terminal& terminal() { return terminal_; }
  const State& state() const { return state_; }
  const std::vector<std::string>& replies() const { return replies_; }
  Size size() const { return size_; }
  // What the top row's number has to be. A resize may number the rows anew.
  int64_t top_row() const { return resized_ ? terminal_.top_row_number() : top_row_; }

 private:
  core::Terminal terminal_;
  CoreReader reader_;
  State state_;
  std::vector<std::string> replies_;
  Size size_;
  int64_t top_row_ = 0;
  bool resized_ = false;
};

std::vector<Difference> BrokenPromises(Embedder& original, const Embedder& copy) {
  const State& state = original.state();
  if (original.size() != state.size) {
    return {{.part = "resized",
             .expected = Cat(state.size.cols, "x", state.size.rows),
             .actual = "no word of it"}};
  }
  if (const int64_t top = original.terminal().top_row_number(); top != original.top_row()) {
    return {{.part = "top_row_number", .expected = Cat(original.top_row()), .actual = Cat(top)}};
  }
  for (const std::string& reply : original.replies()) {
    if (!IsTameReply(reply)) {
      return {{.part = "reply",
               .expected = "a control sequence alone",
               .actual = Quote(reply.substr(0, 40))}};
    }
  }
  if (copy.replies() != original.replies()) {
    return {
        {.flaw = Flaw::kCopy, .part = "reply", .expected = "the original's", .actual = "another"}};
  }
  if (Same(state, copy.state(), Scope::All())) return {};
  std::vector<Difference> differences = Diff(state, copy.state(), Scope::All());
  for (Difference& difference : differences) difference.flaw = Flaw::kCopy;
  return differences;
}

// How `target` differs from `expected` once it has been fed `snapshot`.
std::vector<Difference> RestoreFaults(const core::Terminal& expected, core::Terminal target,
                                      const std::string& snapshot, size_t most_rows = SIZE_MAX) {
  target.Feed(snapshot);
  State want;
  State got;
  CoreReader().Read(expected, want);
  CoreReader().Read(target, got);
  while (want.history.size() > most_rows) want.history.pop_front();
  if (!Same(want, got, Scope::All())) return Diff(want, got, Scope::All());
  // What the checker's states leave out.
  if (target.state().colors == expected.state().colors &&
      target.state().modes == expected.state().modes &&
      target.unfinished() == expected.unfinished())
    return {};
  return {{.part = "snapshot",
           .expected = "the same colours, modes and unfinished sequence",
           .actual = "others"}};
}

// Only a pending wrap, or a cursor outside the margins of origin mode, may need our own string.
std::vector<Difference> ModelRestoreFaults(const core::Terminal& used) {
  State want;
  CoreReader().Read(used, want);
  const auto [row, col] = want.cursor.at;
  const Margins box = want.margins;
  const bool inside = row >= box.top && row <= box.bottom && col >= box.left && col <= box.right;
  if (want.cursor.pending_wrap || (want.cursor.origin_mode && !inside)) return {};
  Reference model;
  model.Reset({.size = want.size, .history_limit = 0});
  model.Apply(Op::WithText(OpKind::kBytes, core::Snapshot(used, {.history_rows = 0})));
  const Scope scope = {Field::kText, Field::kWidth, Field::kCursor, Field::kMargins,
                       Field::kOriginMode};
  return Same(want, model.state(), scope) ? std::vector<Difference>()
                                          : Diff(want, model.state(), scope);
}

// The snapshot's options, and the terminal's options that the property `snapshot` leaves off.
std::vector<Difference> SnapshotFaults(const core::Terminal& used) {
  const core::Terminal fresh = *core::Terminal::Create(used.options());
  const int rows = used.history_size() / 2;
  const std::string part = core::Snapshot(used, {.unfinished = false, .history_rows = rows});
  std::vector<Difference> faults = RestoreFaults(used, fresh, part + used.unfinished(), rows);
  if (faults.empty()) faults = RestoreFaults(used, fresh, core::Snapshot(used));
  if (faults.empty()) faults = ModelRestoreFaults(used);
  // With its preamble it does to a used terminal what one without does to a fresh one.
  if (faults.empty()) faults = RestoreFaults(fresh, used, core::Snapshot(fresh, {.reset = true}));
  return faults;
}

}  // namespace

absl::StatusOr<std::optional<Witness>> AuditCore(const Script& script) {
  // The size chooses the options, so that a seed needs no more lines.
  const auto [cols, rows] = script.config().size;
  core::Options options = OptionsFor(script.config());
  options.allow_resize = options.allow_checksums = options.kitty_keyboard = (cols + rows) % 4 != 0;
  options.erase_keeps_pending_wrap = options.erase_ends_line_above = true;
  options.theme.cursor = 0x123456;
  std::string version(options.version);
  options.version = version;
  ASSIGN_OR_RETURN(core::Terminal fresh, core::Terminal::Create(options));
  std::ranges::fill(version, '?');  // The terminal has promised to keep a copy.
  if (fresh.options().version != core::Options().version) {
    return Witness{-1, {{.part = "version", .expected = "as it was given", .actual = "another"}}};
  }
  if (fresh.first_row_number() != 0) {
    return Witness{-1, {{.part = "first_row_number", .expected = "0", .actual = "another"}}};
  }
  CoreListener listener(fresh, script.config());
  Embedder copy(fresh);
  Embedder original(std::move(fresh));
  for (const Action& action : script.actions()) {
    ReportStep(action.step);
    copy.terminal() = original.terminal();
    absl::Status status = original.Do(script, action);
    status.Update(copy.Do(script, action));
    if (!status.ok()) return status;
    std::vector<Difference> broken = BrokenPromises(original, copy);
    if (broken.empty())
      broken = action.kind == Action::Kind::kResize ? listener.Resize(action.size)
                                                    : listener.Feed(script.BytesOf(action));
    if (!broken.empty()) return Witness{action.step, std::move(broken)};
  }
  std::vector<Difference> left_over = SnapshotFaults(original.terminal());
  if (left_over.empty()) left_over = InputFaults(original.terminal().state());
  if (left_over.empty()) return std::nullopt;
  return Witness{script.last_step(), std::move(left_over)};
}

}  // namespace gridcheck
