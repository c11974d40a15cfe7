// The log of `script`: a header line, the output, and a trailer line. Its timing file has classic
// lines, "DELAY BYTES", or advanced ones, "TYPE DELAY ...".

#include <charconv>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "seeds/internal/lines.h"
#include "tools/internal/recordings/formats.h"

namespace gridcheck {
namespace {

constexpr size_t kLongestScriptHeader = 16 << 10;
constexpr size_t kLongestTrailer = 256;
constexpr size_t kNowhere = std::string_view::npos;

bool HasClockTime(std::string_view line) {
  for (size_t at = line.find(':', 1); at != kNowhere; at = line.find(':', at + 1)) {
    if (at + 1 < line.size() && absl::ascii_isdigit(line[at - 1]) &&
        absl::ascii_isdigit(line[at + 1])) {
      return true;
    }
  }
  return false;
}

// What closes util-linux's header. The words that open it are translated; these are not.
bool EndsScriptHeader(std::string_view line) {
  line = WithoutLineEnd(line);
  return line.ends_with("<not executed on terminal>]") ||
         (line.ends_with("\"]") && line.find("\" LINES=\"") != kNowhere);
}

// The length of the header that starts `from` bytes ahead, or 0 if none does.
size_t ScriptHeaderLength(ByteSource& log, size_t from) {
  std::string_view line = log.PeekLine(from, kLongestScriptHeader);
  size_t length = line.size();
  line = WithoutByteOrderMark(line);
  if (!HasClockTime(line) || line.find('\x1b') != kNowhere) return 0;
  if (!line.starts_with("Script started on ")) {
    // A header that a program printed has been through the terminal's newline translation.
    return EndsScriptHeader(line) && !line.ends_with("\r\n") ? length : 0;
  }
  if (line.find("[COMMAND=\"") == kNowhere) return length;
  // The command may have several lines.
  const size_t first_line = length;
  while (!EndsScriptHeader(line)) {
    line = log.PeekLine(from + length, kLongestScriptHeader - length);
    if (line.empty()) return first_line;
    length += line.size();
  }
  return length;
}

// The number after `key`, or 0.
int64_t NumberAfter(std::string_view text, std::string_view key) {
  const size_t at = text.rfind(key);
  int64_t number = 0;
  if (at != kNowhere) {
    std::from_chars(text.data() + at + key.size(), text.data() + text.size(), number);
  }
  return number;
}

// On the BSDs, the command follows the header. Unlike a line of output, it ends as the header does.
void SkipBsdCommand(ByteSource& log, bool ends_in_crlf) {
  if (!log.Peek().starts_with('C') && !log.Peek().starts_with('c')) return;
  const std::string_view line = log.PeekLine(0, kLongestScriptHeader);
  if (line.substr(1).starts_with("ommand: ") && line.ends_with('\n') &&
      line.ends_with("\r\n") == ends_in_crlf) {
    log.Skip(line.size());
  }
}

void ReadScriptHeader(ByteSource& log, Player& player) {
  const size_t length = ScriptHeaderLength(log, 0);
  const std::string_view header = log.Peek(length).substr(0, length);
  player.SetSize(NumberAfter(header, " COLUMNS=\""), NumberAfter(header, " LINES=\""),
                 log.name() + ":1");
  log.Skip(length);
  if (length > 0 && !EndsScriptHeader(header)) SkipBsdCommand(log, header.ends_with("\r\n"));
}

// The length of the trailer, with the newline before it, that starts `from` bytes ahead; or 0.
// Only the end of the file or the header of an appended session can follow a real one.
size_t TrailerLength(ByteSource& log, size_t from) {
  size_t length = 1;
  std::string_view line = log.PeekLine(from + length, kLongestTrailer);
  if (line.starts_with("Command exit status: ")) {  // On the BSDs.
    length += line.size();
    line = log.PeekLine(from + length, kLongestTrailer);
  }
  const bool translated =
      WithoutLineEnd(line).ends_with("\"]") && line.find(" [COMMAND_EXIT_CODE=\"") != kNowhere;
  if (!(line.starts_with("Script done on ") || translated) || !HasClockTime(line)) return 0;
  length += line.size();
  for (std::string_view next; !(next = log.PeekLine(from + length, 2)).empty();) {
    if (length > 2 * kLongestTrailer) return 0;
    if (!WithoutLineEnd(next).empty()) {
      return ScriptHeaderLength(log, from + length) > 0 ? length : 0;
    }
    length += next.size();
  }
  return length;
}

// Plays up to the next trailer and takes it. Returns whether there was one.
bool PlayToTrailer(ByteSource& log, Player& player) {
  while (player.ok() && !log.Peek().empty()) {
    // Only a line that is whole in the buffer is looked at ahead of time, so no output waits.
    const std::string_view block = log.Peek();
    const size_t last = block.rfind('\n');
    const size_t buffered = block.size();
    size_t end = block.find('\n');
    size_t trailer = 0;
    while (end != kNowhere && (end == 0 || end < last)) {
      trailer = TrailerLength(log, end);
      if (trailer > 0) break;
      end = end == last ? kNowhere : log.Peek().find('\n', end + 1);
    }
    end = std::min(end, buffered);
    player.Write(log.Peek().substr(0, end));
    log.Skip(end + trailer);
    if (trailer > 0) return true;
  }
  return false;
}

class TimedScript {
 public:
  TimedScript(ByteSource& log, ByteSource& timing, Player& player)
      : log_(log), timing_(timing), player_(player) {}

