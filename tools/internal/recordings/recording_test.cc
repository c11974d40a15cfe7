#include "tools/internal/recordings/recording.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "absl/strings/str_replace.h"
#include "model/base/text.h"
#include "tools/internal/recordings/fuzz_target.h"
#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// Writes what it is played as "20x5 <write><write>(30x6)".
struct Transcript : RecordingSink {
  absl::Status Begin(Size size) override { return Add(Cat(size.cols, "x", size.rows, " ")); }
  absl::Status Write(std::string_view bytes) override { return Add(Cat("<", bytes, ">")); }
  absl::Status Resize(Size size) override { return Add(Cat("(", size.cols, "x", size.rows, ")")); }
  absl::Status Add(const std::string& more) {
    text += more;
    return absl::OkStatus();
  }

  std::string text;
};

std::string Transcribe(const RecordingRequest& request) {
  Transcript transcript;
  const absl::StatusOr<std::vector<std::string>> warnings = PlayRecording(request, transcript);
  if (!warnings.ok()) return Cat("error: ", warnings.status().message());
  for (const std::string& warning : *warnings) transcript.text += " warning: " + warning;
  return transcript.text;
}

std::string WritesJoined(const std::string& transcript) {
  return absl::StrReplaceAll(transcript, {{"><", ""}});
}

std::string Sample(std::string_view name) {
  return Cat("tools/internal/recordings/testdata/", name);
}
std::string SampleBytes(std::string_view name) { return *ReadFile(Sample(name), 1 << 20); }

class RecordingTest : public testing::Test {
 protected:
  std::string Play(std::string_view contents, RecordingRequest request = {}) const {
    shell.Write("in", contents);
    return PlayWritten(std::move(request));
  }
  std::string PlayWritten(RecordingRequest request = {}) const {
    request.path = shell.Path("in");
    return absl::StrReplaceAll(Transcribe(request), {{shell.Path(""), ""}});
  }

  Shell shell;
};

TEST_F(RecordingTest, ACastsHeaderAndFramesMayHoldWhatIsNoUnicode) {
  for (const std::string odd : {R"(\udcff)", R"(\ud83d)", "\xFF", "\xE4"}) {
    EXPECT_EQ(Play(Cat(R"({"title":")", odd, R"(","version":2,"width":9,"height":3})", "\n",
                       R"([0,"o","a"])", "\n")),
              "9x3 <a>");
    EXPECT_EQ(Play(Cat(R"({"version":1,"width":9,"height":3,"stdout":[[0,")", odd,
                       R"(\ud83d\ude00\\udcffé"]]})")),
              "9x3 <\uFFFD\U0001F600\\udcffé>");
  }
}

constexpr std::string_view kFirstWrite = "<one \x1b[1mbold\x1b[0m\r\nname?>";
constexpr std::string_view kLaterWrites = "<\r\n\xE4\xB8><\xAD two\r\nScript done on 12:00\r\nend>";
constexpr std::string_view kCastHeader = "{\"version\": 2, \"width\": 9, \"height\": 2}\n";

TEST_F(RecordingTest, ReadsWhatAsciinemaWritesWithoutItsInput) {
  EXPECT_EQ(Transcribe({Sample("v2.cast")}),
            Cat("20x5 ", kFirstWrite, "<\r\n><中 two\r\nScript done on 12:00\r\nend>"));
}

TEST_F(RecordingTest, ReadsWhatScriptWrites) {
  const std::string classic = Cat("20x5 ", kFirstWrite, kLaterWrites);
  const std::string advanced = Cat("20x5 ", kFirstWrite, "(30x6)", kLaterWrites);
  EXPECT_EQ(WritesJoined(Transcribe({Sample("classic.log")})), WritesJoined(classic));
  EXPECT_EQ(Transcribe({Sample("classic.log"), "auto", Sample("classic.timing")}), classic);
  EXPECT_EQ(Transcribe({Sample("both.log"), "auto", Sample("both.timing")}), advanced);
  EXPECT_EQ(Transcribe({Sample("apart.log"), "auto", Sample("apart.timing")}), advanced);
  EXPECT_EQ(Transcribe({Sample("both.timing")}), advanced);
}

TEST_F(RecordingTest, ReadsAppendedScriptSessionsOffATerminalWithACommandOfTwoLines) {
  ASSERT_EQ(shell.Run("script -qc 'printf a\nprintf b' in && script -aqc 'printf c' in").status, 0);
  EXPECT_EQ(WritesJoined(PlayWritten()), "80x24 <abc>");
}

TEST_F(RecordingTest, ReadsOtherScriptHeaders) {
  EXPECT_EQ(Play("Script started on Fri Jan  5 10:00:00 2024\nhi\nScript done on Fri 10:00:01\n"),
            "80x24 <hi>");
  EXPECT_EQ(Play("Skript gestartet auf 2024-01-05 10:00:00 [TERM=\"x\" COLUMNS=\"7\" LINES=\"3\"]\n"
                 "hi\nSkript beendet: 2024-01-05 10:00:01 [COMMAND_EXIT_CODE=\"0\"]\n"),
            "7x3 <hi>");
}

