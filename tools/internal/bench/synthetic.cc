// The five synthetic workloads. The bytes depend on the order of the draws, so no expression here
// has two of them.

#include <zlib.h>

#include <string_view>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "tools/internal/bench/workloads.h"
#include "tools/internal/upkeep/python_random.h"

namespace gridcheck {
namespace {

constexpr Size kWorkloadSize = {80, 24};

constexpr std::string_view kWorkloadWords[] = {"a",
                                               "to",
                                               "of",
                                               "in",
                                               "ok",
                                               "id",
                                               "GET",
                                               "POST",
                                               "200",
                                               "404",
                                               "user",
                                               "file",
                                               "open",
                                               "read",
                                               "sync",
                                               "cache",
                                               "build",
                                               "error",
                                               "retry",
                                               "queue",
                                               "worker",
                                               "socket",
                                               "commit",
                                               "request",
                                               "timeout",
                                               "session",
                                               "compiling",
                                               "connection",
                                               "initialized",
                                               "src/main.cpp",
                                               "/api/v1/items",
                                               "0x7ffe3c10",
                                               "key=value",
                                               "12.5ms",
                                               "[done]",
                                               "(3/17)"};

// Each public method appends one record.
class RecordWriter {
 public:
  RecordWriter(uint32_t seed, std::string& out) : random_(seed), out_(out) {}

  // A log line of 20 to 120 columns.
  void Ascii() {
    constexpr const char* kLevels[] = {"INFO", "INFO", "INFO", "DEBUG", "WARN", "ERROR"};
    millis_ += random_.Between(0, 50);
    const std::string prefix =
        absl::StrFormat("%06d.%03d %-5s ", millis_ / 1000, millis_ % 1000, random_.Pick(kLevels));
    Append(prefix, Words(random_.Between(20, 120) - static_cast<int>(prefix.size())), "\r\n");
  }

  // A line whose style changes every one to eight cells.
  void Sgr() {
    const std::string line = Words(random_.Between(40, kWorkloadSize.cols - 1));
    for (size_t done = 0; done < line.size();) {
      const int run = random_.Between(1, 8);
      Append("\x1b[", StyleChange(), "m", line.substr(done, run));
      done += run;
    }
    Append("\x1b[0m\r\n");
  }

  // A line of mixed scripts.
  void Unicode() {
    for (int words = random_.Between(4, 16); words > 0; --words) {
      UnicodeWord();
      Append(words > 1 ? " " : "\r\n");
    }
  }

  // A frame of a full-screen program: short writes all over the screen.
  void Cursor() {
    Append("\x1b[?25l");
    if (random_.Between(0, 49) == 0) Append("\x1b[H\x1b[2J");
    for (int writes = random_.Between(20, 120); writes > 0; --writes) {
      const int width = random_.Between(1, 12);
      const int row = random_.Between(1, kWorkloadSize.rows);
      MoveTo(row, random_.Between(1, kWorkloadSize.cols - width));
      if (random_.Between(0, 4) == 0) Append("\x1b[", random_.Between(30, 37), "m");
      Append(Words(width));
      if (random_.Between(0, 9) == 0) Append("\x1b[K");
    }
    Append("\x1b[0m\x1b[?25h");
  }

  // A burst of LF, RI, IL and DL inside margins that leave out the first row.
  void Region() {
    const int top = random_.Between(2, 6);
    const int bottom = random_.Between(kWorkloadSize.rows - 6, kWorkloadSize.rows - 1);
    Append("\x1b[", top, ";", bottom, "r");
    for (int scrolls = random_.Between(10, 40); scrolls > 0; --scrolls) {
      const int roll = random_.Between(0, 9);
      if (roll < 6) {
        MoveTo(roll < 5 ? bottom : top, 1);
        Append(roll < 5 ? "\n" : "\x1bM");
      } else {
        MoveTo(random_.Between(top, bottom), 1);
        Append("\x1b[", random_.Between(1, 3));
        out_ += random_.Pick(std::string_view("LM"));
      }
      Append(Words(random_.Between(10, 70)));
    }
    Append("\x1b[r");
  }

