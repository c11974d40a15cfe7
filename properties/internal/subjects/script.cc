#include "properties/internal/subjects/script.h"

#include "model/internal/op_table.h"

namespace gridcheck {

void Script::Begin(const Config& config) {
  config_ = config;
  bytes_.clear();
  actions_.clear();
}

void Script::Add(const Op& op, int step) {
  if (op.kind == OpKind::kResize) {
    const Size size = {static_cast<int>(op.args[0]), static_cast<int>(op.args[1])};
    actions_.push_back({.kind = Action::Kind::kResize, .step = step, .size = size});
  } else if (op.kind == OpKind::kSnapshot) {
    actions_.push_back({Action::Kind::kRestore, step});
  } else if (op.kind != OpKind::kCut) {
    const size_t offset = bytes_.size();
    AppendBytes(op, bytes_);
    actions_.push_back({Action::Kind::kWrite, step, offset, bytes_.size() - offset});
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
  actions_.push_back({Action::Kind::kWrite, step, bytes_.size(), bytes.size()});
  bytes_ += bytes;
}

}  // namespace gridcheck
