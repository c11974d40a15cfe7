#include "properties/internal/record/record.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "properties/internal/probes/policies.h"
#include "seeds/internal/files.h"
#include "seeds/internal/lines.h"

namespace gridcheck {
namespace {

constexpr std::string_view kRecordHeader = "gridcheck-record";
constexpr uint64_t kRecordVersion = 2;
constexpr std::string_view kRecordWayOut =
    "Take the whole file from one commit, as with `git checkout --ours`, or delete it; then run "
    "`gridcheck baseline --update`";

// Fixes leave it as it is, and lost lines do not.
std::string EndLineOf(const std::vector<Tape>& tapes) {
  size_t steps = 0;
  for (const Tape& tape : tapes) steps += tape.test_case.steps.size();
  return Cat("end ", tapes.size(), " cases ", steps, " steps");
}

std::string DepartureLines(const Tape& tape, int step) {
  const auto found = tape.departures.find(step);
  if (found == tape.departures.end()) return "";
  const Departure& departure = found->second;
  std::string lines = "  differs";
  for (const auto& [path, value] : departure.values)
    lines += Cat(" ", AsWord(path), " ", AsWord(value));
  if (!departure.breaks_invariant && !departure.lacks_text) return lines + "\n";
  return Cat(lines, "\n  harms", departure.breaks_invariant ? " invariant" : "",
             departure.lacks_text ? " text" : "", "\n");
}

class RecordParser {
 public:
  absl::Status Line(std::string_view line) {
    for (const char* marker : {"<<<<<<<", "|||||||", "=======", ">>>>>>>"}) {
      if (line.starts_with(marker))
        return BadInput("a merge has left a conflict here. ", kRecordWayOut);
    }
    ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(line));
    if (words.empty()) return absl::OkStatus();
    const std::string keyword = Keyword(words[0]);
    const Words rest = Words(words).subspan(1);
    if (version_ == 0) return Header(keyword, rest);
    if (ended_) return BadInput("a line follows the `end` line. ", kRecordWayOut);
    if (keyword == "case") return BeginCase(rest);
    if (keyword == "end") return End(words);
    if (record_.tapes.empty()) return Setting(keyword, rest);
    Tape& tape = record_.tapes.back();
    if (keyword == "differs" || keyword == "harms") return Departs(keyword, rest, tape);
    if (keyword == "bug") {
      if (rest.size() != 1 || rest[0].text.find('/') != std::string::npos)
        return BadInput("expected `bug FILE`, with the name of a file beside the record");
      tape.bug = rest[0].text;
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(Op op, ParseOp(line));
    if (version_ == 1) record_.ops.Set(op.kind);
    tape.test_case.steps.push_back(std::move(op));
    return absl::OkStatus();
  }

  absl::StatusOr<Record> Finish() && {
    if (version_ == 0) return Header("", {});
    if (version_ > 1 && !ended_)
      return BadInput("the record is cut off: it has no `end` line. ", kRecordWayOut);
    if (record_.tapes.empty()) return BadInput("the record has no case");
    return std::move(record_);
  }

 private:
  absl::Status Header(std::string_view keyword, Words rest) {
    if (keyword != kRecordHeader || rest.size() != 1) {
      return BadInput("a record starts with `", kRecordHeader, " ", kRecordVersion, "`");
    }
    ASSIGN_OR_RETURN(version_, ParseNumber(rest[0], "the version", 1, kRecordVersion));
    if (version_ == 1) record_.ops = OpSet::All().Without(KindsThat(kExtended));
    if (version_ > 1) record_ = {Policy(), Scope()};
    return absl::OkStatus();
  }

  absl::Status Setting(std::string_view keyword, Words names) {
    if (!record_.policy || !record_.shows ||
        (keyword != "policy" && keyword != "takes" && keyword != "shows")) {
      return BadInput("a step belongs under a `case` line");
    }
    const std::vector<std::string_view> fields = NamesOf(Scope::All());
    for (const Word& name : names) {
      if (keyword == "policy") {
        ASSIGN_OR_RETURN(const PolicySpec* spec, PolicyNamed(name));
        (*record_.policy).*spec->member = true;
      } else if (keyword == "takes") {
        ASSIGN_OR_RETURN(const OpKind kind, OpNamed(name));
        record_.ops.Set(kind);
      } else {
        const auto field = std::ranges::find(fields, Keyword(name), [](std::string_view known) {
          return Keyword({std::string(known)});
        });
        if (field == fields.end()) return UnknownWord("field", name, fields);
        record_.shows->Set(static_cast<Field>(field - fields.begin()));
      }
    }
    return absl::OkStatus();
  }

