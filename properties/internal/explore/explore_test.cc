#include "properties/internal/explore/explore.h"

#include <gtest/gtest.h>

#include "model/ops/op_table.h"
#include "model/reference/reference.h"
#include "properties/internal/subjects/core/core_subject.h"

namespace gridcheck {
namespace {

// The core, until it is sent ECH after a wide character.
class SpoiledSubject final : public Subject {
 public:
  explicit SpoiledSubject(bool crashes) : crashes_(crashes) {}

  const SubjectInfo& info() const override { return core_->info(); }

  RunResult Run(const Script& script, OnRead on_read) override {
    Script spoiled;
    spoiled.Begin(script.config());
    bool after_wide = false;
    for (const Action& action : script.actions()) {
      if (action.kind == Action::Kind::kRead) spoiled.Read(action.step);
      if (action.kind != Action::Kind::kWrite) continue;
      const std::string_view bytes = script.BytesOf(action);
      const bool trips = std::exchange(after_wide, bytes == "中") && bytes.ends_with('X');
      if (trips && crashes_) std::abort();
      if (!trips) spoiled.Write(bytes, action.step);
    }
    return core_->Run(spoiled, on_read);
  }

 private:
  bool crashes_;
  std::unique_ptr<Subject> core_ = MakeCoreSubject();
};

std::string CounterexampleOn(bool crashes) {
  const auto opener = [crashes] {
    return OpenedSubject{std::make_unique<SpoiledSubject>(crashes)};
  };
  const Exploration result = Explore({.subject = opener, .jobs = 2}).value();
  if (!result.counterexample) return "none";
  std::string text;
  for (const Op& op : result.counterexample->test_case.steps) text += ToText(op) + "; ";
  return text + result.counterexample->witness.differences[0].Path();
}

ExploreOptions TinySearch(Size size, std::string features) {
  return {.config = {.size = size, .history_limit = 1}, .features = std::move(features)};
}

TEST(Explore, CountsTheStatesOfOneCell) {
  // A blank or `a`, with or without the flag, with an empty or a full history.
  const Exploration result = Explore(TinySearch({1, 1}, "")).value();
  EXPECT_EQ(result.end, SearchEnd::kClosed);
  EXPECT_EQ(result.counts.states, 2 * 2 * 2);
  EXPECT_EQ(result.counts.transitions, result.counts.states * result.counts.ops);
}

TEST(Explore, FingerprintsTellApartWhatDiffTellsApart) {
  ExploreOptions options = TinySearch({2, 1}, "wide,saved,lone-marks,repeat,styles,screens,tabs");
  options.exact = true;
  options.max_depth = 2;
  const Alphabet alphabet = Alphabet::Make({2, 1}, options.features, true, {}).value();
  std::vector<State> distinct;
  for (const Op& first : alphabet.ops()) {
    for (const Op& second : alphabet.ops()) {
      Reference reference;
      reference.Reset(options.config);
      reference.Apply(first);
      reference.Apply(second);
      const auto same = [&](const State& s) { return Same(s, reference.state(), Scope::All()); };
      if (std::ranges::none_of(distinct, same)) distinct.push_back(reference.state());
    }
  }
  EXPECT_EQ(Explore(options).value().counts.states, distinct.size());
}

TEST(Explore, CountsTheSameWithAnyNumberOfJobs) {
  ExploreOptions options = TinySearch({2, 2}, "wide");
  const SearchCounts alone = Explore(options).value().counts;
  options.jobs = 3;
  const SearchCounts together = Explore(options).value().counts;
  EXPECT_EQ(alone.states, together.states);
  EXPECT_EQ(alone.transitions, together.transitions);
  EXPECT_EQ(alone.depth, together.depth);
}

TEST(Explore, SaysWhichBoundStoppedIt) {
  const Exploration shallow = Explore({.max_depth = 2}).value();
  EXPECT_EQ(shallow.end, SearchEnd::kDepthBound);
  EXPECT_EQ(shallow.counts.depth, 2);
  const Exploration few = Explore({.max_states = 100}).value();
  EXPECT_EQ(few.end, SearchEnd::kStateBound);
  EXPECT_EQ(few.counts.states, 100);
  EXPECT_EQ(Explore({.on_progress = [](auto&) { return false; }}).value().end,
            SearchEnd::kInterrupted);
}

TEST(Explore, GivesAShortestCounterexample) {
  EXPECT_EQ(CounterexampleOn(/*crashes=*/false), "print \"中\"; ech 1; mark_target");
}

TEST(Explore, SurvivesASubjectThatCrashes) {
  EXPECT_EQ(CounterexampleOn(/*crashes=*/true), "print \"中\"; ech 1; crash");
}

}  // namespace
}  // namespace gridcheck
