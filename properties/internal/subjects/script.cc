#include "properties/internal/subjects/script.h"

#include <algorithm>
#include <utility>

#include "model/internal/op_table.h"

namespace gridcheck {

void Script::Begin(const Config& config) {
  config_ = config;
  used_ = 0;
  actions_.clear();
}

void Script::Add(const Op& op, int step) {
  if (op.kind == OpKind::kResize) {
    const Size size = {static_cast<int>(op.args[0]), static_cast<int>(op.args[1])};
    actions_.push_back({.kind = Action::Kind::kResize, .step = step, .size = size});
  } else if (op.kind == OpKind::kSnapshot) {
    actions_.push_back({Action::Kind::kRestore, step});
  } else if (op.kind != OpKind::kCut) {
    Commit(WriteBytes(op, Reserve(RoomFor(op))), step);
  }
}

void Script::Extend(const Op& op, int step) {
  Add(op, step);
  if (actions_.size() < 2) return;
  const Action last = actions_.back();
  Action& before = actions_[actions_.size() - 2];
  if (op.kind == OpKind::kCut || last.kind != Action::Kind::kWrite || before.kind != last.kind) {
    return;
  }
  before.length += last.length;
  before.step = step;
  actions_.pop_back();
}

void Script::Write(std::string_view bytes, int step) {
  Commit(std::ranges::copy(bytes, Reserve(bytes.size())).out, step);
}

inline char* Script::Reserve(size_t room) {
  if (bytes_.size() - used_ < room) bytes_.resize(used_ + room);
  return bytes_.data() + used_;
}

inline void Script::Commit(const char* end, int step) {
  Action& write = Push(Action::Kind::kWrite, step);
  write.offset = std::exchange(used_, end - bytes_.data());
  write.length = used_ - write.offset;
}

}  // namespace gridcheck
