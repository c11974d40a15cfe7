#include "properties/internal/subjects/core/core_subject.h"

#include "gridcheck/core/snapshot.h"
#include "gridcheck/core/snapshot_log.h"
#include "gridcheck/core/stream_log.h"
#include "gridcheck/core/terminal.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/subject/core_extras.h"
#include "properties/internal/subjects/core/core_audit.h"
#include "properties/internal/subjects/core/core_host.h"
#include "properties/internal/subjects/core/core_state.h"

namespace gridcheck {
namespace {

absl::Status FeedAndResize(const Script& script, auto& target) {
  for (const Action& action : script.actions()) {
    if (action.kind == Action::Kind::kWrite) target.Feed(script.BytesOf(action));
    if (action.kind != Action::Kind::kResize) continue;
    RETURN_IF_ERROR(target.Resize(action.size.cols, action.size.rows));
  }
  return absl::OkStatus();
}

class CoreSubject final : public Subject, Reading, CoreExtras {
 public:
  CoreSubject(std::string_view name, std::string_view engine, Policy policy)
      : Reading(shown_, host_view_), engine_(engine), policy_(policy) {
    info_.name = name;
    info_.abilities.ops = OpSet::All();
    info_.abilities.damage_modes = {"rows", "scroll"};
    info_.abilities.footprint = true;
    // Three quarters of its limits: see docs/embedding.md.
    info_.abilities.most_links = 49'151;
    info_.abilities.most_link_bytes = size_t{12} << 20U;
    UseNewTerminal();
  }

  const SubjectInfo& info() const override { return info_; }

  RunResult Run(const Script& script, OnRead on_read) override {
    reader_.ForgetReplies();
    RETURN_IF_ERROR(terminal_.Reset(OptionsOf(script)));
    CoreHost host(terminal_);
    int step = -1;
    for (const Action& action : script.actions()) {
      step = action.step;
      if (action.kind == Action::Kind::kRead) {
        if (!on_read(step, *this)) return std::nullopt;
      } else if (action.kind == Action::Kind::kWrite) {
        terminal_.Feed(script.BytesOf(action));
      } else if (action.kind == Action::Kind::kRequest) {
        AskHost(host, info_, action, host_view_);
      } else
        RETURN_IF_ERROR(Reshape(action));
    }
    const absl::Status sound = terminal_.CheckInvariants();
    if (sound.ok()) return std::nullopt;
    return Breakdown{.step = step, .message = Printable(std::string(sound.message()))};
  }

  absl::Status Restart() override {
    UseNewTerminal();
    return absl::OkStatus();
  }

  CoreExtras* extras() override { return this; }

  std::vector<std::string> Engines() const override {
    return {core::Engines().begin(), core::Engines().end()};
  }

  std::unique_ptr<Subject> OnEngine(std::string_view engine) const override {
    return std::make_unique<CoreSubject>(info_.name, engine, policy_);
  }

  absl::StatusOr<std::optional<Witness>> Audit(const Script& script) override {
    return AuditCore(script);
  }

  absl::StatusOr<std::string> Log(const Script& script) override {
    std::string text;
    const auto sink = [&](std::string_view part) { text += part; };
    ASSIGN_OR_RETURN(core::StreamLog log,
                     core::StreamLog::Create(OptionsOf(script), sink,
                                             {.history_rows = script.config().history_limit}));
    RETURN_IF_ERROR(FeedAndResize(script, log));
    log.Finish();
    return text;
  }

  // This one takes the ways that Log() does not: it is attached, and is never finished.
  absl::StatusOr<std::string> HeldLog(const Script& script) override {
    core::Options options = OptionsOf(script);
    options.erase_keeps_pending_wrap = options.erase_ends_line_above = true;
    ASSIGN_OR_RETURN(core::Terminal terminal, core::Terminal::Create(options));
    std::string text;
    const auto sink = [&](std::string_view part) { text += part; };
    ASSIGN_OR_RETURN(const auto log, core::StreamLog::Attach(terminal, sink, {.hold = true}));
    RETURN_IF_ERROR(FeedAndResize(script, terminal));
    return text + log.Unfinished();
  }

  absl::StatusOr<std::vector<std::string>> SnapshotLog(
      std::span<const ScreenText> screens) override {
    std::vector<std::string> pieces(1);
    core::SnapshotLog log([&](std::string_view row) { pieces.back() += row; });
    for (const ScreenText& screen : screens) {
      log.Add(screen);
      pieces.emplace_back();
    }
    log.Finish();
    return pieces;
  }

 private:
  const State& state() override {
    reader_.Read(terminal_, shown_);
    return shown_;
  }

  bool Matches(const State& expected, Scope scope, size_t newest) override {
    return reader_.Equals(terminal_, expected, scope, newest) ||
           Reading::Matches(expected, scope, newest);
  }

  bool MatchesNearCursor(const State& expected, Scope scope) override {
    return reader_.ChangesEqual(terminal_, expected, scope) || Matches(expected, scope, 1);
  }

  core::Options OptionsOf(const Script& script) const {
    core::Options options = OptionsFor(script.config(), policy_);
    options.engine = engine_;
    return options;
  }

  void UseNewTerminal() {
    terminal_ = *core::Terminal::Create({.cols = 1, .rows = 1});
    terminal_.SetCallbacks({.reply = [this](std::string_view reply) { reader_.OnReply(reply); }});
  }

  absl::Status Reshape(const Action& action) {
    if (action.kind == Action::Kind::kResize) {
      return terminal_.Resize(action.size.cols, action.size.rows);
    }
    const std::string snapshot = core::Snapshot(terminal_);
    const core::Options options = terminal_.options();
    absl::Status status = terminal_.Reset(options);
    terminal_.Feed(snapshot);
    return status;
  }

  std::string engine_;
  Policy policy_;
  SubjectInfo info_ = {.version = GRIDCHECK_VERSION, .scope = Scope::All()};
  core::Terminal terminal_;
  CoreReader reader_;
  State shown_;
  HostView host_view_;
};

}  // namespace

std::unique_ptr<Subject> MakeCoreSubject(std::string_view name, const Policy& policy) {
  return std::make_unique<CoreSubject>(name, "", policy);
}

}  // namespace gridcheck
