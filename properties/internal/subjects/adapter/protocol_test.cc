#include "properties/internal/subjects/adapter/protocol.h"

#include <gmock/gmock.h>

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "properties/internal/probes/tiny_case.h"

namespace gridcheck {
namespace {

std::string GreetingWith(std::string_view fields) {
  return Cat(R"({"protocol":1,"name":"x","version":"1",)", fields, "}");
}

TEST(Protocol, AMinimalGreetingAsksForLittle) {
  const auto greeting = ParseGreeting(GreetingWith(R"("shows":["text"],"lacks":["reverse_wrap"])"));
  ASSERT_TRUE(greeting.ok()) << greeting.status();
  const Abilities& abilities = greeting->info.abilities;
  EXPECT_EQ(greeting->info.scope, Scope{Field::kText});
  EXPECT_TRUE(abilities.ops.Has(OpKind::kCup));
  for (const OpKind kind : {OpKind::kResize, OpKind::kSnapshot, OpKind::kReverseWrap}) {
    EXPECT_FALSE(abilities.ops.Has(kind));
  }
  EXPECT_FALSE(abilities.wide || abilities.combining || abilities.reflow || greeting->timing);
}

TEST(Protocol, AnAdapterTakesEveryOpButThoseThatItRulesOut) {
  const auto can = [](std::string_view more) {
    return ParseGreeting(GreetingWith(Cat(R"("shows":["text"])", more))).value().info.abilities;
  };
  const OpSet extended = KindsThat(kExtended);
  EXPECT_EQ(can(R"(,"lacks":["sl"])").ops & extended, extended.Without({OpKind::kSl}));
  EXPECT_TRUE(can("").unclaimed.HasAll(extended));
  EXPECT_EQ(can(R"(,"ops":["cup","decfra"])").ops & extended, OpSet{OpKind::kDecfra});
  EXPECT_EQ(can(R"(,"ops":["cup"])").unclaimed, OpSet());
  EXPECT_EQ(can(R"(,"vocabulary":2)").unclaimed, OpSet());
}

TEST(Protocol, RepliesProtectionAndShiftsReadAsTheModelsOwn) {
  const Case test_case =
      TinyCase(R"(size 2x1 | cpr | decsca 1 | print "a" | g3-uk | ls3 | dsr)").value();
  const Scope scope = {Field::kText, Field::kReplies, Field::kProtected, Field::kCharsets,
                       Field::kG2G3};
  State state;
  ASSERT_TRUE(ParseStateReply(R"({"screen":[[{"protected":true},"a"]],"g2_g3":[0,2,3],)"
                              R"("charsets":[0,0,0],"replies":["\u001b[1;","1R\u001b[0n"]})",
                              {2, 1}, scope, state)
                  .ok());
  EXPECT_EQ(Diff(EndState(test_case, Policy()), state, scope), std::vector<Difference>());
}

TEST(Protocol, ABadGreetingSaysWhatIsWrong) {
  const std::pair<std::string, std::string> cases[] = {
      {"ready\x1b", R"(got "ready\e")"},
      {R"({"protocol":2})", "speaks protocol 2"},
      {R"({"protocol":1})", R"("name" is missing)"},
      {GreetingWith(R"("shows":["cursor"])"), R"(must have "text")"},
      {GreetingWith(R"("shows":["text","cursr"])"), R"(did you mean "cursor")"},
      {GreetingWith(R"("shows":["text"],"can":["reflow"])"), R"(without "resize")"},
      {GreetingWith(R"("shows":["text"],"min_size":[0,1])"), "min_size"},
      {GreetingWith(R"("shows":["text"],"vocabulary":3)"), "1 or 2"},
  };
  for (const auto& [line, cause] : cases) {
    EXPECT_THAT(std::string(ParseGreeting(line).status().message()), testing::HasSubstr(cause));
  }
}

TEST(Protocol, AStateReadsAsTheModelsOwn) {
  const absl::StatusOr<Case> test_case = TinyCase(
      R"(size 4x2 | print "ab" | sgr 1;38;2;1;2;3 | print "中e\u0301cdefghi" | decsc | irm on)");
  ASSERT_TRUE(test_case.ok());
  const std::string pen = R"({"bold":true,"fg":"#010203"})";
  const std::string cursor = Cat(R"("cursor":[1,3],"pending_wrap":true,"pen":)", pen);
  const std::string line =
      Cat(R"({"history":[["ab",)", pen, R"(,["中",2],{},["",0]]],"history_wrapped":[0],)",
          R"("screen":[[)", pen, R"(,["e\u0301",1],"cde"],[)", pen, R"(,"fghi"]],"wrapped":[0],)",
          cursor, R"(,"saved_cursor":[{)", cursor, R"(},null],"insert_mode":true})");
  const Scope scope = Scope::All().Without({Field::kMarkTarget, Field::kRepeatable});
  State state;
  ASSERT_TRUE(ParseStateReply(line, {4, 2}, scope, state).ok());
  EXPECT_EQ(Diff(EndState(*test_case, Policy()), state, scope), std::vector<Difference>());

  // Nothing of one reply is left in the next.
  ASSERT_TRUE(ParseStateReply(R"({"screen":["",""],"cursor":[0,0]})", {4, 2}, scope, state).ok());
  EXPECT_TRUE(Same(EndState({test_case->config}, Policy()), state, scope));
}

TEST(Protocol, ARowOfTextComesBackWhateverItsWidth) {
  for (const std::string text : {"a中b", "\u0301a", "abcdefg", "中中中", " a"}) {
    State state;
    ASSERT_TRUE(ParseStateReply(Cat(R"({"screen":[")", text, R"(  "]})"), {3, 1}, {}, state).ok());
    EXPECT_EQ(RowText(state.screen[0]), text);
    EXPECT_EQ(state.screen[0].cells.size(), 3);
  }
}

TEST(Protocol, ANumberOfAnySizeIsQuotedAsItWasReported) {
  const State expected = EndState(*TinyCase("size 1x1"), Policy());
  const Scope scope = {Field::kCursor, Field::kMargins};
  State state;
  for (const std::string number : {"-2147483649", "1073741824", "18446744073709551615", "-7"}) {
    const std::string line =
        Cat(R"({"screen":[""],"cursor":[0,)", number, R"(],"margins":[0,0,0,)", number, "]}");
    ASSERT_TRUE(ParseStateReply(line, {1, 1}, scope, state).ok());
    const auto quotes_it = testing::Field(&Difference::actual, number);
    EXPECT_THAT(Diff(expected, state, scope), testing::ElementsAre(quotes_it, quotes_it));
    EXPECT_EQ(Verify(state, scope).value().actual, Cat("[0,", number, "]"));
  }
}

TEST(Protocol, AHiddenHistoryIsNotCompared) {
  const State expected = EndState(*TinyCase("size 1x1 | lf"), Policy());
  State state;
  ASSERT_TRUE(ParseStateReply(R"({"screen":[""],"history":null})", {1, 1}, {}, state).ok());
  EXPECT_TRUE(Same(expected, state, {Field::kHistory}));
  ASSERT_TRUE(ParseStateReply(R"({"screen":[""]})", {1, 1}, {}, state).ok());
  EXPECT_FALSE(Same(expected, state, {Field::kHistory}));
}

TEST(Protocol, OnlyAnAdapterThatOffersItIsAskedForRecentHistory) {
  Script script;
  script.Read(0, /*recent=*/true);
  const auto request_to = [&](std::string_view can) {
    std::string request;
    AppendRequest(script, *script.actions().begin(),
                  ParseGreeting(GreetingWith(Cat(R"("shows":["text"],"can":)", can))).value(),
                  request);
    return request;
  };
  EXPECT_EQ(request_to("[]"), kReadRequest);
  EXPECT_EQ(request_to(R"(["recent_history"])"), "{\"do\":\"read\",\"recent\":8}\n");

  State state;
  const auto reply = ParseStateReply(
      "\xEF\xBB\xBF"
      R"({"history_wrapped":[0],"history":["a"],"history_skipped":2,"screen":[""]})"
      "\r",
      {1, 1}, {}, state);
  EXPECT_EQ(reply.value().history_skipped, 2);
  ASSERT_EQ(state.history.size(), 3);
  EXPECT_EQ(RowText(state.history[2]), "a");
  EXPECT_EQ(state.history[2].wrap, Wrap::kPlain);
}

TEST(Protocol, ABadStateNamesItsField) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("cursor":[0])", R"("cursor" must be a list of 2)"},
      {R"("wrapped":[1])", R"("wrapped" must be)"},
      {R"("pen":{"fg":256})", R"("fg" must be)"},
      {R"("pen":{"bald":true})", R"(did you mean "bold")"},
      {R"("history":[7])", "a list of rows"},
      {R"("autowrap":1)", "true or false"},
      {R"("margin":[0,0,0,0])", R"(did you mean "margins")"},
  };
  for (const auto& [field, cause] : cases) {
    State state;
    const auto reply = ParseStateReply(Cat(R"({"screen":[""],)", field, "}"), {2, 1}, {}, state);
    EXPECT_THAT(std::string(reply.status().message()), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace gridcheck
