#include "properties/internal/waivers/pieces.h"

#include <algorithm>
#include <utility>

#include "model/ops/decoder.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

// Each starts with raw bytes, and ends where nothing is unfinished or at a resize.
std::vector<std::vector<int>> PieceRuns(const Case& test_case) {
  std::vector<std::vector<int>> runs;
  Decoder decoder;
  std::vector<Op> decoded;
  bool open = false;
  for (int step = 0; step < std::ssize(test_case.steps); ++step) {
    const Op& op = test_case.steps[step];
    if (op.kind == OpKind::kResize) open = false;
    const bool unfinished = decoder.InsideSequence() || decoder.InsideCharacter();
    std::string bytes;
    if (unfinished || op.kind == OpKind::kBytes) AppendBytes(op, bytes);
    if (bytes.empty()) continue;
    if (!open) runs.emplace_back();
    runs.back().push_back(step);
    // Whether something is left unfinished does not depend on what came before the last ESC.
    const size_t escape = bytes.rfind('\x1b');
    decoded.clear();
    decoder.Feed(std::string_view(bytes).substr(escape == std::string::npos ? 0 : escape), decoded);
    open = decoder.InsideSequence() || decoder.InsideCharacter();
  }
  return runs;
}

// The op whose bytes these are, if the model has one. A malformed sequence stays raw bytes, as the
// waivers for those expect.
Op AsOneOp(const std::string& bytes, const OpSet& lacking) {
  std::vector<Op> ops;
  if (std::ranges::count(bytes, '\x1b') <= 2) Decoder(lacking).Feed(bytes, ops);
  const bool one = ops.size() == 1 && ops[0].kind != OpKind::kUnknown && WireBytes(ops[0]) == bytes;
  return one ? ops[0] : Op::WithText(OpKind::kBytes, bytes);
}

}  // namespace

std::vector<int> PiecesAround(const Case& test_case, int step) {
  for (std::vector<int>& run : PieceRuns(test_case)) {
    if (std::ranges::binary_search(run, step)) return std::move(run);
  }
  return {step};
}

Case WithPiecesJoined(Case test_case, const OpSet& lacking) {
  const Op cut = Op::Of(OpKind::kCut);
  for (const std::vector<int>& run : PieceRuns(test_case)) {
    std::string bytes;
    for (const int step : run) AppendBytes(std::exchange(test_case.steps[step], cut), bytes);
    test_case.steps[run.back()] = AsOneOp(bytes, lacking);
  }
  std::ranges::replace(test_case.steps, Op::Of(OpKind::kSnapshot), cut);
  return test_case;
}

}  // namespace gridcheck
