// What a property asks of one fresh terminal, written down ahead so that a subject in another
// process can take it in one trip.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gridcheck/case.h"

namespace gridcheck {

struct Action {
  enum class Kind : uint8_t {
    kWrite,  // One write call.
    kResize,
    kRestore,  // Take a snapshot, and go on in a fresh terminal of this size that was fed it.
    kRead,
  };

  Kind kind;
  int step;           // The case's step that it belongs to; -1 before the first.
  size_t offset = 0;  // Of a write, in the script's bytes.
  size_t length = 0;
  Size size;  // Of a resize.
};

class Script {
 public:
  // Starts an empty script, reusing buffers.
  void Begin(const Config& config);

  // Adds a write of the op's bytes, a resize or a restore. A cut adds nothing.
  void Add(const Op& op, int step);
  // The same, but bytes extend the write before them if that is the last action.
  void Extend(const Op& op, int step);
  void Write(std::string_view bytes, int step);
  void Read(int step) { Push(Action::Kind::kRead, step); }

  const Config& config() const { return config_; }
  const std::vector<Action>& actions() const { return actions_; }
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
  std::string bytes_;
  std::vector<Action> actions_;
};

}  // namespace gridcheck
