// Turns bytes back into ops, so that real streams can be put to the model.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/ops/op_table.h"

namespace gridcheck {

// The ops mean the same wherever the bytes were cut, and an op's own bytes decode to an op that
// does the same. A whole control or sequence that has no op becomes kUnknown.
class Decoder {
 public:
  // The extended ops among `lacking` are read as a terminal without them reads them.
  explicit Decoder(const OpSet& lacking = {}) : lacking_(lacking) {}

  // Appends the ops that `bytes` complete.
  void Feed(std::string_view bytes, std::vector<Op>& ops);

  bool InsideSequence() const { return phase_ != Phase::kGround; }
  bool InsideCharacter() const { return !character_.empty(); }

 private:
  enum class Phase : uint8_t { kGround, kEscape, kCsi, kString, kStringEscape };

  void Take(char byte, std::vector<Op>& ops);
  void TakeText(char byte, std::vector<Op>& ops);
  void TakeEscape(char byte, std::vector<Op>& ops);
  void TakeCsi(char byte, std::vector<Op>& ops);
  void TakeString(char byte, std::vector<Op>& ops);
  void Print(std::string_view character, std::vector<Op>& ops) const;
  void Keep(char byte);
  void Finish(std::vector<Op>& ops);
  void Abandon(std::vector<Op>& ops);

  OpSet lacking_;
  Phase phase_ = Phase::kGround;
  std::string character_;    // The start of a UTF-8 character.
  std::string sequence_;     // From ESC on, without controls. Its length is bounded.
  bool too_long_ = false;    // Whether bytes were left out of `sequence_`.
  size_t first_new_op_ = 0;  // Text never extends an op that an earlier Feed() gave.
};

}  // namespace gridcheck
