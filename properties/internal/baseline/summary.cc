#include "properties/internal/baseline/summary.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "properties/internal/baseline/draft_text.h"
#include "reports/internal/phrases.h"

namespace gridcheck {
namespace {

std::string Listed(std::string_view what, const std::vector<std::string>& names) {
  constexpr size_t kMostNames = 24;
  if (names.empty()) return "";
  if (names.size() > kMostNames) return Cat("  ", what, ": ", names.size(), "\n");
  return Cat("  ", what, ":\n", WrappedLines("   ", absl::StrJoin(names, " ")));
}

// Each case met waivers that were learned without it, so the later ones are a fair test. With a
// flat prior on the rate of surprises, the chance of none in m more cases is (n / (n + m)) ^ (s +
// 1).
std::string Sureness(const Learning& learning) {
  constexpr double kRunCases = 1000;
  const uint64_t half = learning.cases - learning.cases / 2;
  const auto late = std::ranges::count_if(
      learning.surprises, [&](uint64_t index) { return index >= learning.cases / 2; });
  const auto cases = static_cast<double>(half);
  const double chance = std::pow(cases / (cases + kRunCases), static_cast<double>(late + 1));
  return Cat(
      "  Of the last ", CountOf(half, "fresh case"), ", ", late,
      " showed something new, and the last ", WithCommas(learning.QuietCases()),
      " nothing.\n  At that rate, a run of 1,000 unseen cases is clean with a chance of ",
      std::floor(100 * chance), "%.\n",
      chance < 0.9 ? "  To raise that, go on with --update or give more time with --for.\n" : "");
}

}  // namespace

std::string InWords(const BaselineOutcome& outcome) {
  const Learning& learning = outcome.learning;
  std::string text =
      Cat("baseline of ", outcome.subject, ": ", CountOf(learning.waivers, "waiver"), ", from ",
          CountOf(learning.cases, "fresh case"), " and ", CountOf(learning.neighbours, "neighbour"),
          absl::StrFormat(" in %.0f s\n", outcome.seconds),
          "  policies that are on: ", outcome.policies, "\n",
          Listed("ops that are not implemented", outcome.unimplemented),
          Listed("waivers added", outcome.added),
          Listed("waivers dropped, as their seeds no longer show them", outcome.dropped),
          Listed("your waivers turned into comments, for the same reason", outcome.commented_out),
          Listed("shares raised", outcome.raised));
  if (!outcome.mended.empty()) text += Cat("  ", outcome.mended, "\n");
  if (outcome.regressed + outcome.changed > 0) {
    text += Cat("  ACCEPTED: ", CountOf(outcome.regressed, "recorded step"),
                " went from right to wrong, and ", outcome.changed, " to another wrong result\n");
  }
  if (outcome.recorded_steps > 0) {
    text += Cat("  The record holds the core to ", CountOf(outcome.recorded_steps, "step"), "; at ",
                WithCommas(outcome.recorded_departures), " it differs from the model.\n");
  }
  if (learning.ops > 0) {
    text += Cat("  With these waivers, ", 100 * (learning.ops - learning.ops_waived) / learning.ops,
                "% of the generated ops are judged.\n");
  }
  if (learning.unexplained > 0) {
    text += Cat("  No waiver can cover ", CountOf(learning.unexplained, "case"),
                ", which failed before any step or did not fail again.\n");
  }
  return text + Sureness(learning);
}

}  // namespace gridcheck
