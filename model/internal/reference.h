// The model as the rest of the checker uses it: the reference grid behind the decoder.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/grid/grid.h"
#include "model/internal/decoder.h"

namespace gridcheck {

// A value: a copy goes on by itself. Call Reset() first.
class Reference {
 public:
  // Starts again as a fresh terminal, reusing buffers. Situations start from 0.
  void Reset(const Config& config, const Policy& policy = {});

  // Takes any step. kBytes goes through the decoder, and so does every op while the decoder is
  // inside a sequence or a character. A cut and a snapshot change nothing.
  void Apply(const Op& step);

  // Call after Reset() to collect the true log. The log keeps no history, so neither does state().
  void KeepLog() { grid_.KeepLog(); }
  // The log as it would be if the stream ended here.
  std::string Log() const { return grid_.FinishedLog(); }
  // How many rows were pushed into history since Reset(), whatever its limit.
  uint64_t rows_scrolled_off() const { return grid_.rows_scrolled_off(); }

  const State& state() const { return grid_.state(); }
  const Situations& situations() const { return grid_.situations(); }
  bool InsideSequence() const { return decoder_.InsideSequence(); }
  bool InsideCharacter() const { return decoder_.InsideCharacter(); }

 private:
  bool NeedsDecoder(const Op& step) const;

  Grid grid_;
  Decoder decoder_;
};

}  // namespace gridcheck
