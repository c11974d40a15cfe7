// The rows that have left the main screen.

#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "impl/internal/store/packed_row.h"

namespace gridcheck::core::internal {

// Packed rows end to end in a queue of blocks, and a ring of pointers to them. A push costs the
// same whatever the size, and a full history reuses its oldest block, so it does not allocate.
class History {
 public:
  History() = default;
  History(const History& other) { *this = other; }
  History& operator=(const History& other);
  History(History&&) = default;
  History& operator=(History&&) = default;
  ~History() = default;

  // Empties it and sets the number of rows that it keeps.
  void Reset(int limit);

  int size() const { return size_; }
  int limit() const { return limit_; }
  // At least size(). It may grow only while no row has been dropped.
  void set_limit(int limit) { limit_ = limit; }
  void DropOldest();
  // A packed row, oldest first.
  const uint8_t* operator[](int index) const { return ring_[Slot(index)]; }

  void Push(const Row& row, const Engine& engine);

  // Takes the soft wrap from the newest row, which must exist.
  void EndLastLine() { ClearPackedWrap(ring_[Slot(size_ - 1)]); }

  // Newest first, so that the oldest rows are the ones to lose their links.
  void KeepLinks(Links::Census& census);

 private:
  struct Block {
    std::unique_ptr<uint8_t[]> bytes;
    size_t capacity = 0;
    size_t used = 0;
    int rows = 0;
  };

  size_t Slot(int index) const {
    const size_t slot = oldest_ + index;
    return slot < ring_.size() ? slot : slot - ring_.size();
  }
  void AddBlock(size_t room);
  // Where the next row goes, and then how much of that room it took.
  uint8_t* Reserve(size_t room);
  void Commit(size_t size);

  int limit_ = 0;
  int size_ = 0;
  size_t oldest_ = 0;
  std::vector<uint8_t*> ring_;  // Grows to the limit, and only then wraps.
  std::list<Block> blocks_;
  std::list<Block> spare_;  // At most one.
};

}  // namespace gridcheck::core::internal
