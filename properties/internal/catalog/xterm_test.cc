// The core and the model against what the real xterm did. See seeds/xterm/README.md.

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "model/extensions/answer_reader.h"
#include "properties/internal/catalog/catalog.h"

namespace gridcheck {
namespace {

template <typename Rows>
void DescribeRows(const Rows& rows, nlohmann::json& texts, nlohmann::json& wrapped) {
  texts = wrapped = nlohmann::json::array();
  for (const Row& row : rows) {
    if (row.wrap != Wrap::kNone) wrapped.push_back(texts.size());
    texts.push_back(RowText(row));
  }
}

// A hex digit for each cell.
nlohmann::json AttributeDigits(const State& state) {
  std::vector<std::string> rows;
  for (const Row& row : state.screen) {
    std::string& digits = rows.emplace_back();
    for (const Cell& cell : row.cells) {
      const Style& style = cell.style;
      digits +=
          "0123456789abcdef"[(style.underline != Underline::kNone) + 2 * Get(style, kInverse) +
                             4 * Get(style, kBlink) + 8 * Get(style, kBold)];
    }
  }
  return rows;
}

// The answers must be spelled as xterm's, but for an SGR and what a terminal says of itself.
void ExpectReplies(const State& state, const nlohmann::json& recorded) {
  State by_xterm = state;
  by_xterm.replies.clear();
  for (const std::string reply : recorded.at("replies")) AppendAnswers(reply, by_xterm.replies);
  EXPECT_EQ(by_xterm.replies.size(), recorded.at("replies").size()) << recorded["name"];
  for (const Difference& difference : Diff(state, by_xterm, Scope::All())) {
    ADD_FAILURE() << recorded["name"] << " " << difference.expected << " " << difference.actual;
  }
}

// In the fields of a recording.
nlohmann::json AsRecorded(const State& state) {
  const Margins& box = state.margins;
  nlohmann::json fields = {{"cursor", {state.cursor.at.row, state.cursor.at.col}},
                           {"pending_wrap", state.cursor.pending_wrap},
                           {"origin_mode", state.cursor.origin_mode},
                           {"margins", {box.top, box.bottom, box.left, box.right}}};
  DescribeRows(state.screen, fields["screen"], fields["wrapped"]);
  DescribeRows(state.history, fields["history"], fields["history_wrapped"]);
  return fields;
}

void ExpectAsRecorded(Subject& subject, const nlohmann::json& recorded) {
  const std::string input = recorded.at("input");
  Script script;
  // xterm keeps a base and two marks.
  script.Begin({.size = {recorded.at("cols"), recorded.at("rows")}, .cluster_limit = 3});
  script.Write(input, 0);
  script.Read(0);
  nlohmann::json fields;
  const RunResult result = subject.Run(script, [&](int /*step*/, Reading& reading) {
    EXPECT_FALSE(Verify(reading.state(), subject.info().scope)) << recorded["name"];
    fields = AsRecorded(reading.state());
    if (recorded.contains("attributes")) fields["attributes"] = AttributeDigits(reading.state());
    if (recorded.contains("replies")) ExpectReplies(reading.state(), recorded);
    return true;
  });
  ASSERT_TRUE(result.ok() && !result->has_value() && !fields.empty()) << recorded["name"];
  // By choice erasing a whole row clears its soft wrap. xterm keeps it at EL 2, and at any erase
  // that looks for protected cells.
  const auto has = [&](const char* bytes) { return input.find(bytes) != std::string::npos; };
  if (has("[2K") || has("[?2K") || has("\"q") || has("\x1bV")) {
    fields.erase("wrapped");
    fields.erase("history_wrapped");
  }
  for (const auto& [field, value] : fields.items()) {
    EXPECT_EQ(value.dump(), recorded.at(field).dump())
        << subject.info().name << " " << recorded["name"] << " " << field;
  }
}

void ExpectAllAsRecorded(const std::string& file, int count) {
  const OpenedSubject core = OpenSubject("core").value();
  const OpenedSubject model = OpenSubject("model").value();
  std::ifstream lines("seeds/xterm/" + file);
  int cases = 0;
  for (std::string line; std::getline(lines, line); ++cases) {
    const nlohmann::json recorded = nlohmann::json::parse(line);
    ExpectAsRecorded(*core.subject, recorded);
    ExpectAsRecorded(*model.subject, recorded);
  }
  EXPECT_EQ(cases, count);
}

TEST(Xterm, Directed) { ExpectAllAsRecorded("directed.jsonl", 332); }
TEST(Xterm, Random) { ExpectAllAsRecorded("random.jsonl", 832); }
TEST(Xterm, Ascii) { ExpectAllAsRecorded("ascii.jsonl", 2000); }
TEST(Xterm, EveryOp) { ExpectAllAsRecorded("every_op.jsonl", 1500); }
TEST(Xterm, Probes) { ExpectAllAsRecorded("probes.jsonl", 368); }
TEST(Xterm, Programs) { ExpectAllAsRecorded("programs.jsonl", 7); }
TEST(Xterm, Vt420) { ExpectAllAsRecorded("vt420.jsonl", 300); }
TEST(Xterm, Styles) { ExpectAllAsRecorded("styles.jsonl", 300); }
TEST(Xterm, Replies) { ExpectAllAsRecorded("replies.jsonl", 483); }
TEST(Xterm, IllFormedCasesHaveTheChosenResult) {
  ExpectAllAsRecorded("ill_formed_chosen.jsonl", 17);
}

}  // namespace
}  // namespace gridcheck