  absl::Status BeginCase(Words words) {
    if (words.size() != 3) return BadInput("expected `case PROPERTY SIZE HISTORY`");
    ASSIGN_OR_RETURN(const Size size, ParseSize(words.subspan(1, 1)));
    ASSIGN_OR_RETURN(const uint64_t history, ParseNumber(words[2], "the history", 0, kMaxHistory));
    record_.tapes.push_back({Keyword(words[0]), {{size, static_cast<int>(history)}}});
    return absl::OkStatus();
  }

  static absl::Status Departs(std::string_view keyword, Words words, Tape& tape) {
    const int step = static_cast<int>(tape.test_case.steps.size()) - 1;
    if (words.empty() ||
        (keyword == "differs" ? words.size() % 2 == 1 : !tape.departures.contains(step)))
      return BadInput("expected `differs PATH VALUE...` after a step, and `harms` only after that");
    Departure& departure = tape.departures[step];
    for (size_t i = 0; i < words.size(); ++i) {
      if (keyword == "harms") {
        (Keyword(words[i]) == "text" ? departure.lacks_text : departure.breaks_invariant) = true;
      } else if (i % 2 == 1) {
        departure.values[words[i - 1].text] = words[i].text;
      }
    }
    return absl::OkStatus();
  }

  absl::Status End(Words words) {
    std::string line;
    for (const Word& word : words) line += Cat(line.empty() ? "" : " ", Keyword(word));
    ended_ = true;
    const std::string due = EndLineOf(record_.tapes);
    if (line == due) return absl::OkStatus();
    return BadInput("lines were lost or added: this one should be `", due, "`. ", kRecordWayOut);
  }

  Record record_;
  uint64_t version_ = 0;
  bool ended_ = false;
};

}  // namespace

// Version 1 compared these settings only where it also sent extended ops.
Scope Record::Compared(Scope shown) const {
  if (shows || (ops & KindsThat(kExtended)) != OpSet()) return shown & shows.value_or(shown);
  return shown.Without({Field::kTitle, Field::kCursorShape, Field::kCursorVisible, Field::kKeypad,
                        Field::kPrivateModes});
}

std::string TapeText(const Tape& tape) {
  const Config& config = tape.test_case.config;
  std::string text =
      Cat("\ncase ", tape.property, " ", config.size.cols, "x", config.size.rows, " ",
          config.history_limit, "\n", tape.bug.empty() ? "" : Cat("  bug ", AsWord(tape.bug), "\n"),
          DepartureLines(tape, -1));
  for (int step = 0; const Op& op : tape.test_case.steps) {
    text += Cat(ToText(op), "\n", DepartureLines(tape, step++));
  }
  return text;
}

std::string FormatRecord(const Record& record) {
  std::string text =
      Cat(kRecordHeader, " ", kRecordVersion,
          "\n# What the core does. `gridcheck baseline --update` writes it again.\n");
  for (const PolicySpec& spec : AllPolicies()) {
    if (record.policy.value_or(Policy()).*spec.member) text += Cat("policy ", spec.name, "\n");
  }
  const std::vector<std::string_view> shown = NamesOf(record.shows.value_or(Scope()));
  text += WrappedLines("takes", NamesOf(record.ops));
  text += WrappedLines("shows", {shown.begin(), shown.end()});
  for (const Tape& tape : record.tapes) text += TapeText(tape);
  return Cat(text, "\n", EndLineOf(record.tapes), "\n");
}

absl::StatusOr<Record> ParseRecord(std::string_view text, std::string_view name) {
  RecordParser parser;
  int number = 0;
  absl::Status status;
  for (text = WithoutByteOrderMark(text); status.ok() && !text.empty(); ++number) {
    status = parser.Line(WithoutLineEnd(PopLine(text)));
  }
  absl::StatusOr<Record> record = status.ok() ? std::move(parser).Finish() : status;
  if (record.ok()) return record;
  return BadInput(Printable(name), ":", std::max(number, 1), ": ", record.status().message());
}

absl::StatusOr<Record> ReadRecord(const std::string& path) {
  const absl::StatusOr<std::string> text = ReadFile(path, kMaxRecordBytes);
  if (!text.ok()) return BadInput(text.status().message());
  return ParseRecord(*text, path);
}

}  // namespace gridcheck
