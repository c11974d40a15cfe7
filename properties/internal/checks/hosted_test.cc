// damage, places and footprint, on a linked toy whose answers each test dictates.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <functional>

#include "model/reference/reference.h"
#include "properties/internal/checks/property.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/subjects/adapter/protocol.h"
#include "properties/internal/subjects/linked/linked_subject.h"

namespace gridcheck {
namespace {

using check::Damage;
using Whereabouts = std::vector<std::optional<check::Place>>;

// Each is given all that was written so far.
struct Answers {
  std::function<std::vector<Damage>(const std::string&)> damage;
  std::function<Whereabouts(const std::string&)> places;
  std::function<int(const std::string&, int asked)> scrolled_back;
  std::function<int64_t(int64_t bytes_written)> bytes;
  bool keeps_buffer = false;  // As large as the largest write.
};

class DictatedTerminal final : public check::Terminal {
 public:
  DictatedTerminal(const Config& config, const Answers& answers) : answers_(answers) {
    model_.Reset(config);
  }
  void Write(std::string_view bytes) override {
    written_ += bytes;
    if (answers_.keeps_buffer) buffer_ = std::max(buffer_, std::ssize(bytes));
    if (!answers_.bytes) model_.Apply(Op::WithText(OpKind::kBytes, std::string(bytes)));
  }
  void Read(check::View& view) override {
    const State& state = model_.state();
    const int above = static_cast<int>(state.history.size());
    view.SetHistorySize(above);
    for (int row = -above; row < state.size.rows; ++row) {
      view.SetRow(row, RowText(row < 0 ? state.history[above + row] : state.screen[row]));
    }
    view.SetFlag("alternate_screen", state.modes.alternate_screen);
  }
  std::vector<Damage> TakeDamage(std::string_view /*mode*/) override {
    return written_.empty() ? std::vector<Damage>() : answers_.damage(written_);
  }
  void AddPlace(int /*row*/, int /*col*/) override { ++places_; }
  Whereabouts Places() override {
    Whereabouts places = places_ > 0 ? answers_.places(written_) : Whereabouts();
    places.resize(places_);
    return places;
  }
  void ScrollBack(int rows) override { asked_ = rows; }
  int RowsScrolledBack() override {
    return asked_ > 0 ? answers_.scrolled_back(written_, asked_) : 0;
  }
  std::optional<int64_t> Bytes() override { return buffer_ + answers_.bytes(std::ssize(written_)); }