TEST_F(RecordingTest, LeavesOutTheCommandAndStatusOfABsdLog) {
  const std::string header = "Script started on Fri Jan  5 10:00:00 2024\n";
  const std::string trailer = "\nScript done on Fri Jan  5 10:00:01 2024\n";
  EXPECT_EQ(WritesJoined(Play(header + "Command: ls -l\nhi\r\n\nCommand exit status: 2" + trailer)),
            "80x24 <hi\r\n>");
  const std::string output = "Command: mine\r\nCommand exit status: 2\r\n";
  EXPECT_EQ(WritesJoined(Play(header + output + trailer)), "80x24 <" + output + ">");
}

TEST_F(RecordingTest, ReadsTheRecordsOfBsdScriptInEitherByteOrder) {
  for (const char* name : {"script-records", "script-records-big"}) {
    std::string bytes = *ReadFile(Cat("seeds/fuzz/recording/", name, ".bin"), 1 << 20);
    EXPECT_EQ(Play(bytes), "80x24 <one\r\n><two>");
    EXPECT_THAT(Play(bytes.substr(0, 51)), StartsWith("80x24 <one> warning: in: byte 51: "));
    EXPECT_EQ(Play(bytes.replace(44, 4, "what")),
              "error: in: byte 24: not a record of `script -r`");
  }
}

TEST_F(RecordingTest, TakesTheSizeFromASequenceThatStartsTheOutput) {
  EXPECT_EQ(Play("\x1b[8;3;10ta"), "10x3 <\x1b[8;3;10ta>");
  EXPECT_THAT(Play("\x1b[8;3;10ta", {.cols = 7}), StartsWith("7x3 "));
  EXPECT_THAT(Play(Cat(std::string("\0\0\0\x60\0\0\0\0\x09\0\0\0", 12), "\x1b[8;3;10t")),
              StartsWith("10x3 "));
  for (const char* other : {"a\x1b[8;3;10t", "\x1b[8;3;10m", "\x1b[8;9999;10t", "\x1b[8;3"}) {
    EXPECT_THAT(Play(other), StartsWith("80x24 "));
  }
}

TEST(RecordingFuzz, EveryCommittedInputKeepsTheInvariantsHoweverItIsCut) {
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator("seeds/fuzz/recording")) {
    const std::string input = *ReadFile(file.path(), 1 << 20);
    for (size_t cut = 0; cut <= input.size(); cut += 1 + cut / 4) {
      EXPECT_EQ(FuzzRecording(input.substr(0, input.size() - cut)), absl::OkStatus())
          << file << cut;
    }
    ++files;
  }
  EXPECT_GT(files, 10);
}

TEST_F(RecordingTest, FindsTheScriptTrailerWhereverABlockEnds) {
  for (size_t length = 65'460; length < 65'520; length += 3) {
    const std::string body = std::string(length, 'x') + "\r\n";
    EXPECT_EQ(WritesJoined(Play("Script started on 1:00\n" + body + "\nScript done on 1:01\n")),
              "80x24 <" + body + ">");
  }
}

TEST_F(RecordingTest, ReadsWhatTtyrecWrites) {
  EXPECT_EQ(Transcribe({Sample("session.ttyrec")}), Cat("80x24 ", kFirstWrite, kLaterWrites));
}

TEST_F(RecordingTest, ReadsAsciicastVersion1InAnyKeyOrder) {
  EXPECT_EQ(Play(R"({"stdout":[[0.1,"a"]],"width":9,"height":2,"version":1})"), "9x2 <a>");
  EXPECT_EQ(Play(R"({"version":1,"width":9,"height":2,"stdout":[[0.1,"a"],[0.2,"b"]]})"),
            "9x2 <a><b>");
  EXPECT_EQ(Play("{\n \"env\": {\"width\": 1},\n \"height\": 2,\n \"stdout\": [\n [0.1, \"a\"],"
                 " [0, \"b\"]\n ],\n \"title\": null,\n \"version\": 1,\n \"width\": 9\n}\n"),
            "9x2 <a><b>");
}

TEST_F(RecordingTest, ReadsAsciicastVersion3) {
  EXPECT_EQ(Play(R"({"version":3,"term":{"cols":9,"rows":2,"theme":null},"title":null}
# a comment
[0.1, "o", "a"]

[0.1, "m", ""]
[0.1, "zz", {"later": 1}]
[0.1, "r", "5x4"]
[0.1, "r", "0x0"]
[0.1, "o", "\ud83d\ude00\ud83d\\ud83d"]
[0.1, "x", "0"]
)"),
            "9x2 <a>(5x4)<😀\uFFFD\\ud83d>");
}

TEST_F(RecordingTest, TakesAnUnknownSizeAsTheDefault) {
  EXPECT_EQ(Play("{\"version\":2,\"width\":0,\"height\":null}\n[0,\"o\",\"a\"]"), "80x24 <a>");
}

