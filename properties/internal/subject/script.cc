#include "properties/internal/subject/script.h"

#include <algorithm>

#include "model/ops/op_table.h"

namespace gridcheck {

std::array<int, 2> CellOfPlace(const Op& place, Size size) {
  return {static_cast<int>(std::clamp<Arg>(place.args[0], 1, size.rows)) - 1,
          static_cast<int>(std::clamp<Arg>(place.args[1], 1, size.cols)) - 1};
}

int RowsOfScrollBack(const Op& scroll_back) {
  const Arg rows = scroll_back.args[0];
  return rows == kMissing ? 1 : static_cast<int>(std::min<Arg>(rows, kMaxHistory));
}

void Script::Begin(const Config& config) {
  config_ = config;
  unparsed_ = false;
  size_ = config.size;
  bytes_.clear();
  actions_.clear();
}

void Script::Add(const Op& op, int step) {
  if (op.kind == OpKind::kResize) {
    Push(Action::Kind::kResize, step).size = size_ = SizeOf(op);
  } else if (op.kind == OpKind::kPlace) {
    Ask(Request::kPlace, step, CellOfPlace(op, size_));
  } else if (op.kind == OpKind::kScrollBack) {
    Ask(Request::kScrollBack, step, {RowsOfScrollBack(op)});
  } else if (op.kind == OpKind::kSnapshot) {
    Push(Action::Kind::kRestore, step);
  } else if (op.kind != OpKind::kCut) {
    const size_t start = bytes_.size();
    AppendBytes(op, bytes_);
    PushWrite(start, step);
  }
}

void Script::Extend(const Op& op, int step) {
  Add(op, step);
  if (actions_.size() < 2) return;
  const Action last = actions_.back();
  Action& before = actions_[actions_.size() - 2];
  if (op.kind == OpKind::kCut || last.kind != Action::Kind::kWrite || before.kind != last.kind ||
      before.bytewise) {
    return;
  }
  before.length += last.length;
  before.step = step;
  actions_.pop_back();
}

void Script::Write(std::string_view bytes, int step) {
  bytes_ += bytes;
  PushWrite(bytes_.size() - bytes.size(), step);
}

void Script::WriteByteByByte(std::string_view bytes, int step) {
  if (bytes.empty()) return;
  Write(bytes, step);
  actions_.back().bytewise = true;
}

void Script::Ask(Request request, int step, std::array<int, 2> numbers) {
  Action& action = Push(Action::Kind::kRequest, step);
  action.request = request;
  action.numbers = numbers;
}

Script Script::WithReads(size_t first, size_t count) const {
  Script part;
  part.config_ = config_;
  part.unparsed_ = unparsed_;
  part.bytes_ = bytes_;
  size_t reads = 0;
  for (const Action& action : actions_) {
    const bool read = action.kind == Action::Kind::kRead;
    if (read && reads++ < first) continue;
    part.actions_.push_back(action);
    if (read && reads - first == count) break;
  }
  return part;
}

void Script::PushWrite(size_t start, int step) {
  Action& write = Push(Action::Kind::kWrite, step);
  write.offset = start;
  write.length = bytes_.size() - start;
}

}  // namespace gridcheck
