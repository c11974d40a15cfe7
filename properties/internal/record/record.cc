#include "properties/internal/record/record.h"

#include <cstdint>
#include <utility>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/rng.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "model/ops/op_table.h"
#include "seeds/internal/files.h"
#include "seeds/internal/lines.h"

namespace gridcheck {
namespace {

constexpr std::string_view kRecordHeader = "gridcheck-record";
constexpr uint64_t kRecordVersion = 1;

absl::Status ReadRecordHeader(Words words) {
  if (Keyword(words[0]) != kRecordHeader || words.size() != 2) {
    return BadInput("a record starts with `", kRecordHeader, " ", kRecordVersion, "`");
  }
  return ParseNumber(words[1], "the version", 1, kRecordVersion).status();
}

absl::Status ReadRecordLine(std::string_view line, Words words, std::vector<Tape>& tapes) {
  const std::string keyword = Keyword(words[0]);
  if (keyword == "case") {
    if (words.size() != 4) return BadInput("expected `case PROPERTY SIZE HISTORY`");
    ASSIGN_OR_RETURN(const Size size, ParseSize(words.subspan(2, 1)));
    ASSIGN_OR_RETURN(const uint64_t history, ParseNumber(words[3], "the history", 0, kMaxHistory));
    tapes.push_back({Keyword(words[1]), {{size, static_cast<int>(history)}}});
    return absl::OkStatus();
  }
  if (tapes.empty()) return BadInput("a step belongs under a `case` line");
  std::vector<Op>& steps = tapes.back().test_case.steps;
  if (keyword != "differs") {
    ASSIGN_OR_RETURN(Op op, ParseOp(line));
    steps.push_back(std::move(op));
    return absl::OkStatus();
  }
  if (steps.empty() || words.size() < 3 || words.size() % 2 == 0) {
    return BadInput("expected `differs PATH VALUE...` after a step");
  }
  Departure& departure = tapes.back().departures[static_cast<int>(steps.size()) - 1];
  for (size_t i = 1; i < words.size(); i += 2) departure[words[i].text] = words[i + 1].text;
  return absl::OkStatus();
}

}  // namespace

Departure DepartureOf(const Witness& witness) {
  Departure departure;
  std::map<std::string, uint64_t> hashes;
  for (const Difference& difference : witness.differences) {
    // A broken invariant only says again that some value is wrong.
    if (difference.flaw == Flaw::kInvariant && witness.differences.size() > 1) continue;
    if (difference.row < 0) {
      departure[difference.Shape()] = difference.actual;
      continue;
    }
    uint64_t& hash = hashes[difference.Shape()];
    for (const char byte : Cat(difference.row, " ", difference.col, " ", difference.actual)) {
      hash = Scramble(hash + static_cast<uint8_t>(byte));
    }
  }
  for (const auto& [shape, hash] : hashes) departure[shape] = absl::StrFormat("%08x", hash >> 32U);
  return departure;
}

std::string InWords(const Departure& departure) {
  std::string words;
  for (const auto& [path, value] : departure) {
    words += Cat(words.empty() ? "" : " ", AsWord(path), " ", AsWord(value));
  }
  return words;
}

std::string FormatRecord(const std::vector<Tape>& tapes) {
  std::string text = Cat(kRecordHeader, " ", kRecordVersion,
                         "\n# What the core does, as `gridcheck baseline` found it.\n");
  for (const auto& [property, test_case, departures] : tapes) {
    const Config& config = test_case.config;
    text += Cat("\ncase ", property, " ", config.size.cols, "x", config.size.rows, " ",
                config.history_limit, "\n");
    for (int step = 0; const Op& op : test_case.steps) {
      text += ToText(op) + "\n";
      const auto departure = departures.find(step++);
      if (departure != departures.end())
        text += Cat("  differs ", InWords(departure->second), "\n");
    }
  }
  return text;
}

absl::StatusOr<std::vector<Tape>> ParseRecord(std::string_view text, std::string_view name) {
  std::vector<Tape> tapes;
  bool greeted = false;
  text = WithoutByteOrderMark(text);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = WithoutLineEnd(PopLine(text));
    const absl::StatusOr<std::vector<Word>> words = SplitWords(line);
    absl::Status status = words.status();
    if (words.ok() && !words->empty()) {
      status = std::exchange(greeted, true) ? ReadRecordLine(line, *words, tapes)
                                            : ReadRecordHeader(*words);
    }
    if (!status.ok()) return BadInput(Printable(name), ":", number, ": ", status.message());
  }
  if (tapes.empty()) return BadInput(Printable(name), ":1: the record has no case");
  return tapes;
}

absl::StatusOr<std::vector<Tape>> ReadRecord(const std::string& path) {
  const absl::StatusOr<std::string> text = ReadFile(path, kMaxRecordBytes);
  if (!text.ok()) return BadInput(text.status().message());
  return ParseRecord(*text, path);
}

}  // namespace gridcheck
