// Holds all that our core tells its host to docs/embedding.md, a sequence at a time, and its state
// to a model that follows the resizes that the stream asks for.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gridcheck/core/terminal.h"
#include "model/reference/reference.h"
#include "model/state/difference.h"
#include "properties/internal/bookkeeping/announcements.h"
#include "properties/internal/subjects/core/core_marks.h"
#include "properties/internal/subjects/core/core_state.h"

namespace gridcheck {

class CoreListener {
 public:
  CoreListener(core::Terminal fresh, const Config& config);
  CoreListener(const CoreListener&) = delete;
  CoreListener& operator=(const CoreListener&) = delete;

  // These return the first broken promise.
  std::vector<Difference> Feed(std::string_view bytes);
  std::vector<Difference> Resize(Size size);

 private:
  struct News {
    std::vector<std::string> events;
    std::string unknown;
    std::optional<std::string> reply;  // Of those expected, only the ones that the model lacks.
  };

  std::vector<Difference> Take(std::string_view bytes, const std::vector<Op>& ops);
  // Returns whether the host is to hear of the op as unknown; nothing if either is right.
  std::optional<bool> Expect(const Op& op, News& news);
  void ExpectEvents(const Op& op, News& news);
  std::optional<bool> ExpectOfMode(const Op& op, News& news);
  std::optional<bool> ExpectOfOtherSequence(const Op& op, News& news);
  std::optional<Size> SizeAskedBy(const Op& op) const;
  void ReportSize(Size size, News& news);
  void Follow(const Op& op, std::optional<Size> size, News& news);
  std::vector<Difference> Compare(const News& expected);
  std::vector<Difference> CompareColors() const;
  std::vector<Difference> CompareStates();

  core::Terminal terminal_;
  MarkWatch marks_{terminal_};
  News heard_;
  Decoder decoder_;
  std::string sequence_;  // The bytes since the decoder was last outside a sequence.
  Announcements announcements_;
  Reference model_;
  std::map<int, bool> modes_;  // Those that the model lacks.
  std::map<int, bool> saved_modes_;
  std::set<std::string> links_;  // All that have been sent.
  size_t link_bytes_ = 0;
  CoreReader reader_;
  State seen_;
};

}  // namespace gridcheck
