#include "impl/internal/store/history.h"

#include <algorithm>
#include <cstring>

namespace gridcheck::core::internal {

History& History::operator=(const History& other) {
  if (this == &other) return *this;
  Reset(other.limit_);
  for (int index = 0; index < other.size_; ++index) {
    const size_t size = PackedSize(other[index]);
    std::memcpy(Reserve(size), other[index], size);
    Commit(size);
  }
  return *this;
}

void History::Reset(int limit) {
  limit_ = limit;
  size_ = 0;
  oldest_ = 0;
  ring_.clear();
  if (spare_.empty() && !blocks_.empty()) spare_.splice(spare_.end(), blocks_, --blocks_.end());
  blocks_.clear();
}

void History::Push(const Row& row, const Engine& engine) {
  if (limit_ == 0) return;
  if (size_ == limit_) DropOldest();
  Commit(PackRow(row, engine, Reserve(PackingRoom(row))));
}

void History::KeepLinks(Links::Census& census) {
  for (int index = size_ - 1; index >= 0; --index) KeepPackedLinks(ring_[Slot(index)], census);
}

void History::DropOldest() {
  oldest_ = Slot(1);
  --size_;
  if (--blocks_.front().rows > 0) return;
  spare_.clear();
  spare_.splice(spare_.end(), blocks_, blocks_.begin());
}

void History::AddBlock(size_t room) {
  if (spare_.empty() || spare_.front().capacity < room) {
    // Blocks grow with the history, so that a short one stays small.
    constexpr size_t kLargestUsualBlock = size_t{32} << 10;
    const size_t capacity = std::max(4 * room, std::min(size_t{64} * size_, kLargestUsualBlock));
    spare_.clear();
    spare_.push_back({std::make_unique_for_overwrite<uint8_t[]>(capacity), capacity});
  }
  blocks_.splice(blocks_.end(), spare_);
  blocks_.back().used = 0;
  blocks_.back().rows = 0;
}

uint8_t* History::Reserve(size_t room) {
  if (blocks_.empty() || blocks_.back().capacity - blocks_.back().used < room) AddBlock(room);
  return &blocks_.back().bytes[blocks_.back().used];
}

void History::Commit(size_t size) {
  Block& block = blocks_.back();
  if (ring_.size() < static_cast<size_t>(limit_)) ring_.emplace_back();
  ring_[Slot(size_++)] = &block.bytes[block.used];
  block.used += size;
  ++block.rows;
}

}  // namespace gridcheck::core::internal
