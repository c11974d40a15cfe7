#include <algorithm>
#include <limits>
#include <set>

#include "absl/strings/ascii.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "model/ops/op_table.h"
#include "seeds/internal/expectation.h"
#include "seeds/internal/files.h"
#include "seeds/internal/lines.h"
#include "seeds/internal/seed.h"

namespace gridcheck {
namespace {

constexpr uint64_t kAnyNumber = std::numeric_limits<uint64_t>::max();
constexpr auto kSettingNames =
    std::to_array<std::string_view>({"property", "size", "history", "cluster-limit", "subject",
                                     "against", "seed", "case", "finding"});

absl::Status CheckSeedVersion(Words words) {
  if (words.size() != 2 || Keyword(words[0]) != "gridcheck-seed") {
    return BadInput("not a seed file: it must start with `gridcheck-seed 1`");
  }
  const absl::StatusOr<uint64_t> version = ParseNumber(words[1], "the version", 1, kAnyNumber);
  if (!version.ok() || *version <= kSeedVersion) return version.status();
  return BadInput("seed format version ", *version, " is newer than this gridcheck, which reads ",
                  "up to version ", kSeedVersion);
}

template <typename Number, typename Field>
absl::Status StoreNumber(const absl::StatusOr<uint64_t>& number, Field& field) {
  if (number.ok()) field = static_cast<Number>(*number);
  return number.status();
}

class SeedReader {
 public:
  absl::Status Take(std::string_view line) {
    const absl::string_view trimmed = absl::StripAsciiWhitespace(ForAbseil(line));
    if (!trimmed.empty() && trimmed[0] == '#') {
      const absl::string_view comment = absl::StripLeadingAsciiWhitespace(trimmed.substr(1));
      seed_.comments.push_back(Printable({comment.data(), comment.size()}));
      return absl::OkStatus();
    }
    if (!IsValidUtf8(line)) return BadInput(R"(the line is not UTF-8; write such a byte as \xNN)");
    const absl::StatusOr<std::vector<Word>> words = SplitWords(line);
    if (!words.ok() || words->empty()) return words.status();
    if (!std::exchange(started_, true)) return CheckSeedVersion(*words);

    const std::string keyword = Keyword(words->front());
    const Words rest = Words(*words).subspan(1);
    if (keyword == "next-case") return TakeNextCase(rest);
    if (keyword == "expect") return TakeExpectation(rest);
    if (std::ranges::count(kSettingNames, keyword) > 0) return TakeSetting(keyword, rest);
    return TakeStep(line);
  }

  bool started() const { return started_; }
  Seed& seed() { return seed_; }

 private:
  absl::Status TakeStep(std::string_view line) {
    ASSIGN_OR_RETURN(Op op, ParseOp(line));
    seed_.test_case.steps.push_back(std::move(op));
    return absl::OkStatus();
  }

  // Ends an earlier case, which may stand for several alike.
  absl::Status TakeNextCase(Words words) {
    if (words.size() > 1) return BadInput("next-case takes at most one number");
    if (!seed_.expectations.empty()) return BadInput("only the last case can have `expect` lines");
    ASSIGN_OR_RETURN(const uint64_t times, ParseNumber(words.empty() ? Word{"1"} : words[0],
                                                       "next-case", 1, kMaxSeedLines));
    // As if each were written out.
    const size_t bytes = FormatSeed({.test_case = seed_.test_case}).size();
    earlier_lines_ += times * (seed_.test_case.steps.size() + 1);
    earlier_bytes_ += times * bytes;
    if (earlier_lines_ > kMaxSeedLines || earlier_bytes_ > 4 * kMaxSeedBytes) {
      return BadInput("the earlier cases come to more than the limit of ", kMaxSeedLines,
                      " lines or ", 4 * kMaxSeedBytes, " bytes");
    }
    seed_.earlier.insert(seed_.earlier.end(), times, std::exchange(seed_.test_case, {}));
    for (const char* setting : {"size", "history", "cluster-limit"}) given_.erase(setting);
    return absl::OkStatus();
  }

  absl::Status TakeExpectation(Words words) {
    const absl::StatusOr<std::string> text = CanonicalExpectation(words);
    if (text.ok()) {
      seed_.expectations.push_back({static_cast<int>(seed_.test_case.steps.size()), *text});
    }
    return text.status();
  }

  absl::Status TakeSetting(const std::string& name, Words words) {
    Config& config = seed_.test_case.config;
    if (!given_.insert(name).second) return BadInput(name, " is given twice");
    if (name == "size") {
      if (!seed_.test_case.steps.empty()) return BadInput("size must precede the ops; use resize");
      const absl::StatusOr<Size> size = ParseSize(words);
      if (size.ok()) config.size = *size;
      return size.status();
    }
    if (words.size() != 1) return BadInput(name, " takes one value");
    const auto number = [&](uint64_t min, uint64_t max) {
      return ParseNumber(words[0], name, min, max);
    };
    if (name == "history") return StoreNumber<int>(number(0, kMaxHistory), config.history_limit);
    if (name == "cluster-limit") {
      return StoreNumber<int>(number(1, kMaxClusterLength), config.cluster_limit);
    }
    if (name == "seed") return StoreNumber<uint64_t>(number(0, kAnyNumber), seed_.base_seed);
    if (name == "case") return StoreNumber<uint64_t>(number(0, kAnyNumber), seed_.case_index);
    if (name == "property") seed_.property = Keyword(words[0]);
    if (name == "subject") seed_.subject = words[0].text;
    if (name == "against") seed_.against = words[0].text;
    if (name == "finding") seed_.finding = words[0].text;
    return absl::OkStatus();
  }

  Seed seed_;
  size_t earlier_lines_ = 0;
  size_t earlier_bytes_ = 0;
  bool started_ = false;
  std::set<std::string> given_;
};

}  // namespace

absl::StatusOr<Seed> ParseSeed(std::string_view text, std::string_view name) {
  size_t line = 1;
  const auto error = [&](const auto&... cause) {
    return BadInput(Printable(name), ":", line, ": ", cause...);
  };
  if (text.size() > kMaxSeedBytes) {
    return error("larger than the limit of ", kMaxSeedBytes, " bytes");
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return error("the file is UTF-16; save it as UTF-8");
  }
  text = WithoutByteOrderMark(text);
  SeedReader reader;
  for (; !text.empty(); ++line) {
    if (line > kMaxSeedLines) return error("more than the limit of ", kMaxSeedLines, " lines");
    const absl::Status taken = reader.Take(WithoutLineEnd(PopLine(text)));
    if (!taken.ok()) return error(taken.message());
  }
  line = 1;
  if (!reader.started()) return error(CheckSeedVersion({}).message());
  return std::move(reader.seed());
}

absl::StatusOr<Seed> ReadSeed(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxSeedBytes));
  return ParseSeed(text, path);
}

}  // namespace gridcheck
