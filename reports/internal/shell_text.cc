#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "reports/internal/reports.h"

namespace gridcheck {
namespace {

// Only what POSIX printf knows, and only ASCII, so the line survives any shell and any clipboard.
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

}  // namespace

std::string ShellQuote(std::string_view word) {
  const auto plain = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("_-+./:=@,").find(c) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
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
    // The request for a resize that xterm and its relatives obey.
    if (step.kind == OpKind::kResize) bytes += Cat("\x1b[8;", step.args[1], ";", step.args[0], "t");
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
