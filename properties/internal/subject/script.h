// What a property asks of one fresh terminal, written down ahead so that a subject in another
// process can take it in one trip.

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gridcheck/case.h"

namespace gridcheck {

// How many of the history's newest rows a recent read has to get right.
inline constexpr size_t kRecentRows = 8;

// A call that a host makes: see gridcheck/host.h. The next read has the answer.
enum class Request : uint8_t { kDamage, kPlace, kScrollBack, kPlaces, kFootprint };

// The row and the column, from 0, that a `place` step means on a screen of this size.
std::array<int, 2> CellOfPlace(const Op& place, Size size);
int RowsOfScrollBack(const Op& scroll_back);

struct Action {
  enum class Kind : uint8_t {
    kWrite,  // One write call.
    kResize,
    kRestore,  // Take a snapshot, and go on in a fresh terminal of this size that was fed it.
    kRead,
    kRequest,
  };

  Kind kind;
  bool recent = false;    // Of a read: older rows of history will not be looked at.
  bool bytewise = false;  // Of a write, in a script: it stands for one write of each byte.
  int step = -1;          // The case's step that it belongs to; -1 before the first.
  size_t offset = 0;      // Of a write, in the script's bytes.
  size_t length = 0;
  Size size;  // Of a resize.
  Request request = {};
  std::array<int, 2> numbers = {};  // Of a request: a mode's index, a cell, or a number of rows.
};

// Goes through a script's actions. Writes of single bytes are made as it goes, because a long input
// has millions of them.
class ActionIterator {
 public:
  explicit ActionIterator(const Action* stored = nullptr) : stored_(stored) {}

  Action operator*() const {
    if (!stored_->bytewise) return *stored_;
    return {.kind = stored_->kind,
            .step = stored_->step,
            .offset = stored_->offset + byte_,
            .length = 1};
  }
  ActionIterator& operator++() {
    if (stored_->bytewise && ++byte_ < stored_->length) return *this;
    return *this = ActionIterator(stored_ + 1);
  }
  bool operator==(const ActionIterator&) const = default;

 private:
  const Action* stored_;
  size_t byte_ = 0;
};

class Script {
 public:
  struct Actions {
    ActionIterator first;
    ActionIterator last;

    ActionIterator begin() const { return first; }
    ActionIterator end() const { return last; }
  };

  // Starts an empty script, reusing buffers.
  void Begin(const Config& config);

  // Adds a write of the op's bytes, a resize, a restore or a request. A cut adds nothing.
  void Add(const Op& op, int step);
  // The same, but bytes extend the write before them if that is the last action.
  void Extend(const Op& op, int step);
  void Write(std::string_view bytes, int step);
  void WriteByteByByte(std::string_view bytes, int step);
  void Read(int step, bool recent = false) { Push(Action::Kind::kRead, step).recent = recent; }
  void Ask(Request request, int step, std::array<int, 2> numbers = {});

  // Its reads need only a spelling, and no state, from a subject that has spellings.
  void LeaveUnparsed() { unparsed_ = true; }
  bool unparsed() const { return unparsed_; }

  // A copy without the first `first` reads, which ends after the next `count`.
  Script WithReads(size_t first, size_t count) const;

  const Config& config() const { return config_; }
  Actions actions() const {
    return {ActionIterator(actions_.data()), ActionIterator(actions_.data() + actions_.size())};
  }
  size_t byte_count() const { return bytes_.size(); }
  // The step of the last action; -1 if there is none.
  int last_step() const { return actions_.empty() ? -1 : actions_.back().step; }
  std::string_view BytesOf(const Action& write) const {
    return {bytes_.data() + write.offset, write.length};
  }

 private:
  Action& Push(Action::Kind kind, int step) {
    Action& action = actions_.emplace_back();
    action.kind = kind;
    action.step = step;
    return action;
  }

  // A write of the bytes from `start` on.
  void PushWrite(size_t start, int step);

  Config config_;
  bool unparsed_ = false;
  Size size_;  // After the last action.
  std::string bytes_;
  std::vector<Action> actions_;
};

}  // namespace gridcheck
