#include "properties/internal/subjects/waiver.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "model/internal/cat.h"
#include "model/internal/text.h"
#include "properties/internal/waivers/matcher.h"

namespace gridcheck {
namespace {

// Properties that hold a subject against the same thing share their waivers.
std::string_view FamilyOf(std::string_view property) {
  if (property == "reflow") return "grid";
  return property == "reveal" ? "snapshot" : property;
}

bool IsAtOrBelow(std::string_view path, std::string_view root) {
  return path.starts_with(root) &&
         (path.size() == root.size() || path[root.size()] == '.' || path[root.size()] == '[');
}

// `style` stands for every field of a cell but its text and its width.
bool Allows(const Waiver& waiver, std::string_view path) {
  const std::string shape = PathShape(path);
  const size_t cell_end = shape.find("[][].");
  const bool style =
      cell_end != std::string::npos && !shape.ends_with(".text") && !shape.ends_with(".width");
  return std::ranges::any_of(waiver.paths, [&](const std::string& root) {
    if (style && root == shape.substr(0, cell_end) + "[][].style") return true;
    return IsAtOrBelow(shape, root) || IsAtOrBelow(path, root);
  });
}

bool IsBreakdown(const Waiver& waiver) {
  return Allows(waiver, kCrashPath) || Allows(waiver, kHangPath);
}

// A case from which waived steps are taken out, one at a time.
class Remainder {
 public:
  Remainder(const Case& test_case, std::span<const Waiver> waivers, const Policy& policy)
      : case_(test_case), waivers_(waivers), matcher_(waivers, policy) {
    origins_.resize(case_.steps.size());
    std::iota(origins_.begin(), origins_.end(), 0);
  }

  // Judges until the rest holds, or fails in a way that no waiver of `family` covers. With `spare`,
  // a step known to crash or hang the subject is left out before it is sent.
  absl::Status Judge(std::string_view family, JudgeOnce judge, bool spare) {
    family_ = family;
    settled_ = 0;
    while (true) {
      while (spare && DropBreakdown()) {
      }
      absl::StatusOr<Verdict> verdict = judge(case_, settled_);
      if (!verdict.ok()) return verdict.status();
      ruling_.verdict = *std::move(verdict);
      if (!ruling_.verdict.violated()) return absl::OkStatus();
      settled_ = std::max(ruling_.verdict.witness.step, 0);
      const std::optional<int> culprit = Explain(ruling_.verdict.witness);
      if (!culprit) return absl::OkStatus();
      if (*culprit > LastStep()) {
        ruling_.verdict = {};  // The restore that ends the case; nothing is left to judge.
        return absl::OkStatus();
      }
      Drop(*culprit);
    }
  }

  Ruling Finish() && {
    int& step = ruling_.verdict.witness.step;
    if (step >= 0) step = origins_[step];
    return std::move(ruling_);
  }

 private:
  int LastStep() const { return static_cast<int>(case_.steps.size()) - 1; }

  bool DropBreakdown() {
    const auto wanted = [&](const Waiver& waiver, int step) {
      const std::string_view family = FamilyOf(waiver.property);
      return step >= settled_ && (family == family_ || family == "grid") && IsBreakdown(waiver);
    };
    const std::vector<Match> matches = matcher_.Find(case_, LastStep(), wanted);
    if (matches.empty()) return false;
    Use(matches[0].waiver);
    Drop(matches[0].step);
    return true;
  }

