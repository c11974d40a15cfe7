#include "reports/internal/shell_text.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

constexpr std::string_view kLinkedReplayStart = "GRIDCHECK_REPLAY=";

// Undoes ShellQuote() on the last word.
std::string LastShellWord(std::string_view command) {
  std::string word;
  bool quoted = false;
  bool escaped = false;
  for (const char c : command) {
    if (std::exchange(escaped, false)) {
      word += c;
    } else if (c == '\'') {
      quoted = !quoted;
    } else if (!quoted && c == ' ') {
      word.clear();
    } else {
      escaped = !quoted && c == '\\';
      if (!escaped) word += c;
    }
  }
  return word;
}

}  // namespace

std::string PrintfFormat(std::string_view bytes) {
  std::string format;
  for (const char byte : bytes) {
    if (byte == '\n' || byte == '\r') {
      format += byte == '\n' ? "\\n" : "\\r";
    } else if (byte == '%' || byte == '\\') {
      format.append(2, byte);
    } else if (!absl::ascii_isprint(byte) || byte == '\'' || (byte == '-' && format.empty())) {
      absl::StrAppendFormat(&format, "\\%03o", static_cast<unsigned char>(byte));
    } else {
      format += byte;
    }
  }
  return format;
}

std::string ResizeRequest(Arg cols, Arg rows) { return Cat("\x1b[8;", rows, ";", cols, "t"); }

std::string ShellQuote(std::string_view word) {
  const auto plain = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("_-+./:=@,").find(c) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string LinkedReplayCommand(std::string_view seed_path, std::string_view program) {
  return Cat(kLinkedReplayStart, ShellQuote(seed_path), " ", ShellQuote(program));
}

std::optional<std::string> LinkedProgramOf(std::string_view replay_command) {
  if (!replay_command.starts_with(kLinkedReplayStart)) return std::nullopt;
  return LastShellWord(replay_command);
}

std::string PrintfLine(const Case& test_case) {
  std::string line;
  std::string bytes;
  const auto flush = [&] {
    line += Cat("printf '", PrintfFormat(bytes), "'");
    bytes.clear();
  };
  for (const Op& step : test_case.steps) {
    AppendBytes(step, bytes);
    if (step.kind == OpKind::kResize) bytes += ResizeRequest(step.args[0], step.args[1]);
    if ((step.kind == OpKind::kCut || step.kind == OpKind::kSnapshot) && !bytes.empty()) {
      flush();
      line += "; ";
    }
  }
  if (!bytes.empty() || line.empty()) flush();
  if (line.ends_with("; ")) line.resize(line.size() - 2);
  return line;
}

}  // namespace gridcheck
