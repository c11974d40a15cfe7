#include "seeds/internal/fault.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "seeds/internal/files.h"
#include "seeds/internal/lines.h"

namespace gridcheck {
namespace {

class FaultParser {
 public:
  // Returns what is wrong with the line, if anything.
  std::string Take(absl::string_view line, int number) {
    if (line.empty() || line[0] == '#') return {};
    if (versioned_ && (line[0] == '-' || line[0] == '+')) return TakeCode(line, number);
    const std::pair<std::string, std::string> words =
        absl::StrSplit(line, absl::MaxSplits(absl::ByAnyChar(" \t"), 1));
    const std::string key = absl::AsciiStrToLower(words.first);
    const std::string value(absl::StripAsciiWhitespace(words.second));
    if (!std::exchange(versioned_, true)) {
      if (key != "gridcheck-fault") return "a fault file starts with `gridcheck-fault 1`";
      return value == "1" ? ""
                          : Cat("format version ", Quote(value), " is not 1, which this reads");
    }
    if (key == "property") {
      fault_.property = absl::AsciiStrToLower(value);
    } else if (key == "file") {
      file_ = value;
      in_hunk_ = false;
    } else if (key == "lacks") {
      if (absl::AsciiStrToLower(value) != "reflow") return "a core can only lack `reflow`";
      fault_.reflows = false;
    } else if (key != "source") {
      return Cat("unknown key ", Quote(key), "; there are property, lacks, source and file");
    }
    return {};
  }

  Fault& fault() { return fault_; }

 private:
  std::string TakeCode(absl::string_view line, int number) {
    if (file_.empty()) return "a change needs a `file` line before it";
    if (line[0] == '+' && !in_hunk_) return "a `+` line needs a `-` line before it";
    if (line[0] == '-' && (!in_hunk_ || !fault_.hunks.back().after.empty())) {
      fault_.hunks.push_back({file_, number});
      in_hunk_ = true;
    }
    Hunk& hunk = fault_.hunks.back();
    (line[0] == '-' ? hunk.before : hunk.after) += Cat(line.substr(1), "\n");
    return {};
  }

  Fault fault_;
  std::string file_;
  bool versioned_ = false;
  bool in_hunk_ = false;
};

// `text` without its white space, and where each remaining character stood.
std::pair<std::string, std::vector<size_t>> Squeezed(std::string_view text) {
  std::pair<std::string, std::vector<size_t>> result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (absl::ascii_isspace(text[i])) continue;
    result.first += text[i];
    result.second.push_back(i);
  }
  return result;
}

}  // namespace

absl::StatusOr<Fault> ParseFault(std::string_view text, const std::string& path) {
  FaultParser parser;
  int number = 0;
  for (text = WithoutByteOrderMark(text); !text.empty();) {
    const absl::string_view line = ForAbseil(PopLine(text));
    const std::string error = parser.Take(absl::StripAsciiWhitespace(line), ++number);
    if (!error.empty()) return BadInput(Printable(path), ":", number, ": ", error);
  }
  Fault& fault = parser.fault();
  if (fault.property.empty() || fault.hunks.empty()) {
    return BadInput(Printable(path), ":", std::max(number, 1),
                    ": a fault needs a property and a change");
  }
  const std::string file_name = path.substr(path.rfind('/') + 1);
  fault.name = file_name.substr(0, file_name.rfind('.'));
  return std::move(fault);
}

absl::StatusOr<Fault> ReadFault(const std::string& path) {
  constexpr size_t kLargestFile = size_t{64} << 10U;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kLargestFile));
  return ParseFault(text, path);
}

absl::StatusOr<std::string> Plant(const Fault& fault, std::string_view file, std::string source) {
  for (const Hunk& hunk : fault.hunks) {
    if (hunk.file != file) continue;
    const auto [code, places] = Squeezed(source);
    const std::string wanted = Squeezed(hunk.before).first;
    const size_t first = wanted.empty() ? std::string::npos : code.find(wanted);
    if (first == std::string::npos || code.find(wanted, first + 1) != std::string::npos) {
      return BadInput(Printable(fault.name), ".fault:", hunk.line,
                      ": no longer applies: ", Printable(file), " has this code ",
                      first == std::string::npos ? "nowhere" : "more than once");
    }
    const size_t begin = places[first];
    source.replace(begin, places[first + wanted.size() - 1] + 1 - begin, hunk.after);
  }
  return source;
}

}  // namespace gridcheck
