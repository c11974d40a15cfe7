// A terminal core under test, in this process or in another.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "model/ops/op_table.h"
#include "properties/internal/process/progress.h"
#include "properties/internal/subject/host_view.h"
#include "properties/internal/subject/script.h"
#include "reports/internal/verdict.h"

namespace gridcheck {

// What may be generated for a subject.
struct Abilities {
  // With kResize, kSnapshot, kPlace and kScrollBack, if it takes them.
  OpSet ops = OpSet::All().Without({OpKind::kPlace, OpKind::kScrollBack});
  bool wide = true;  // Text beyond ASCII: wide characters, and narrow ones such as é.
  bool combining = true;
  bool reflow = true;         // A resize wraps lines again.
  bool history_limit = true;  // It keeps exactly the number of rows that it is told to.
  Size min_size = {1, 1};
  Size max_size = {kMaxCols, kMaxRows};
  int unicode = 0;  // The version of its tables, such as 1501 for 15.1; 0 if it does not say.
  // If not empty, another size is slow to get, so cases are made and shrunk in these only.
  std::vector<Size> sizes;
  bool other_sizes = true;  // It can have a size that is not among them at all.
  OpSet unclaimed;          // Of its ops, those that it may turn out not to have.
  // How many distinct links it promises to keep at once, and how many bytes of them; 0 for any.
  size_t most_links = 0;
  size_t most_link_bytes = 0;
  std::vector<std::string> damage_modes;  // Its ways of saying what to redraw; "" if it has one.
  bool footprint = false;

  bool Takes(char32_t code_point) const;
  Size Nearest(Size size) const;  // Of those that it takes.
  // What the case's size or steps need beyond these, in words; empty if nothing.
  std::string Lack(const Case& test_case) const;
  OpSet lacking() const { return OpSet::All().Without(ops); }
};

// What it costs to ask a subject, which decides how it is asked.
struct Costs {
  // A whole read plays the script again up to there, and a recent one shows only the cursor.
  bool whole_reads_replay = false;
  bool keeps_writes_apart = true;
  bool lasts_through_crashes = false;  // It may have been damaged by one without ending.
  bool spells_states = false;          // A read of a script that is not parsed has a spelling.
  int shrink_evaluations = 4000;       // That one failure is worth, outside this process.
};

// How long to wait for a step before calling it a hang.
enum class Wait : uint8_t {
  kFull,
  kShort,       // No verdict depends on it, so it is cut short once the subject has hung.
  kHangLikely,  // Long enough that a step which outlasts it surely outlasts the next.
  kHangKnown,   // The step has hung before, and is only to be seen to do so still.
};

inline double ShareOfFullWait(Wait wait, bool has_hung) {
  if (wait == Wait::kHangLikely) return 0.25;
  return wait == Wait::kHangKnown || (wait == Wait::kShort && has_hung) ? 0.08 : 1;
}

struct SubjectInfo {
  std::string name;
  std::string version;
  Abilities abilities;
  Scope scope;
  // Its crashes and hangs are this process's own, so the caller has to watch for them.
  bool in_process = true;
  Costs costs;
};

// A subject's state at one read. Valid during the callback only.
class Reading {
 public:
  explicit Reading(const State& state, const HostView& host = kNoAnswers)
      : state_(state), host_(host) {}
  virtual ~Reading() = default;
  virtual const State& state() { return state_; }
  // As much of state() was read, which is less than the subject shows if the read was a cheap one.
  virtual Scope scope() const { return Scope::All(); }
  // Equal spellings mean equal states. See Script::LeaveUnparsed().
  std::string_view spelling;
  const HostView& host() const { return host_; }

  // Same(expected, state(), scope, newest); a subject may answer without building the state.
  virtual bool Matches(const State& expected, Scope scope, size_t newest) {
    return Same(expected, state(), scope, newest);
  }
  // For when only the cursor's row of `expected` can have changed since the last read. A subject
  // that knows which of its own rows have changed need not look at the others.
  virtual bool MatchesNearCursor(const State& expected, Scope scope) {
    return Matches(expected, scope, 1);
  }

 private:
  const State& state_;
  const HostView& host_;
};

using RunResult = absl::StatusOr<std::optional<Breakdown>>;

// Called for each read, in order; returns whether to go on.
using OnRead = absl::FunctionRef<bool(int step, Reading& reading)>;

class CoreExtras;

class Subject {
 public:
  virtual ~Subject() = default;
  virtual const SubjectInfo& info() const = 0;

  // Plays `script` on a terminal that is as new. An error means that the harness or an adapter
  // broke. After a breakdown the subject is ready for the next script.
  virtual RunResult Run(const Script& script, OnRead on_read) = 0;

  // Makes sure that nothing of earlier scripts is left, so that a finding can be confirmed.
  virtual absl::Status Restart() { return absl::OkStatus(); }

  // Only a subject in another process heeds it.
  Wait wait() const { return wait_; }
  void SetWait(Wait wait) { wait_ = wait; }

  virtual CoreExtras* extras() { return nullptr; }  // Only our own core has them.

 private:
  Wait wait_ = Wait::kFull;
};

}  // namespace gridcheck
