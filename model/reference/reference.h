// The model as the rest of the checker uses it: the grid and its extensions, behind the decoder.
#pragma once

#include "model/grid/grid.h"
#include "model/ops/decoder.h"
#include "model/reference/situations.h"

namespace gridcheck {

// A value: a copy goes on by itself. Call Reset() first.
class Reference {
 public:
  // Starts again as a fresh terminal. Situations start from 0.
  void Reset(const Config& config, const Policy& policy = {}, ScreenWatcher* watcher = nullptr);

  // Takes any step. kBytes goes through the decoder, and so does every op while the decoder is
  // inside a sequence or a character. A cut and a snapshot change nothing.
  void Apply(const Op& step);

  // Goes on from where another terminal's cursor is, which must be on the screen.
  void AdoptCursor(const Cursor& cursor) { grid_.cursor = cursor; }
  void AdoptSettings(const Settings& settings) { grid_.settings = settings; }
  void EndHistorysLine() {
    if (!grid_.history.empty()) grid_.history.back().wrap = Wrap::kNone;
  }

  const State& state() const { return grid_; }
  // How many rows were pushed into history since Reset(), whatever its limit.
  uint64_t rows_scrolled_off() const { return grid_.rows_scrolled_off; }
  const Situations& situations() const { return situations_; }
  bool InsideSequence() const { return decoder_.InsideSequence(); }
  bool InsideCharacter() const { return decoder_.InsideCharacter(); }

 private:
  bool NeedsDecoder(const Op& step) const;
  void ApplyDecoded(const Op& op);

  // rules.cc
  void ApplyRule(const Op& op);
  void Reply(const Op& query);
  void PrintCodePoint(char32_t code_point, bool may_join);
  bool PolicyKeepsWrap(OpKind kind) const;

  Grid grid_;
  Decoder decoder_;
  Situations situations_;
};

}  // namespace gridcheck
