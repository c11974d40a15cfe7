#include "properties/internal/subjects/core/core_audit.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "gridcheck/core/snapshot.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/decoder.h"
#include "properties/internal/bookkeeping/announcements.h"
#include "properties/internal/process/progress.h"
#include "properties/internal/subjects/core/core_state.h"

namespace gridcheck {
namespace {

// Answers are made of numbers, punctuation and a few final bytes.
bool IsTameReply(std::string_view reply) {
  constexpr size_t kLongestReply = 2048;  // Room for a tab stop in every column of a wide grid.
  if (reply == Cat("\x1bP>|", core::Options().version, "\x1b\\")) return true;
  return reply.size() <= kLongestReply && reply.starts_with('\x1b') &&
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
              (reply.starts_with("\x1b]") ? heard_ : replies_).emplace_back(reply);
            },
        .row_left = [this](const core::RowView& /*row*/) { ++top_row_; },
        .resized =
            [this](int cols, int rows) {
              size_ = {cols, rows};
              resized_ = true;
            },
        .mark =
            [this](const core::ShellMark& mark) {
              heard_.push_back(Cat("mark ", std::string(1, "ABCD"[static_cast<int>(mark.kind)]),
                                   mark.exit_status ? Cat(" ", *mark.exit_status) : ""));
            },
    });
  }
  Embedder(const Embedder&) = delete;
  Embedder& operator=(const Embedder&) = delete;

  absl::Status Do(const Script& script, const Action& action) {
    replies_.clear();
    heard_.clear();
    top_row_ = terminal_.top_row_number();
    resized_ = action.kind == Action::Kind::kResize;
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
  const std::vector<std::string>& heard() const { return heard_; }
  Size size() const { return size_; }
  // What the top row's number has to be. A resize may number the rows anew.
  int64_t top_row() const { return resized_ ? terminal_.top_row_number() : top_row_; }

 private:
  core::Terminal terminal_;
  CoreReader reader_;
  State state_;
  std::vector<std::string> replies_;
  std::vector<std::string> heard_;  // As in Announcements.
  Size size_;
  int64_t top_row_ = 0;
  bool resized_ = false;
};

// Holds the colours and the marks to the model's.
class Listener {
 public:
  explicit Listener(const core::Theme& theme) : model_(ColorsOf(theme)) {}

  std::vector<Difference> Check(std::string_view bytes, Embedder& embedder) {
    std::vector<Op> ops;
    decoder_.Feed(bytes, ops);
    std::vector<std::string> expected;
    for (const Op& op : ops) model_.Apply(op, expected);
    if (expected != embedder.heard()) {
      return {{.part = "heard",
               .expected = Quote(absl::StrJoin(expected, ", ")),
               .actual = Quote(absl::StrJoin(embedder.heard(), ", "))}};
    }
    for (int number = 0; number < Announcements::kColors; ++number) {
      const uint32_t color = embedder.terminal().color(number);
      if (color == model_.colors()[number]) continue;
      return {{.part = "color",
               .expected = Cat(model_.colors()[number], " for number ", number),
               .actual = Cat(color)}};
    }
    return {};
  }

 private:
  static Announcements::Colors ColorsOf(const core::Theme& theme) {
    Announcements::Colors colors = {};
    std::ranges::copy(theme.named, colors.begin());
    std::ranges::copy(std::array{theme.foreground, theme.background, theme.cursor},
                      colors.end() - 3);
    return colors;
  }

  Decoder decoder_;
  Announcements model_;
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

// A snapshot with its preamble does to a used terminal what one without does to a fresh one.
std::vector<Difference> ReuseFaults(core::Terminal used) {
  const core::Terminal fresh = *core::Terminal::Create(used.options());
  used.Feed(core::Snapshot(fresh, {.reset = true}));
  if (core::Snapshot(used) == core::Snapshot(fresh)) return {};
  return {{.part = "reset",
           .expected = "a fresh terminal",
           .actual = Quote(core::Snapshot(used).substr(0, 60))}};
}

}  // namespace

absl::StatusOr<std::optional<Witness>> AuditCore(const Script& script) {
  core::Options options = OptionsFor(script.config());
  options.allow_resize = options.erase_keeps_pending_wrap = options.erase_ends_line_above = true;
  options.theme.cursor = 0x123456;
  std::string version(options.version);
  options.version = version;
  ASSIGN_OR_RETURN(core::Terminal fresh, core::Terminal::Create(options));
  std::ranges::fill(version, '?');  // The terminal has promised to keep a copy.
  if (fresh.options().version != core::Options().version) {
    return Witness{-1, {{.part = "version", .expected = "as it was given", .actual = "another"}}};
  }
  Listener listener(options.theme);
  Embedder copy(fresh);
  Embedder original(std::move(fresh));
  for (const Action& action : script.actions()) {
    ReportStep(action.step);
    copy.terminal() = original.terminal();
    absl::Status status = original.Do(script, action);
    status.Update(copy.Do(script, action));
    if (!status.ok()) return status;
    std::vector<Difference> broken = BrokenPromises(original, copy);
    if (broken.empty()) broken = listener.Check(script.BytesOf(action), original);
    if (!broken.empty()) return Witness{action.step, std::move(broken)};
  }
  std::vector<Difference> left_over = ReuseFaults(original.terminal());
  if (left_over.empty()) return std::nullopt;
  return Witness{script.last_step(), std::move(left_over)};
}

}  // namespace gridcheck