 private:
  const Answers& answers_;
  Reference model_;
  std::string written_;
  ptrdiff_t buffer_ = 0;
  int places_ = 0;
  int asked_ = 0;
};

// "held", "declined", or the first difference's path and what it expects.
std::string OutcomeOf(const PropertySpec& spec, std::string_view steps, const Answers& answers,
                      const Policy& policy = {}, Evidence* evidence = nullptr) {
  const auto subject = MakeLinkedSubject(
      {.name = "toy",
       .make =
           [&](int cols, int rows, int history) {
             return std::make_unique<DictatedTerminal>(Config{{cols, rows}, history}, answers);
           },
       .shows = {"text", "history", "alternate_screen"},
       .can = {"damage", "places", "viewport", "footprint"}});
  Case test_case = TinyCase(steps).value();
  test_case.config = {{4, 3}, 2};
  Evidence unused;
  const Verdict verdict = spec.make({.subject = subject.value().get(), .policy = policy})
                              .value()
                              ->Judge(test_case, evidence != nullptr ? *evidence : unused)
                              .value();
  if (!verdict.violated()) return verdict.outcome == Outcome::kHeld ? "held" : "declined";
  const Difference& first = verdict.witness.differences.front();
  return first.Path() + ": " + first.expected;
}

std::string WithDamage(std::string_view steps, const std::vector<Damage>& of_last_step) {
  const std::string last = WireBytes(TinyCase(steps).value().steps.back());
  const auto damage = [&](const std::string& sent) {
    return sent.ends_with(last) ? of_last_step : std::vector<Damage>{{0, 99}};
  };
  return OutcomeOf(DamageProperty(), steps, {.damage = damage});
}

TEST(Damage, ThePictureTakesRowsRectanglesAndScrolls) {
  constexpr std::string_view kScroll = R"(print "abcdefghi" | cut | su 1)";
  EXPECT_EQ(WithDamage(kScroll, {{0}, {1}, {2}}), "held");
  EXPECT_EQ(WithDamage(kScroll, {{.bottom = 2, .rows_down = -1}, {2, 2, 0, 0}}), "held");
  EXPECT_EQ(WithDamage(kScroll, {{.bottom = 2, .rows_down = -1}}), R"(redrawn.screen[2].text: "")");
  EXPECT_THAT(WithDamage(kScroll, {{0, 2, 0, 2}}), testing::StartsWith("redrawn.screen[0]"));
  // What waits to be redrawn moves with the scroll.
  constexpr std::string_view kBoth = R"(print "abcde" | cut | bytes "\e[2Hx\e[S")";
  EXPECT_EQ(WithDamage(kBoth, {{1, 1, 0, 0}, {.bottom = 2, .rows_down = -1}}), "held");
  EXPECT_NE(WithDamage(kBoth, {{.bottom = 2, .rows_down = -1}, {1, 1, 0, 0}}), "held");
  EXPECT_EQ(WithDamage(R"(print "abc" | cr | cut | dch 1)", {{.cols_right = -1}}), "held");
  EXPECT_EQ(WithDamage(kScroll, {{-9, 999, -9, 999, 99, 0}, {5, 1}, {0, 2, 9, 1}, {0, 9}}), "held");
}

TEST(Damage, WhatIsForgottenBetweenTwoLooksIsFound) {
  const auto latest_row = [](const std::string& sent) {
    return std::vector<Damage>{{static_cast<int>(std::ranges::count(sent, '\n'))}};
  };
  Evidence evidence;
  EXPECT_EQ(OutcomeOf(DamageProperty(), R"(print "a" | lf | print "b")", {.damage = latest_row}, {},
                      &evidence),
            R"(redrawn_later.screen[0].text: "a")");
  EXPECT_EQ(evidence.redraws.cells, 12);
  EXPECT_EQ(evidence.redraws.needed, 2);
}

// A place on "e", which is at `after` once `step` has been sent.
std::string WithPlace(const std::string& step, std::optional<check::Place> after,
                      const Policy& policy = {}) {
  const auto places = [&](const std::string& sent) {
    return Whereabouts{sent.ends_with("abcdef") ? check::Place{1, 0} : after};
  };
  return OutcomeOf(PlacesProperty(), R"(print "abcdef" | place 2 1 | )" + step, {.places = places},
                   policy);
}

TEST(Places, APlaceIsOnItsTextOrGoneWithIt) {
  EXPECT_EQ(WithPlace("su 2", {{-1, 0}}), "held");
  EXPECT_EQ(WithPlace("su 1", {{1, 0}}), "place.drifts.su: row 1, column 1");
  EXPECT_EQ(WithPlace("su 1", std::nullopt), "place.lost.su: row 1, column 1");
  EXPECT_EQ(WithPlace("dl 1", std::nullopt), "held");
  EXPECT_EQ(WithPlace("dl 1", {{1, 0}}, {.places_mark_cells = true}), "place.dangles.dl: gone");
  EXPECT_EQ(WithPlace("su 1", {{-2, 0}}), "place.outside.su: gone");
  EXPECT_EQ(WithPlace("el 2", {{1, 0}}), "place.dangles.el: gone");
  EXPECT_EQ(WithPlace("el 2", {{1, 0}}, {.places_mark_cells = true}), "held");
  EXPECT_EQ(WithPlace("alt47 on | alt47 off", std::nullopt), "place.lost.alt47: row 2, column 1");
  EXPECT_EQ(WithPlace("alt47 on | alt47 off", std::nullopt, {.screen_change_drops_places = true}),
            "held");
  // A character that stands twice shows nothing.
  EXPECT_EQ(WithPlace(R"(bytes "\re")", std::nullopt), "held");
}

TEST(Places, PlacesOnBlanksKeepTheirOrder) {
  const auto places = [](const std::string& sent) {
    return Whereabouts{check::Place{sent.empty() ? 0 : 2, 0}, check::Place{1, 0}};
  };
  EXPECT_THAT(OutcomeOf(PlacesProperty(), "place 1 1 | place 2 1 | su 1", {.places = places}),
              testing::StartsWith("place.order.su"));
}

TEST(Places, AViewportKeepsItsTopRowAndThenFollowsOutput) {
  const auto with = [](const std::string& steps, int after_su) {
    const auto back = [&](const std::string& sent, int asked) {
      return sent.ends_with('S') ? after_su : sent.ends_with('J') ? 0 : asked;
    };
    return OutcomeOf(PlacesProperty(), R"(print "abcdefghijklm" | scroll-back 1 | )" + steps,
                     {.scrolled_back = back});
  };
  EXPECT_EQ(with("su 1", 2), "held");
  EXPECT_EQ(with("su 1", 1), "viewport.drifts.su: 2 above the screen");
  EXPECT_EQ(with("su 1", 3), "viewport.outside.su: 2 above the screen");
  EXPECT_EQ(with("ed 3 | su 1", 0), "held");
  EXPECT_EQ(with("ed 3 | su 1", 1), "viewport.stuck.su: row 1");
}

// A round is one byte, unless `steps` say otherwise.
std::string WithBytes(std::function<int64_t(int64_t)> bytes, std::string_view steps = "cr") {
  return OutcomeOf(FootprintProperty(), steps, {.bytes = std::move(bytes)});
}

TEST(Footprint, OnlySteadyGrowthIsALeak) {
  EXPECT_EQ(WithBytes([](int64_t round) { return 48 * round; }),
            "leak: none (it is 48 bytes a round)");
  EXPECT_EQ(WithBytes([](int64_t round) { return 48 * std::min<int64_t>(round, 5000); }), "held");
  EXPECT_EQ(WithBytes([](int64_t round) { return 48 * std::min<int64_t>(round, 10'000); }),
            "declined");
  const auto doubling = [](int64_t round) -> int64_t { return std::bit_ceil(uint64_t(round) * 8); };
  EXPECT_THAT(WithBytes(doubling), testing::StartsWith("leak"));
}

TEST(Footprint, NeitherSweepsNorNoiseAreFindings) {
  for (const int period : {300, 512, 700, 1100, 2048, 3000, 4096, 5000}) {
    EXPECT_THAT(WithBytes([&](int64_t round) { return 100 * (round % period); }),
                testing::AnyOf("held", "declined"));
  }
  for (int salt = 0; salt < 20; ++salt) {
    const auto noise = [&](int64_t round) -> int64_t {
      return Scramble(round * 20 + salt) % 99999;
    };
    EXPECT_THAT(WithBytes(noise), testing::AnyOf("held", "declined"));
  }
}

TEST(Footprint, AnInputBufferIsNoLeak) {
  const Answers answers = {.bytes = [](int64_t /*sent*/) { return 0; }, .keeps_buffer = true};
  EXPECT_EQ(OutcomeOf(FootprintProperty(), R"(cr | print "abcd" | sgr 1;2;3;4;5)", answers),
            "held");
}

TEST(Footprint, AStringMayBeKeptUpToALimit) {
  constexpr std::string_view kEndless = R"(bytes "\e]2;" | cut | print "abcd")";
  EXPECT_EQ(WithBytes([](int64_t sent) { return std::min<int64_t>(sent, 10'000'000); }, kEndless),
            "held");
  EXPECT_EQ(WithBytes([](int64_t sent) { return sent; }, kEndless),
            "leak: none (it is 4 bytes a round)");
}

TEST(HostFields, EachFormIsReadAndAnyOtherRefused) {
  Abilities abilities;
  abilities.ops.Set(OpKind::kPlace);
  HostView view;
  const auto parse = [&](std::string_view line, Request request) {
    return ParseHostReply(line, request, abilities, view).ok();
  };
  ASSERT_TRUE(parse(R"({"damage":[2,[0,1],[0,1,2,3],[0,1,2,3,-1,0]]})", Request::kDamage));
  EXPECT_EQ(view.damage[0].bottom, 2);
  EXPECT_EQ(view.damage[2].right, 3);
  EXPECT_EQ(view.damage[3].rows_down, -1);
  ASSERT_TRUE(parse(R"({"places":[null,-1,[1,2]]})", Request::kPlaces));
  EXPECT_TRUE(!view.places[0] && !view.places[1]->col && view.places[2]->col == 2);
  EXPECT_TRUE(parse("{}", Request::kFootprint) && view.bytes_are_resident);
  EXPECT_TRUE(parse(R"({"bytes":7})", Request::kFootprint) && !view.bytes_are_resident);
  for (const char* bad : {"{}", R"({"damage":[[1]]})", R"({"damage":[[]]})", R"({"damage":["a"]})"})
    EXPECT_FALSE(parse(bad, Request::kDamage)) << bad;
  EXPECT_FALSE(parse(R"({"places":[[1]]})", Request::kPlaces));
  EXPECT_FALSE(parse(R"({"bytes":-1})", Request::kFootprint));
}

}  // namespace
}  // namespace gridcheck
