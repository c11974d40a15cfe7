#include "tools/internal/export/formats.h"

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"

namespace gridcheck {
namespace {

using ExportJson = nlohmann::ordered_json;

constexpr absl::string_view kPytest = R"($NOTES
COLS, ROWS = $COLS, $ROWS
STEPS = [
$STEPS]
EXPECTED = {
$EXPECTED}


def play(cols, rows, steps):
    """Fill this in: make a terminal of that size, and write each step's bytes to it.
$OTHER_STEPS
    Return a dict with the keys of EXPECTED. A row is its text without the blanks at its end, the
    cursor is [row, column], and both count from 0.
    """
    raise NotImplementedError


def test_$NAME():
    result = play(COLS, ROWS, STEPS)
    assert {key: result[key] for key in EXPECTED} == EXPECTED
)";

constexpr absl::string_view kJest = R"($NOTES
const [COLS, ROWS] = [$COLS, $ROWS];
const STEPS = [
$STEPS];
const EXPECTED = {
$EXPECTED};

/**
 * Fill this in: make a terminal of that size, and write each step's bytes to it.
$OTHER_STEPS * Return an object with the keys of EXPECTED. A row is its text without the blanks at its end, the
 * cursor is [row, column], and both count from 0.
 */
async function play(cols, rows, steps) {
  throw new Error("play() is not filled in");
}

test("$NAME", async () => {
  const result = await play(COLS, ROWS, STEPS);
  const keys = Object.keys(EXPECTED);
  expect(Object.fromEntries(keys.map((key) => [key, result[key]]))).toEqual(EXPECTED);
});
)";

constexpr absl::string_view kGtest = R"($NOTES
#include <gtest/gtest.h>

#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace std::string_literals;

struct Step {
  enum Kind { kWrite, kResize, kRestore, kOther } kind;
  std::string bytes = {};
  int cols = 0;
  int rows = 0;
};

// Only what the test below reads has to be set.
struct Result {
  std::vector<std::string> screen;   // Each row as UTF-8, without the blanks at its end.
  std::vector<std::string> history;  // Oldest first.
  std::pair<int, int> cursor;        // The row and the column, from 0.
  std::string last_reply;
  std::map<std::string, std::string> details;
};

// Fill this in: make a terminal of that size, and write each step's bytes to it.
$OTHER_STEPSResult Play(int cols, int rows, const std::vector<Step>& steps) {
  throw std::logic_error("Play() is not filled in");
}

TEST(Gridcheck, $NAME) {
  const std::vector<Step> steps = {
$STEPS  };
  Result result = Play($COLS, $ROWS, steps);
$EXPECTED}

}  // namespace
)";

// In ASCII, for C++, Python's bytes, or JavaScript's latin1 (which has no octal).
std::string BytesLiteral(std::string_view bytes, bool octal) {
  std::string text = "\"";
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    if (byte == '"' || byte == '\\' || (byte == '?' && text.back() == '?')) {
      text += byte == '?' ? (octal ? "\\?" : "?") : Cat("\\", std::string(1, byte));
    } else if (absl::ascii_isprint(code)) {
      text += byte;
    } else {
      text += octal ? absl::StrFormat("\\%03o", code) : absl::StrFormat("\\x%02x", code);
    }
  }
  return text + "\"";
}

ExportJson ExpectedAsJson(const ExportedTest& test) {
  ExportJson json = ExportJson::object();
  if (test.screen) json["screen"] = *test.screen;
  if (test.history) json["history"] = *test.history;
  if (test.cursor) json["cursor"] = {test.cursor->row, test.cursor->col};
  if (test.last_reply) json["last_reply"] = *test.last_reply;
  for (const Difference& detail : test.details) {
    const ExportJson typed =
        ExportJson::parse(detail.expected, nullptr, /*allow_exceptions=*/false);
    json[detail.Path()] = typed.is_discarded() ? ExportJson(detail.expected) : typed;
  }
  return json;
}

std::string Dumped(const ExportJson& json, int indent = -1) {
  return json.dump(indent, ' ', false, ExportJson::error_handler_t::replace);
}

struct Language {
  absl::string_view layout;
  std::string_view comment;      // What starts a line of notes.
  std::string_view doc_comment;  // What starts a line about play().
  std::string_view indent;
  // In these, $BYTES, $COLS and $ROWS stand for the step's.
  std::string_view write;
  std::string_view resize;
  std::string_view restore;
  std::string_view other;  // A step that the notes explain, such as "place 2 3", as $STEP.
  bool octal = true;
};

std::string Filled(const Language& language, const ExportedTest& test,
                   const std::string& expected) {
  std::string steps;
  for (const Op& step : test.test_case.steps) {
    const std::string_view form = step.kind == OpKind::kBytes      ? language.write
                                  : step.kind == OpKind::kResize   ? language.resize
                                  : step.kind == OpKind::kSnapshot ? language.restore
                                                                   : language.other;
    std::string numbers;
    for (const Arg number : step.args) numbers += Cat(" ", number);
    steps += Cat(
        language.indent,
        absl::StrReplaceAll(ForAbseil(form), {{"$BYTES", BytesLiteral(step.text, language.octal)},
                                              {"$STEP", Cat(NameOf(step.kind), numbers)},
                                              {"$COLS", Cat(step.args[0])},
                                              {"$ROWS", Cat(step.args[1])}}),
        ",\n");
  }
  const OpSet kinds = KindsOf(test.test_case.steps);
  std::string other_steps;
  if (kinds.Has(OpKind::kResize))
    other_steps += Cat(language.doc_comment, "A resize gives it new columns and rows.\n");
  if (kinds.Has(OpKind::kSnapshot)) {
    other_steps += Cat(language.doc_comment,
                       "A restore replaces it with a fresh one that was fed its snapshot.\n");
  }
  const Size size = test.test_case.config.size;
  return absl::StrReplaceAll(language.layout, {{"$NOTES", NotesAsComment(test, language.comment)},
                                               {"$NAME", test.name},
                                               {"$COLS", Cat(size.cols)},
                                               {"$ROWS", Cat(size.rows)},
                                               {"$STEPS", steps},
                                               {"$OTHER_STEPS", other_steps},
                                               {"$EXPECTED", expected}});
}