  // The step to leave out, if waivers cover every difference. Those that apply at the witness's own
  // step are preferred, then latent ones from the latest step back.
  std::optional<int> Explain(const Witness& witness) {
    const auto wanted = [&](const Waiver& waiver, int step) {
      return FamilyOf(waiver.property) == family_ && (waiver.latent || step >= witness.step);
    };
    const bool restored_last =
        family_ == "snapshot" && witness.step == LastStep() &&
        (case_.steps.empty() || case_.steps.back().kind != OpKind::kSnapshot);
    const std::vector<Match> matches =
        matcher_.Find(case_, witness.step + (restored_last ? 1 : 0), wanted);
    std::vector<Match> needed;
    for (const Difference& difference : witness.differences) {
      const auto match = std::find_if(matches.rbegin(), matches.rend(), [&](const Match& found) {
        return Allows(waivers_[found.waiver], difference.path);
      });
      if (match == matches.rend()) return std::nullopt;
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
    case_.steps.erase(case_.steps.begin() + step);
    origins_.erase(origins_.begin() + step);
    settled_ = std::min(settled_, step);
    ++ruling_.ops_waived;
  }

  Case case_;
  std::vector<int> origins_;  // Each step's place in the case as it was given.
  std::span<const Waiver> waivers_;
  Matcher matcher_;
  std::string_view family_;
  int settled_ = 0;
  Ruling ruling_;
};

// Empty if the pinned seed of waivers[index] still fails as the waiver says.
absl::StatusOr<std::string> Staleness(std::span<const Waiver> waivers, int index,
                                      const Policy& policy, JudgeOnce judge) {
  const Waiver& waiver = waivers[index];
  Remainder remainder(waiver.pinned, waivers.subspan(index, 1), policy);
  const absl::Status status = remainder.Judge(FamilyOf(waiver.property), judge, /*spare=*/false);
  if (!status.ok()) return status;
  const Ruling ruling = std::move(remainder).Finish();
  if (ruling.verdict.outcome == Outcome::kDeclined) {
    return Cat("cannot be judged: ", ruling.verdict.reason);
  }
  if (!ruling.verdict.violated()) {
    return ruling.waivers_used.empty() ? "passes; if the fault is mended, remove the waiver" : "";
  }
  const std::vector<Difference>& differences = ruling.verdict.witness.differences;
  auto shown = std::ranges::find_if(
      differences, [&](const Difference& difference) { return !Allows(waiver, difference.path); });
  const bool allowed = shown == differences.end();
  if (allowed) shown = differences.begin();
  return Cat("fails in another way: after step ", ruling.verdict.witness.step + 1, ", ",
             shown->path, " is ", shown->actual, ", expected ", shown->expected,
             allowed ? ", and no `when` line holds there" : ", and `paths` does not allow that");
}

}  // namespace

absl::StatusOr<Ruling> JudgeWithWaivers(const Case& test_case, std::string_view property,
                                        std::span<const Waiver> waivers, const Policy& policy,
                                        JudgeOnce judge, JudgeOnce beside_model) {
  if (waivers.empty()) {
    absl::StatusOr<Verdict> verdict = judge(test_case, 0);
    if (!verdict.ok()) return verdict.status();
    return Ruling{*std::move(verdict)};
  }
  Remainder remainder(test_case, waivers, policy);
  absl::Status status;
  if (FamilyOf(property) != "grid") status = remainder.Judge("grid", beside_model, /*spare=*/true);
  if (status.ok()) status = remainder.Judge(FamilyOf(property), judge, /*spare=*/true);
  if (!status.ok()) return status;
  return std::move(remainder).Finish();
}

absl::StatusOr<std::vector<std::string>> CheckPinnedSeeds(std::string_view property,
                                                          std::span<const Waiver> waivers,
                                                          const Policy& policy, JudgeOnce judge) {
  std::vector<std::string> problems;
  for (int i = 0; i < std::ssize(waivers); ++i) {
    if (waivers[i].property != property) continue;
    const absl::StatusOr<std::string> staleness = Staleness(waivers, i, policy, judge);
    if (!staleness.ok()) return staleness.status();
    if (staleness->empty()) continue;
    problems.push_back(Cat("the pinned seed of waiver ", waivers[i].name, " (",
                           Printable(waivers[i].seed_path), ") ", *staleness));
  }
  return problems;
}

}  // namespace gridcheck
