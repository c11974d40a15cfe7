#include "properties/internal/waivers/waiver.h"

#include <algorithm>
#include <climits>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>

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

// The names by which a waiver's `paths` can allow one difference. `style` stands for every field of
// a cell but its text and its width.
class Spellings {
 public:
  explicit Spellings(const Difference& difference)
      : shape_(difference.Shape()), path_(difference.Path()) {
    if (difference.IsStyle() && difference.col >= 0)
      style_ = Cat(NameIn(kAreaNames, difference.area), "[][].style");
  }

  bool AreAllowedBy(const Waiver& waiver) const {
    return std::ranges::any_of(waiver.paths, [&](const std::string& root) {
      return root == style_ || IsAtOrBelow(shape_, root) || IsAtOrBelow(path_, root);
    });
  }

 private:
  std::string shape_;
  std::string path_;
  std::string style_;
};

bool NamesBreakdown(const Waiver& waiver) {
  return NamesFlaw(waiver, Flaw::kCrash) || NamesFlaw(waiver, Flaw::kHang);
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
      : case_(std::move(test_case)),
        in_pieces_((KindsOf(case_.steps) & OpSet{OpKind::kBytes, OpKind::kSnapshot}) != OpSet()),
        waivers_(waivers),
        as_given_{{waivers, policy}},
        as_joined_{{waivers, policy}},
        lacking_(policy.lacking) {
    origins_.resize(case_.steps.size());
    std::iota(origins_.begin(), origins_.end(), 0);
  }

  // Judges until the rest holds, or fails in a way that no waiver covers.
  absl::Status Judge(const Round& round) {
    settled_ = screened_ = looked_back_ = 0;
    while (true) {
      while (round.spare && DropBreakdown(round.oracle)) {
      }
      const Case& attempt = Steps(round.joined);
      ASSIGN_OR_RETURN(Verdict verdict, round.judge(attempt, settled_));
      ruling_.verdict = std::move(verdict);
      if (ruling_.verdict.witness.differences.empty()) return absl::OkStatus();
      const bool hurried = std::exchange(settled_, std::max(ruling_.verdict.witness.step, 0)) > 0;
      const std::optional<int> culprit =
          Explain(round.oracle, round.joined, ruling_.verdict.witness);
      if (!culprit && hurried && round.oracle == Oracle::kModel) {
        settled_ = 0;  // A failure counts only with each step sent on its own.
        continue;
      }
      if (!culprit) return absl::OkStatus();
      if (*culprit > LastStep()) {
        ruling_.verdict = {};  // The restore that ends the case; nothing is left to judge.
        return absl::OkStatus();
      }
      Drop(*culprit);
    }
  }

  bool Covers(const Witness& witness) {
    return Explain(Oracle::kModel, /*joined=*/false, witness).has_value();
  }

  const Ruling& ruling() const { return ruling_; }

  Ruling Finish() && {
    int& step = ruling_.verdict.witness.step;
    if (step >= 0) step = origins_[step];
    return std::move(ruling_);
  }

 private:
  // A matcher, and how many first steps are as they were when it last looked.
  struct Looker {
    Matcher matcher;
    int unchanged = 0;
  };

  int LastStep() const { return static_cast<int>(case_.steps.size()) - 1; }

  const Case& Steps(bool joined) {
    if (!joined || !in_pieces_) return case_;
    if (!joined_) joined_ = WithPiecesJoined(case_, lacking_);
    return *joined_;
  }

  std::vector<Match> Find(bool joined, int last_step, Matcher::Wanted wanted) {
    Looker& looker = joined && in_pieces_ ? as_joined_ : as_given_;
    return looker.matcher.Find(Steps(joined), last_step, wanted,
                               std::exchange(looker.unchanged, INT_MAX));
  }

  bool DropBreakdown(Oracle oracle) {
    const auto wanted = [&](const Waiver& waiver) -> std::optional<int> {
      const bool applies =
          (waiver.oracle == oracle || waiver.oracle == Oracle::kModel) && NamesBreakdown(waiver);
      return applies ? std::optional(screened_) : std::nullopt;
    };
    const std::vector<Match> matches = Find(/*joined=*/true, LastStep(), wanted);
    screened_ = matches.empty() ? LastStep() + 1 : matches[0].step;
    if (matches.empty()) return false;
    Use(matches[0].waiver);
    Drop(matches[0].step);
    return true;
  }

  // The step to leave out, if waivers cover every difference. Each difference goes to the latest
  // step that can account for it, and there to the first such waiver in the file.
  std::optional<int> Explain(Oracle oracle, bool joined, const Witness& witness) {
    const bool restored_last =
        oracle == Oracle::kNeverRestored && witness.step == LastStep() &&
        (case_.steps.empty() || case_.steps.back().kind != OpKind::kSnapshot);
    std::vector<Match> needed;
    auto difference = witness.differences.begin();
    const int last_step = witness.step + restored_last;
    const auto at_witness = [&](const Waiver& waiver) {
      return waiver.oracle == oracle ? std::optional(witness.step) : std::nullopt;
    };
    std::vector<Match> matches = Find(joined, last_step, at_witness);
    // Looking back plays the case again, and is seldom needed.
    for (const bool look_back : {false, true}) {
      if (look_back)
        std::ranges::copy(LatentMatches(oracle, joined, last_step), std::back_inserter(matches));
      std::ranges::sort(matches, {},
                        [](Match match) { return std::pair(-match.step, match.waiver); });
      for (; difference != witness.differences.end(); ++difference) {
        const Spellings spellings(*difference);
        const auto match = std::ranges::find_if(
            matches, [&](Match found) { return spellings.AreAllowedBy(waivers_[found.waiver]); });
        if (match == matches.end()) break;
        needed.push_back(*match);
      }
      if (difference == witness.differences.end()) return Blame(needed);
    }
    return std::nullopt;
  }

  const std::vector<Match>& LatentMatches(Oracle oracle, bool joined, int last_step) {
    looked_back_ = std::min(looked_back_, last_step + 1);
    std::erase_if(latent_, [&](Match match) { return match.step >= looked_back_; });
    const auto wanted = [&](const Waiver& waiver) {
      return waiver.oracle == oracle && waiver.latent ? std::optional(looked_back_) : std::nullopt;
    };
    for (const Match& match : Find(joined, last_step, wanted)) latent_.push_back(match);
    looked_back_ = last_step + 1;
    return latent_;
  }

  int Blame(std::span<const Match> needed) {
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
    const std::vector<int> pieces = in_pieces_ ? PiecesAround(case_, step) : std::vector{step};
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
      case_.steps.erase(case_.steps.begin() + *piece);
      origins_.erase(origins_.begin() + *piece);
      ++ruling_.ops_waived;
    }
    joined_.reset();
    for (int* steps :
         {&settled_, &screened_, &looked_back_, &as_given_.unchanged, &as_joined_.unchanged}) {
      *steps = std::min(*steps, pieces.front());
    }
  }

  Case case_;
  bool in_pieces_;  // Whether joining pieces could change it.
  std::optional<Case> joined_;
  std::vector<int> origins_;  // Each step's place in the case as it was given.
  std::span<const Waiver> waivers_;
  Looker as_given_;
  Looker as_joined_;
  OpSet lacking_;
  int settled_ = 0;
  int screened_ = 0;           // So many first steps are known not to break the subject down.
  std::vector<Match> latent_;  // All the latent waivers' matches in the first `looked_back_` steps.
  int looked_back_ = 0;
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
  auto shown = std::ranges::find_if(differences, [&](const Difference& difference) {
    return !Spellings(difference).AreAllowedBy(waiver);
  });
  const bool allowed = shown == differences.end();
  if (allowed) shown = differences.begin();
  return Cat("fails in another way: after step ", ruling.verdict.witness.step + 1, ", ",
             shown->Path(), " is ", shown->actual, ", expected ", shown->expected,
             allowed ? ", and no `when` line holds there" : ", and `paths` does not allow that");
}

}  // namespace

bool NamesFlaw(const Waiver& waiver, Flaw flaw) {
  return std::ranges::find(waiver.paths, NameIn(kFlawNames, flaw)) != waiver.paths.end();
}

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