std::string AsPytest(const ExportedTest& test) {
  std::string lines;
  const ExportJson expected = ExpectedAsJson(test);
  for (const auto& [key, value] : expected.items()) {
    const std::string text = !value.is_boolean() ? Dumped(value) : value == true ? "True" : "False";
    lines += Cat("    ", Dumped(key), ": ", text, ",\n");
  }
  return Filled({kPytest, "#", "    ", "    ", "b$BYTES", R"(("resize", $COLS, $ROWS))",
                 R"(("restore",))", R"(("$STEP",))"},
                test, lines);
}

std::string AsJest(const ExportedTest& test) {
  std::string lines;
  const ExportJson expected = ExpectedAsJson(test);
  for (const auto& [key, value] : expected.items())
    lines += Cat("  ", Dumped(key), ": ", Dumped(value), ",\n");
  return Filled(
      {kJest, "//", " * ", "  ", R"(Buffer.from($BYTES, "latin1"))", "{ resize: [$COLS, $ROWS] }",
       "{ restore: true }", R"({ step: "$STEP" })", /*octal=*/false},
      test, lines);
}

std::string AsGtest(const ExportedTest& test) {
  std::string lines;
  const auto expect = [&](std::string_view member, const std::string& value) {
    lines += Cat("  EXPECT_EQ(result.", member, ", ", value, ");\n");
  };
  const auto expect_rows = [&](std::string_view member, std::vector<std::string> rows) {
    for (std::string& row : rows) row = BytesLiteral(row, true) + "s";
    expect(member, Cat("(std::vector<std::string>{", absl::StrJoin(rows, ", "), "})"));
  };
  if (test.screen) expect_rows("screen", *test.screen);
  if (test.history) expect_rows("history", *test.history);
  if (test.cursor)
    expect("cursor", Cat("std::make_pair(", test.cursor->row, ", ", test.cursor->col, ")"));
  if (test.last_reply) expect("last_reply", BytesLiteral(*test.last_reply, true));
  for (const Difference& detail : test.details) {
    expect(Cat("details[", BytesLiteral(detail.Path(), true), "]"),
           BytesLiteral(detail.expected, true));
  }
  return Filled(
      {kGtest, "//", "// ", "      ", "{Step::kWrite, $BYTESs}",
       R"({Step::kResize, "", $COLS, $ROWS})", "{Step::kRestore}", R"({Step::kOther, "$STEP"})"},
      test, lines);
}

std::string AsJson(const ExportedTest& test) {
  ExportJson steps = ExportJson::array();
  for (const Op& step : test.test_case.steps) {
    ExportJson& json = steps.emplace_back();
    if (step.kind == OpKind::kBytes) {
      std::string hex;
      for (const char byte : step.text) hex += Cat(absl::Hex(uint8_t(byte), absl::kZeroPad2));
      json = {{"do", "write"}, {"hex", hex}};
    } else if (step.kind == OpKind::kResize) {
      json = {{"do", "resize"}, {"cols", step.args[0]}, {"rows", step.args[1]}};
    } else if (step.kind == OpKind::kSnapshot) {
      json = {{"do", "restore"}};
    } else {
      json = {{"do", NameOf(step.kind)},
              {"numbers", std::vector(step.args.begin(), step.args.end())}};
    }
  }
  const Config& config = test.test_case.config;
  return Dumped({{"gridcheck_export", 1},
                 {"name", test.name},
                 {"notes", test.notes},
                 {"cols", config.size.cols},
                 {"rows", config.size.rows},
                 {"history_limit", config.history_limit},
                 {"steps", steps},
                 {"expected", ExpectedAsJson(test)}},
                2) +
         "\n";
}

constexpr ExportFormat kExportFormats[] = {{"sh", AsShellScript},
                                           {"json", AsJson},
                                           {"gtest", AsGtest},
                                           {"pytest", AsPytest},
                                           {"jest", AsJest}};

}  // namespace

std::span<const ExportFormat> AllExportFormats() { return kExportFormats; }

std::string NotesAsComment(const ExportedTest& test, std::string_view mark) {
  constexpr size_t kWidth = 100;
  std::string text = Cat(mark, " A regression test, written by gridcheck.\n");
  for (const std::string& note : test.notes) {
    std::string line(mark);
    // A backslash at the end of a line would carry a C++ comment on into the code.
    const auto end_line = [&] {
      text += Cat(line, line.ends_with('\\') || line.ends_with("?\?/") ? "." : "", "\n");
      line = mark;
    };
    for (const absl::string_view word : absl::StrSplit(note, ' ', absl::SkipEmpty())) {
      if (line.size() > mark.size() && line.size() + word.size() >= kWidth) end_line();
      line += Cat(" ", word);
    }
    end_line();
  }
  return text;
}

}  // namespace gridcheck