 private:
  template <typename... Pieces>
  void Append(const Pieces&... pieces) {
    absl::StrAppend(&out_, ForAbseil(pieces)...);
  }

  void MoveTo(int row, int col) { Append("\x1b[", row, ";", col, "H"); }

  std::string Words(int width) {
    std::string text;
    while (std::ssize(text) < width) text.append(random_.Pick(kWorkloadWords)).push_back(' ');
    text.resize(width);
    return text;
  }

  // 35% direct colour, 35% palette, 15% named colour and 15% attribute.
  std::string StyleChange() {
    constexpr int kLayers[] = {38, 38, 48};
    constexpr int kAttributes[] = {0, 1, 3, 4, 7, 22, 23, 24, 27, 39, 49};
    const int roll = random_.Between(0, 99);
    const int layer = random_.Pick(kLayers);
    if (roll >= 85) return Cat(random_.Pick(kAttributes));
    if (roll >= 70) return Cat(layer - 8 + random_.Between(0, 7));
    std::string color = Cat(layer, roll < 35 ? ";2" : ";5");
    for (int values = roll < 35 ? 3 : 1; values > 0; --values) {
      absl::StrAppend(&color, ";", random_.Between(0, 255));
    }
    return color;
  }

  void CodePoints(int first, int last, int count) {
    for (; count > 0; --count) out_ += ToUtf8(std::u32string(1, random_.Between(first, last)));
  }

  // 40% CJK, 20% combining marks, 15% emoji, 10% Cyrillic and 15% ASCII.
  void UnicodeWord() {
    constexpr std::string_view kEmojiClusters[] = {
        "\u2764\ufe0f", "\U0001f44d\U0001f3fd", "\U0001f1ef\U0001f1f5",
        "\U0001f469\u200d\U0001f4bb", "\U0001f468\u200d\U0001f469\u200d\U0001f467"};
    const int roll = random_.Between(0, 99);
    const int length = random_.Between(2, 6);
    if (roll < 30) return CodePoints(0x4E00, 0x9FA5, length);
    if (roll < 40) return CodePoints(0x3041, 0x3093, length);
    if (roll < 60) return AccentedLetters(length);
    if (roll < 70) return CodePoints(0x1F600, 0x1F637, 1);
    if (roll < 75) return Append(random_.Pick(kEmojiClusters));
    if (roll < 85) return CodePoints(0x430, 0x44F, length);
    Append(random_.Pick(kWorkloadWords));
  }

  void AccentedLetters(int count) {
    for (; count > 0; --count) {
      out_ += random_.Pick(std::string_view("aeiounc"));
      CodePoints(0x300, 0x30C, random_.Between(0, 2));
    }
  }

  PythonRandom random_;
  std::string& out_;
  int64_t millis_ = 0;
};

Workload Synthetic(const std::string& name, void (RecordWriter::*write_record)()) {
  const auto make = [name, write_record](size_t limit) {
    constexpr uint32_t kSeed = 0x5654;
    std::string bytes;
    RecordWriter writer(
        kSeed ^ crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()), bytes);
    size_t whole = 0;
    for (; bytes.size() <= limit; (writer.*write_record)()) whole = bytes.size();
    bytes.resize(whole);
    bytes.resize(limit, '\r');
    return bytes;
  };
  return {name, kWorkloadSize, make, /*synthetic=*/true};
}

}  // namespace

std::vector<Workload> SyntheticWorkloads() {
  return {Synthetic("ascii", &RecordWriter::Ascii), Synthetic("sgr", &RecordWriter::Sgr),
          Synthetic("unicode", &RecordWriter::Unicode), Synthetic("cursor", &RecordWriter::Cursor),
          Synthetic("region", &RecordWriter::Region)};
}

}  // namespace gridcheck
