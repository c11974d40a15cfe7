// Appends ops to a case, with arguments aimed at edges. It follows the size and the margins that
// it has asked for, roughly and without the model, only to know where the edges are.

#pragma once

#include <string>
#include <utility>

#include "gridcheck/case.h"
#include "model/ops/op_table.h"
#include "model/state/state.h"
#include "properties/internal/generators/text_maker.h"

namespace gridcheck {

class OpMaker {
 public:
  // The case has its size already.
  OpMaker(Rng& rng, const Abilities& abilities, Case& test_case);

  bool Allows(OpKind kind) const { return abilities_.ops.Has(kind); }
  bool takes_extended_ops() const { return takes_extended_ops_; }

  // These do nothing if the subject does not take the op.
  void Push(Op op);
  void Push(OpKind kind, auto... numbers) { Push(Op::Of(kind, numbers...)); }
  void PushText(OpKind kind, std::string&& text) { Push(Op::WithText(kind, std::move(text))); }
  void Print(std::string&& text) { PushText(OpKind::kPrint, std::move(text)); }
  // An op of this kind, after whatever it needs to have an effect.
  void Add(OpKind kind);

  // Text that ends at a right edge or next to it.
  void PrintToEdge();
  // Enough text to fill the screen, so that edits and scrolls have something to move.
  void FillScreen();

  // Sends what it takes to have these margins, which count from 1.
  void SetMargins(Margins box);
  void SwitchMode(Arg mode, bool on);

  // From now on, positions and counts along a long side are mostly far out.
  void AimFar() { aims_far_ = true; }
  // From 1 to `extent`: near its end, or where a small integer ends.
  int DrawFar(int extent);

  Margins& margins() { return margins_; }
  TextMaker& text() { return text_; }
  Size size() const { return size_; }

 private:
  Arg DrawArg(ArgType type, const OpSpec& spec);
  Arg DrawPosition(int extent, int first, int last);
  Arg DrawCount(int extent, int region);
  Arg DrawHuge();
  Arg DrawMode();
  void AddUnknown();
  static void OrderCorners(Op& op);
  void AddRegion(OpKind kind, int extent, int& first, int& last);
  void PushRegion(OpKind kind, int extent, int first, int last);
  void AddStyle();
  void AddRepeat();
  void AddResize();
  int DrawPrintLength();

  Rng& rng_;
  const Abilities& abilities_;
  Case& case_;
  TextMaker text_;
  std::array<std::string, 3> styles_;
  Size size_;
  Margins margins_;  // From 1, as on the wire.
  bool left_right_mode_ = false;
  bool takes_extended_ops_ = false;
  bool aims_far_ = false;
  std::array<Arg, 3> modes_ = {};  // Those that this case comes back to.
};

}  // namespace gridcheck
