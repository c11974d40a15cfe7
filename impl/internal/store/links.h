// The text of each link, stored once.

#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "gridcheck/core/style.h"

namespace gridcheck::core::internal {

// A link's key is its id, a semicolon and its URI.
class Links {
 public:
  // Finds the links in use, for Sweep().
  class Census {
   public:
    explicit Census(const Links& links) : links_(links), kept_(links.keys_.size() + 1) {}

    void Keep(LinkId id);
    // Keeps the link unless three quarters of a limit are taken, and says whether it is kept.
    bool KeepIfRoom(LinkId id);

   private:
    friend class Links;

    const Links& links_;
    std::vector<bool> kept_;
    size_t count_ = 0;
    size_t bytes_ = 0;
  };

  void Clear();

  bool Contains(LinkId id) const { return id <= keys_.size() && !keys_[id - 1].empty(); }
  Link Get(LinkId id) const;
  LinkId Find(const std::string& key) const;

  // Whether to Sweep() before adding this key.
  bool WantsSweep(const std::string& key) const;
  // Frees the links that the census did not keep. `cost` is the number of rows that it visited.
  void Sweep(const Census& census, size_t cost);
  // Adds a key that Find() did not find. Gives kNoLink if a limit is reached.
  LinkId Add(const std::string& key);

 private:
  friend const char* LinksFault(const Links& links);  // In invariants.cc.

  // At least this many additions lie between sweeps, so that a full table is not swept for each.
  static constexpr size_t kSweepInterval = 256;

  bool HasRoom(const std::string& key) const;

  std::vector<std::string> keys_;  // By id less one; empty for a free id.
  std::unordered_map<std::string, LinkId> ids_;
  std::vector<LinkId> free_ids_;
  size_t bytes_ = 0;
  size_t added_since_sweep_ = 0;
  size_t sweep_after_ = kSweepInterval;
};

}  // namespace gridcheck::core::internal