  // Returns whether the log had all the bytes that the timing file tells of.
  bool Play() {
    if (timing_.Peek(kByteOrderMark.size()).starts_with(kByteOrderMark)) {
      timing_.Skip(kByteOrderMark.size());
    }
    for (std::string_view line;
         player_.ok() && whole_ && !(line = timing_.PeekLine(0, kLongestScriptHeader)).empty();) {
      ++line_number_;
      timing_.Skip(line.size());
      if (PlayEntry(line) || in_command_) continue;
      if (!line.ends_with('\n') && timing_.Peek().empty()) {
        player_.Warn(Place() + ": the timing file is cut off");
      } else {
        player_.Fail(BadInput(Place(), ": not a line of a `script` timing file"));
      }
    }
    return whole_;
  }

 private:
  std::string Place() const { return Cat(timing_.name(), ":", line_number_); }

  bool PlayEntry(std::string_view line) {
    std::vector<std::string> words =
        absl::StrSplit(ForAbseil(line), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
    if (words.empty()) return true;
    if (absl::ascii_isdigit(words[0][0])) words.insert(words.begin(), "O");
    if (words.size() < 3 || words[1].find_first_not_of("0123456789.,-") != kNowhere) return false;
    const std::string& type = words[0];
    if (type == "H") {
      ReadFact(words[2], WithoutLineEnd(line.substr(line.find(words[2]) + words[2].size())));
    } else if (type == "S") {
      player_.SetSize(NumberAfter(line, " COLS="), NumberAfter(line, " ROWS="), Place());
    } else {
      uint64_t count = 0;
      if ((type != "O" && type != "I") || !absl::SimpleAtoi(words[2], &count)) return false;
      in_command_ = false;
      // Input is in the same log only with `script -B`.
      if (type == "O" || input_log_.empty() || input_log_ == output_log_) Take(count, type == "O");
    }
    return true;
  }

  void ReadFact(const std::string& name, std::string_view value) {
    in_command_ = name == "COMMAND";
    if (name == "COLUMNS") player_.SetSize(NumberAfter(value, " "), 0, Place());
    if (name == "LINES") player_.SetSize(0, NumberAfter(value, " "), Place());
    if (name == "INPUT_LOG") input_log_ = value;
    if (name == "OUTPUT_LOG") output_log_ = value;
  }

  void Take(uint64_t count, bool is_output) {
    if (count > kMaxEventBytes) {
      return player_.Fail(BadInput(Place(), ": an entry of ", count, " bytes is past the limit of ",
                                   kMaxEventBytes));
    }
    const std::string_view bytes = log_.Peek(count).substr(0, count);
    if (is_output) player_.Write(bytes);
    log_.Skip(bytes.size());
    whole_ = bytes.size() == count;
  }

  ByteSource& log_;
  ByteSource& timing_;
  Player& player_;
  std::string input_log_;
  std::string output_log_;
  uint64_t line_number_ = 0;
  bool in_command_ = false;  // A command's further lines stand in the file as they are.
  bool whole_ = true;
};

}  // namespace

bool LooksLikeScript(ByteSource& source) { return ScriptHeaderLength(source, 0) > 0; }

std::string LogNamedByTiming(ByteSource& source) {
  constexpr std::string_view kEntry = "H 0.000000 OUTPUT_LOG ";
  if (!source.Peek().starts_with('H') ||
      !source.PeekLine(0, kLongestScriptHeader).starts_with("H 0.000000 START_TIME ")) {
    return "";
  }
  const std::string_view head = source.Peek(kLongestScriptHeader);
  const size_t at = head.find(kEntry);
  if (at == kNowhere) return "";
  const std::string_view rest = head.substr(at + kEntry.size());
  return std::string(WithoutLineEnd(rest.substr(0, rest.find('\n'))));
}

void PlayScript(ByteSource& log, ByteSource* timing, Player& player) {
  if (timing == nullptr && LooksLikeBsdScript(log)) return PlayBsdScript(log, player);
  const auto place = [&] { return Cat(log.name(), ": byte ", log.offset()); };
  ReadScriptHeader(log, player);
  if (timing != nullptr) {
    if (!TimedScript(log, *timing, player).Play()) return player.WarnCutOff(place());
    if (!player.ok() || log.Peek().empty()) return;
    if (!player.warned() && (log.Peek()[0] != '\n' || TrailerLength(log, 0) == 0)) {
      player.Warn(Cat(place(), ": the timing file ends here; the rest is played without it"));
    }
  }
  while (PlayToTrailer(log, player)) {
    if (log.Peek().empty()) return;
    ReadScriptHeader(log, player);
  }
  if (!player.warned()) player.WarnCutOff(place());
}

}  // namespace gridcheck