TEST_F(RecordingTest, ReadsAnAsciicastAsWindowsSavesIt) {
  const std::string clean = SampleBytes("v2.cast");
  EXPECT_EQ(Play("\xEF\xBB\xBF\r\n" + absl::StrReplaceAll(clean, {{"\n", "\r\n"}})), Play(clean));
}

TEST_F(RecordingTest, FlagsOverrideSizesAndResizes) {
  const std::string cast = Cat(kCastHeader, "[0,\"o\",\"a\"]\n[0,\"r\",\"99999x4\"]\n");
  EXPECT_EQ(Play(cast, {.cols = 7}), "7x2 <a>(7x4)");
  EXPECT_EQ(Play(cast, {.cols = 7, .rows = 3}), "7x3 <a>");
  EXPECT_THAT(Play(cast), StartsWith("error: in:3: the size 99999x4 is past the limit"));
  EXPECT_THAT(Play(cast, {.rows = 0}), StartsWith("error: --rows must be from 1"));
}

TEST_F(RecordingTest, UsesACutOffRecordingUpToThereWithAWarning) {
  for (const char* name : {"v2.cast", "classic.log", "session.ttyrec"}) {
    const std::string whole = SampleBytes(name);
    const std::string cut = Play(whole.substr(0, whole.rfind(" two")));
    EXPECT_THAT(WritesJoined(cut), HasSubstr("name?\r\n")) << name;
    EXPECT_THAT(cut, HasSubstr("the recording is cut off")) << name;
  }
  EXPECT_THAT(Play(R"({"version":1,"width":9,"height":2,"stdout":[[0.1,"a"],[0.2,"b)"),
              StartsWith("9x2 <a> warning: in:1: the recording is cut off"));
}

TEST_F(RecordingTest, WarnsOfAnAsciicastThatItCannotRecognise) {
  EXPECT_THAT(Play("```\n" + SampleBytes("v2.cast")), HasSubstr("warning: in: read as raw bytes"));
}

TEST_F(RecordingTest, NamesTheLineAndTheCause) {
  EXPECT_EQ(Play(Cat(kCastHeader, "[0,\"o\",\"a\",]\n")), "error: in:2: not valid JSON");
  EXPECT_EQ(Play(Cat(kCastHeader, "\n[0,\"o\n[0,\"o\",\"a\"]\n")), "error: in:3: not valid JSON");
  EXPECT_EQ(Play(Cat(kCastHeader, "[0,\"o\",7]\n")),
            "error: in:2: the event's data must be a string");
  EXPECT_THAT(Play(Cat(kCastHeader, "[0,\"r\",\"big\"]\n")), HasSubstr("in:2: a resize must be"));
  EXPECT_THAT(Play("{\"version\":4,\"term\":{\"cols\":1}}\n"),
              HasSubstr("version 4 is not supported"));
  shell.Write("timing", "0.1 2\nnonsense\n");
  EXPECT_THAT(Play("abc", {.timing_path = shell.Path("timing")}), StartsWith("error: timing:2: "));
  EXPECT_THAT(Play(std::string(12, '\xFF'), {.format = "ttyrec"}), HasSubstr("past the limit"));
  EXPECT_THAT(Transcribe({"no/such/file"}), StartsWith("error: no/such/file: cannot read"));
}

TEST_F(RecordingTest, ReadsGzipAndNamesOtherCompression) {
  shell.Run("f=$TOP/" + Sample("v2.cast") + "; (head -n 2 $f | gzip; tail -n +3 $f | gzip) > in");
  EXPECT_EQ(PlayWritten(), Transcribe({Sample("v2.cast")}));
  shell.Run("(printf a | gzip; head -c 70000 /dev/zero) > in");
  EXPECT_EQ(PlayWritten(), "80x24 <a>");
  shell.Run("seq 1000 | gzip | head -c 900 > in");
  EXPECT_THAT(PlayWritten(), testing::AllOf(StartsWith("80x24 <1\n2\n"), HasSubstr("cut off")));
  EXPECT_THAT(Play("\x28\xB5\x2F\xFD....."), HasSubstr("unpack it with: zstd -dc in"));
}

TEST_F(RecordingTest, LeavesRawBytesAlone) {
  const std::vector<std::string> outputs = {
      "{",
      "# a prompt",
      "\n\nhello",
      "{\"version\": 2, \"name\": \"a package\"}\r\n",
      "{\r\n \"version\": 2,\r\n \"width\": 640, \"height\": 480\r\n}\r\n$ ",
      "{\"version\": \"1.2.3\", \"width\": 3}",
      "Script started on time\r\n",
      "0.5 12\n0.25 3\n",
      "BZh9 is how bzip2 starts",
      std::string(100, '\0'),
      std::string("abc\0\0\0\0\0x\0\0\0padded for a slow terminal", 38)};
  for (const std::string& output : outputs) {
    EXPECT_EQ(Play(output), "80x24 <" + output + ">") << Printable(output);
  }
  EXPECT_EQ(Play(""), "80x24 ");
  EXPECT_EQ(Play(kCastHeader, {.format = "raw"}), Cat("80x24 <", kCastHeader, ">"));
}

}  // namespace
}  // namespace gridcheck
