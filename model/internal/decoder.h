// Turns bytes back into ops, so that real streams can be put to the model.

#pragma once

#include <string_view>
#include <vector>

#include "model/internal/op.h"

namespace gridcheck {

// The ops mean the same wherever the bytes were cut, and an op's own bytes decode to an op that
// does the same. A whole control or sequence that has no op becomes kUnknown.
class Decoder {
 public:
  // Appends the ops that `bytes` complete.
  void Feed(std::string_view bytes, std::vector<Op>& ops);

  bool InsideSequence() const;
  bool InsideCharacter() const;
};

}  // namespace gridcheck
