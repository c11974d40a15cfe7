#include "properties/internal/waivers/waiver.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/waivers/matcher.h"
#include "properties/internal/waivers/pieces.h"

namespace gridcheck {
namespace {

bool IsAtOrBelow(std::string_view path, std::string_view root) {
  return path.starts_with(root) &&
         (path.size() == root.size() || path[root.size()] == '.' || path[root.size()] == '[');
}

// `style` stands for every field of a cell but its text and its width.
bool Allows(const Waiver& waiver, const Difference& difference) {
  const std::string shape = difference.Shape();
  const std::string path = difference.Path();
  const bool of_cell = difference.IsStyle() && difference.col >= 0;
  const std::string style = of_cell ? Cat(NameIn(kAreaNames, difference.area), "[][].style") : "";
  return std::ranges::any_of(waiver.paths, [&](const std::string& root) {
    return root == style || IsAtOrBelow(shape, root) || IsAtOrBelow(path, root);
  });
}

bool NamesBreakdown(const Waiver& waiver) {
  return std::ranges::any_of(waiver.paths, [](std::string_view path) {
    return path == NameIn(kFlawNames, Flaw::kCrash) || path == NameIn(kFlawNames, Flaw::kHang);
  });
}

// One way to judge what remains of a case.
struct Round {
  Oracle oracle;  // Whose waivers apply.
  JudgeOnce judge;
  bool spare = true;    // A step known to crash or hang the subject is left out before it is sent.
  bool joined = false;  // The judge gets whole ops, so that what cuts cause is left to be found.
};

// A case from which waived steps are taken out, one at a time.
class Remainder {
 public:
  Remainder(Case test_case, std::span<const Waiver> waivers, const Policy& policy)
      : case_(std::move(test_case)), waivers_(waivers), matcher_(waivers, policy) {
    origins_.resize(case_.steps.size());
    std::iota(origins_.begin(), origins_.end(), 0);
  }

  // Judges until the rest holds, or fails in a way that no waiver covers.
  absl::Status Judge(const Round& round) {
    settled_ = 0;
    while (true) {
      while (round.spare && DropBreakdown(round.oracle)) {
      }
      const Case attempt = round.joined ? WithPiecesJoined(case_) : case_;
      ASSIGN_OR_RETURN(Verdict verdict, round.judge(attempt, settled_));
      ruling_.verdict = std::move(verdict);
      if (!ruling_.verdict.violated()) return absl::OkStatus();
      settled_ = std::max(ruling_.verdict.witness.step, 0);
      const std::optional<int> culprit = Explain(attempt, round.oracle, ruling_.verdict.witness);
      if (!culprit) return absl::OkStatus();
      if (*culprit > LastStep()) {
        ruling_.verdict = {};  // The restore that ends the case; nothing is left to judge.
        return absl::OkStatus();
      }
      Drop(*culprit);
    }
  }

  bool Covers(const Witness& witness) {
    return Explain(case_, Oracle::kModel, witness).has_value();
  }

  const Ruling& ruling() const { return ruling_; }

  Ruling Finish() && {
    int& step = ruling_.verdict.witness.step;
    if (step >= 0) step = origins_[step];
    return std::move(ruling_);
  }

 private:
  int LastStep() const { return static_cast<int>(case_.steps.size()) - 1; }

  bool DropBreakdown(Oracle oracle) {
    const auto wanted = [&](const Waiver& waiver) -> std::optional<int> {
      const bool applies =
          (waiver.oracle == oracle || waiver.oracle == Oracle::kModel) && NamesBreakdown(waiver);
      return applies ? std::optional(settled_) : std::nullopt;
    };
    const std::vector<Match> matches = matcher_.Find(WithPiecesJoined(case_), LastStep(), wanted);
    if (matches.empty()) return false;
    Use(matches[0].waiver);
    Drop(matches[0].step);
    return true;
  }

  // The step to leave out, if waivers cover every difference. Each difference goes to the latest
  // step that can account for it, and there to the first such waiver in the file.
  std::optional<int> Explain(const Case& attempt, Oracle oracle, const Witness& witness) {
    const auto wanted = [&](const Waiver& waiver) -> std::optional<int> {
      if (waiver.oracle != oracle) return std::nullopt;
      return waiver.latent ? 0 : witness.step;
    };
    const bool restored_last =
        oracle == Oracle::kNeverRestored && witness.step == LastStep() &&
        (case_.steps.empty() || case_.steps.back().kind != OpKind::kSnapshot);
    std::vector<Match> matches =
        matcher_.Find(attempt, witness.step + (restored_last ? 1 : 0), wanted);
    std::ranges::sort(matches, {},
                      [](Match match) { return std::pair(-match.step, match.waiver); });
    std::vector<Match> needed;
    for (const Difference& difference : witness.differences) {
      const auto match = std::ranges::find_if(
          matches, [&](Match found) { return Allows(waivers_[found.waiver], difference); });
      if (match == matches.end()) return std::nullopt;
      needed.push_back(*match);
    }
    const int culprit = std::ranges::min(needed, {}, &Match::step).step;
    for (const Match& match : needed) {
      if (match.step == culprit) Use(match.waiver);
    }
    return culprit;
  }

