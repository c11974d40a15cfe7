#include "properties/internal/gate/nearby_cases.h"

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "model/ops/op_table.h"
#include "properties/internal/bookkeeping/pairs.h"

namespace gridcheck {
namespace {

struct Awkwardness {
  unsigned at_last_step = 0;
  std::set<std::tuple<OpKind, size_t, Arg>> arguments;
};

// Values that code treats alike are one.
Arg ClassOfArgument(Arg value, ArgType type, Size size) {
  const int extent = ExtentOf(type, size);
  if (extent == 0 || value <= 0) return value;
  return value > extent ? 2 : 1;
}

Awkwardness AwkwardnessOf(const Case& test_case, const Policy& policy) {
  Awkwardness found;
  Reference model;
  model.Reset(test_case.config, policy);
  const Op* previous = nullptr;
  for (const Op& op : test_case.steps) {
    const State& state = model.state();
    const auto [row, col] = state.cursor.at;
    found.at_last_step = CircumstancesOf(state, previous);
    for (const bool edge : {row == 0, col == 0, row == state.size.rows - 1,
                            col == state.size.cols - 1, test_case.config.history_limit == 0}) {
      found.at_last_step = 2 * found.at_last_step + (edge ? 1 : 0);
    }
    const std::span<const ArgType> types = SpecOf(op.kind).args;
    found.arguments.emplace(op.kind, types.size(), 0);
    for (size_t i = 0; i < types.size() && op.kind != OpKind::kResize; ++i) {
      found.arguments.emplace(op.kind, i, ClassOfArgument(op.args[i], types[i], state.size));
    }
    model.Apply(op);
    previous = &op;
  }
  // Any core can print a letter, and put the cursor somewhere.
  std::erase_if(found.arguments, [](const auto& one) {
    const auto [kind, place, value] = one;
    return kind == OpKind::kPrint || (kind == OpKind::kCup && (place == 2 || value == 1));
  });
  return found;
}

std::vector<std::string> OtherTexts(const Op& op) {
  if (op.kind == OpKind::kPrint) return {"a", op.text + "a"};
  if (op.kind == OpKind::kSgr) return {"1", "31", "41", op.text + "1"};
  if (op.kind == OpKind::kLink) return {";x:a"};
  std::vector<std::string> texts;
  constexpr size_t kMostBytes = 12;
  for (size_t i = 0; op.kind == OpKind::kBytes && i < std::min(op.text.size(), kMostBytes); ++i) {
    for (const char* other : {"", "a", "1"})
      texts.push_back(std::string(op.text).replace(i, 1, other));
  }
  return texts;
}

}  // namespace

bool IsNoMoreAwkward(const Case& other, const Case& original, const Policy& policy,
                     bool with_arguments) {
  const Awkwardness its = AwkwardnessOf(other, policy);
  const Awkwardness known = AwkwardnessOf(original, policy);
  return (its.at_last_step & ~known.at_last_step) == 0 &&
         (!with_arguments || std::ranges::includes(known.arguments, its.arguments));
}

std::vector<Case> NeighboursOf(const Case& test_case) {
  std::vector<Case> neighbours(2, test_case);
  ++neighbours[0].config.size.cols;
  ++neighbours[1].config.size.rows;
  for (size_t step = 0; step < test_case.steps.size(); ++step) {
    const Op& op = test_case.steps[step];
    if (step + 1 < test_case.steps.size()) {
      std::vector<Op>& steps = neighbours.emplace_back(test_case).steps;
      steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(step));
    }
    for (const std::string& text : OtherTexts(op)) {
      neighbours.emplace_back(test_case).steps[step].text = text;
    }
    const std::span<const ArgType> types = SpecOf(op.kind).args;
    for (size_t i = 0; i < types.size(); ++i) {
      const Arg extent = ExtentOf(types[i], test_case.config.size);
      if (extent == 0 && op.kind != OpKind::kResize) continue;
      // Both extents, since a parser may take the op for another.
      const auto [cols, rows] = test_case.config.size;
      for (const Arg value : std::set<Arg>{1, cols, rows, op.args[i] - 1, op.args[i] + 1}) {
        if (value > 0 && value != op.args[i])
          neighbours.emplace_back(test_case).steps[step].args.Set(i, value);
      }
    }
  }
  return neighbours;
}

}  // namespace gridcheck
