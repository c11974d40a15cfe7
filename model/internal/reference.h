// The model as the rest of the checker uses it: the reference grid behind the decoder.

#pragma once

#include "model/internal/policy.h"
#include "model/internal/situation.h"
#include "model/internal/state.h"

namespace gridcheck {

class Reference {
 public:
  // Starts again as a fresh terminal, reusing buffers. Situations start from 0.
  void Reset(const Config& config, const Policy& policy = {});

  // Takes any step. kBytes goes through the decoder, and so does every op while the decoder is
  // inside a sequence or a character. A cut and a snapshot change nothing.
  void Apply(const Op& step);

  const State& state() const;
  const Situations& situations() const;
  bool InsideSequence() const;
  bool InsideCharacter() const;
};

}  // namespace gridcheck