  void Use(int waiver) {
    std::vector<int>& used = ruling_.waivers_used;
    if (std::ranges::find(used, waiver) == used.end()) used.push_back(waiver);
  }

  void Drop(int step) {
    const std::vector<int> pieces = PiecesAround(case_, step);
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
      case_.steps.erase(case_.steps.begin() + *piece);
      origins_.erase(origins_.begin() + *piece);
      ++ruling_.ops_waived;
    }
    settled_ = std::min(settled_, pieces.front());
  }

  Case case_;
  std::vector<int> origins_;  // Each step's place in the case as it was given.
  std::span<const Waiver> waivers_;
  Matcher matcher_;
  int settled_ = 0;
  Ruling ruling_;
};

// Empty if the pinned seed of waivers[index] still fails as the waiver says.
absl::StatusOr<std::string> Staleness(std::span<const Waiver> waivers, int index,
                                      const Policy& policy, JudgeOnce judge) {
  const Waiver& waiver = waivers[index];
  Remainder remainder(waiver.pinned, waivers.subspan(index, 1), policy);
  RETURN_IF_ERROR(remainder.Judge({waiver.oracle, judge, /*spare=*/false}));
  const Ruling ruling = std::move(remainder).Finish();
  if (ruling.verdict.outcome == Outcome::kDeclined) {
    return Cat("cannot be judged: ", ruling.verdict.reason);
  }
  if (!ruling.verdict.violated()) {
    return ruling.waivers_used.empty() ? "passes; if the fault is mended, remove the waiver" : "";
  }
  const std::vector<Difference>& differences = ruling.verdict.witness.differences;
  auto shown = std::ranges::find_if(
      differences, [&](const Difference& difference) { return !Allows(waiver, difference); });
  const bool allowed = shown == differences.end();
  if (allowed) shown = differences.begin();
  return Cat("fails in another way: after step ", ruling.verdict.witness.step + 1, ", ",
             shown->Path(), " is ", shown->actual, ", expected ", shown->expected,
             allowed ? ", and no `when` line holds there" : ", and `paths` does not allow that");
}

}  // namespace

absl::StatusOr<Ruling> JudgeWithWaivers(const Case& test_case, Oracle oracle,
                                        std::span<const Waiver> waivers, const Policy& policy,
                                        JudgeOnce judge, JudgeOnce beside_model) {
  if (waivers.empty()) {
    ASSIGN_OR_RETURN(Verdict verdict, judge(test_case, 0));
    return Ruling{std::move(verdict)};
  }
  Remainder remainder(test_case, waivers, policy);

  // Without a step that the property's own waivers took, the rest may meet a known fault of `grid`.
  for (bool again = true; again;) {
    absl::Status status;
    if (oracle != Oracle::kModel) {
      status = remainder.Judge({.oracle = Oracle::kModel, .judge = beside_model, .joined = true});
    }
    const auto waived_before = remainder.ruling().ops_waived;
    if (status.ok()) status = remainder.Judge({oracle, judge});
    if (!status.ok()) return status;
    again = oracle != Oracle::kModel && remainder.ruling().verdict.violated() &&
            remainder.ruling().ops_waived > waived_before;
  }
  return std::move(remainder).Finish();
}

bool Covers(std::span<const Waiver> waivers, const Policy& policy, const Case& test_case,
            const Witness& witness) {
  return Remainder(test_case, waivers, policy).Covers(witness);
}

absl::StatusOr<std::vector<std::string>> CheckPinnedSeeds(std::string_view property,
                                                          std::span<const Waiver> waivers,
                                                          const Policy& policy, JudgeOnce judge) {
  std::vector<std::string> problems;
  for (int i = 0; i < std::ssize(waivers); ++i) {
    if (waivers[i].property != property || waivers[i].learned) continue;
    ASSIGN_OR_RETURN(const std::string staleness, Staleness(waivers, i, policy, judge));
    if (staleness.empty()) continue;
    problems.push_back(Cat("the pinned seed of waiver ", waivers[i].name, " (",
                           Printable(waivers[i].seed_path), ") ", staleness));
  }
  return problems;
}

}  // namespace gridcheck
