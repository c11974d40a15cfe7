#include "impl/internal/store/links.h"

#include "gridcheck/core/options.h"

namespace gridcheck::core::internal {

void Links::Census::Keep(LinkId id) {
  if (id == kNoLink || kept_[id]) return;
  kept_[id] = true;
  ++count_;
  bytes_ += links_.keys_[id - 1].size();
}

bool Links::Census::KeepIfRoom(LinkId id) {
  if (count_ < size_t{kMaxLinks} / 4 * 3 && bytes_ < size_t{kMaxLinkBytes} / 4 * 3) Keep(id);
  return kept_[id];
}

void Links::Clear() {
  if (!keys_.empty()) *this = Links();
}

Link Links::Get(LinkId id) const {
  if (id == kNoLink || !Contains(id)) return {};
  const std::string_view key = keys_[id - 1];
  const size_t semicolon = key.find(';');
  return {key.substr(0, semicolon), key.substr(semicolon + 1)};
}

LinkId Links::Find(const std::string& key) const {
  const auto found = ids_.find(key);
  return found == ids_.end() ? kNoLink : found->second;
}

bool Links::HasRoom(const std::string& key) const {
  return ids_.size() < kMaxLinks && bytes_ + key.size() <= kMaxLinkBytes;
}

bool Links::WantsSweep(const std::string& key) const {
  return added_since_sweep_ >= (HasRoom(key) ? sweep_after_ : kSweepInterval);
}

void Links::Sweep(const Census& census, size_t cost) {
  for (size_t id = 1; id <= keys_.size(); ++id) {
    std::string& key = keys_[id - 1];
    if (census.kept_[id] || key.empty()) continue;
    ids_.erase(key);
    std::string().swap(key);
    free_ids_.push_back(static_cast<LinkId>(id));
  }
  bytes_ = census.bytes_;
  added_since_sweep_ = 0;
  sweep_after_ = kSweepInterval + ids_.size() + cost / 4;
}

LinkId Links::Add(const std::string& key) {
  ++added_since_sweep_;
  if (!HasRoom(key)) return kNoLink;
  if (free_ids_.empty()) {
    keys_.emplace_back();
    free_ids_.push_back(static_cast<LinkId>(keys_.size()));
  }
  const LinkId id = free_ids_.back();
  free_ids_.pop_back();
  keys_[id - 1] = key;
  ids_.emplace(key, id);
  bytes_ += key.size();
  return id;
}

}  // namespace gridcheck::core::internal
