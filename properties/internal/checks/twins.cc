#include "properties/internal/checks/twins.h"

#include <algorithm>
#include <map>
#include <utility>

#include "model/base/status.h"
#include "properties/internal/checks/frames.h"

namespace gridcheck {
namespace {

// Of all the states that are kept at once. Each turn sends the bytes again, so a long script gets
// more room and fewer turns.
size_t MostTwinCells(const Script& script) { return 400'000 + script.byte_count() / 8; }

size_t CellsOfState(const State& state) {
  return state.size.cols *
         (state.screen.size() + state.hidden_screen.size() + state.history.size());
}

void ForEachCharacter(const State& state, Scope scope, const auto& visit) {
  const auto walk = [&](const Row& row) {
    for (const Cell& cell : row.cells) {
      if (cell.width > 0 && cell.text != U" ") visit(cell.text);
    }
  };
  if (scope.Has(Field::kText)) std::ranges::for_each(state.screen, walk);
  if (scope.Has(Field::kHistory) && !state.history_hidden)
    std::ranges::for_each(state.history, walk);
}

// Junk in a character's place does not make up for it.
bool LacksText(const State& expected, const State& actual, Scope scope) {
  std::map<char32_t, int> missing;
  ForEachCharacter(expected, scope, [&](const auto& text) { ++missing[text[0]]; });
  ForEachCharacter(actual, scope, [&](const auto& text) { --missing[text[0]]; });
  return std::ranges::any_of(missing, [](const auto& one) { return one.second > 0; });
}

}  // namespace

std::optional<Witness> Compare(int step, const State& expected, Reading& reading, Scope scope,
                               Trace* trace) {
  const bool matches = reading.Matches(expected, scope, SIZE_MAX);
  if (matches && trace == nullptr) return std::nullopt;

  const State& actual = reading.state();
  std::vector<Difference> differences;
  if (!matches) {
    differences = Diff(expected, actual, scope);
    if (std::optional<Difference> broken = Verify(actual, scope)) {
      differences.push_back(*std::move(broken));
    }
  }
  if (trace != nullptr) AddFrame(step, expected, actual, differences, *trace);
  if (differences.empty()) return std::nullopt;
  return Witness{.step = step,
                 .differences = std::move(differences),
                 .lacks_text = LacksText(expected, actual, scope)};
}

size_t CharactersIn(const State& state, Scope scope) {
  size_t count = 0;
  ForEachCharacter(state, scope, [&](const auto& /*text*/) { ++count; });
  return count;
}

void BeginTrace(Trace* trace, Scope scope, std::string_view expected, std::string_view actual) {
  if (trace != nullptr) *trace = {scope, std::string(expected), std::string(actual)};
}

absl::StatusOr<Verdict> Twins::Record(Subject& subject, const Script& script) {
  ASSIGN_OR_RETURN(Verdict verdict, RecordFrom(0, subject, script));
  if (whole_) return verdict;
  subject_ = &subject;
  script_ = script;
  return verdict;
}

absl::StatusOr<Verdict> Twins::RecordFrom(size_t first, Subject& subject, const Script& script) {
  first_ = first;
  kept_ = 0;
  whole_ = first == 0;
  size_t cells = 0;
  const Script later = first == 0 ? Script() : script.WithReads(first, SIZE_MAX);
  ASSIGN_OR_RETURN(Verdict verdict, Play(subject, first == 0 ? script : later,
                                         [&](int step, Reading& reading) -> std::optional<Witness> {
                                           if (cells > MostTwinCells(script))
                                             return Witness{step};  // Only to end the play.
                                           if (kept_ == states_.size()) states_.emplace_back();
                                           cells +=
                                               CellsOfState(states_[kept_++] = reading.state());
                                           return std::nullopt;
                                         }));
  more_ = verdict.violated() && verdict.witness.differences.empty();
  verdict.witness.in_first_twin = verdict.violated();
  whole_ &= !more_;
  if (!whole_) states_.resize(kept_);
  return more_ ? Verdict() : verdict;
}

absl::StatusOr<Verdict> Twins::Match(Subject& subject, const Script& script, Scope scope,
                                     Trace* trace) {
  const auto match = [&](const Script& part) {
    size_t reads = 0;
    return Play(subject, part, [&](int step, Reading& reading) {
      return Compare(step, states_.at(reads++), reading, scope, trace);
    });
  };
  if (whole_) return match(script);
  for (size_t first = 0;; first += kept_) {
    absl::StatusOr<Verdict> verdict = Verdict();
    if (first != first_) verdict = RecordFrom(first, *subject_, script_);
    if (Held(verdict)) verdict = match(script.WithReads(first, more_ ? kept_ : SIZE_MAX));
    if (!Held(verdict) || !more_) return verdict;
  }
}

int StepsJudged(const Verdict& verdict, const Case& test_case) {
  if (verdict.outcome == Outcome::kDeclined) return 0;
  return verdict.violated() ? verdict.witness.step + 1 : static_cast<int>(test_case.steps.size());
}

}  // namespace gridcheck
