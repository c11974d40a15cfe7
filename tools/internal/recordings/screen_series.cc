#include "tools/internal/recordings/screen_series.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/str_split.h"
#include "gridcheck/case.h"
#include "model/base/cat.h"
#include "model/ops/decoder.h"
#include "model/ops/op_table.h"
#include "seeds/internal/lines.h"
#include "tools/internal/recordings/byte_source.h"

namespace gridcheck {
namespace {

constexpr size_t kLongestSeriesLine = size_t{16} << 20U;

// Without line ends, controls and the colours that `capture-pane -e` adds.
std::string PlainRow(std::string_view bytes) {
  std::vector<Op> ops;
  Decoder().Feed(bytes, ops);
  std::string text;
  for (const Op& op : ops) {
    if (op.kind == OpKind::kPrint) text += op.text;
    if (op.kind == OpKind::kHt) text += '\t';
  }
  return text;
}

// A list of rows or a string of lines, alone or as the `screen` or `lines` of an object.
std::optional<std::vector<std::string>> ScreenInJson(std::string_view line) {
  // Nothing deeper is needed, so nothing deeper is built.
  const auto shallow = [](int depth, auto /*event*/, auto& /*value*/) { return depth <= 2; };
  nlohmann::json value = nlohmann::json::parse(line, shallow, /*allow_exceptions=*/false);
  if (value.is_object()) value = value[value.contains("screen") ? "screen" : "lines"];
  if (value.is_string()) return absl::StrSplit(value.get<std::string>(), '\n');
  const auto is_text = [](const nlohmann::json& row) { return row.is_string(); };
  if (!value.is_array() || !std::all_of(value.begin(), value.end(), is_text)) return std::nullopt;
  return value.get<std::vector<std::string>>();
}

class SeriesReader {
 public:
  SeriesReader(std::string_view path, std::optional<int> rows, OnScreen on_screen)
      : height_(rows), emit_(on_screen) {
    if (path.ends_with("json") || path.ends_with("jsonl")) json_ = true;
  }

  absl::Status Take(std::string_view line) {
    const bool blank = line.find_first_not_of(" \t\r\n") == std::string_view::npos;
    if (!json_ && !blank) {
      // A screen may well start with a quoted word, but not with one that holds a line break.
      const auto screen = ScreenInJson(line);
      json_ = screen && screen->size() > (line[0] == '"' ? 1 : 0);
    }
    if (!json_.value_or(false)) return TakeText(line);
    if (blank) return absl::OkStatus();
    const std::optional<std::vector<std::string>> screen = ScreenInJson(line);
    if (!screen) return BadInput("expected a JSON list of rows, or an object with a `screen`");
    rows_.clear();
    for (const std::string& row : *screen) {
      RETURN_IF_ERROR(AddRow(row));
    }
    EndScreen();
    return absl::OkStatus();
  }

  void EndScreen() {
    if (!rows_.empty()) emit_(std::exchange(rows_, {}));
  }

 private:
  absl::Status TakeText(std::string_view line) {
    for (size_t feed = 0; (feed = line.find('\f')) != std::string_view::npos;) {
      RETURN_IF_ERROR(feed > 0 ? AddRow(line.substr(0, feed)) : absl::OkStatus());
      EndScreen();
      line.remove_prefix(feed + 1);
      // A form feed may have a line to itself, unless this stream has shown that rows follow one.
      const bool alone = line.find_first_not_of(" \r\n") == std::string_view::npos;
      rows_follow_feeds_ = rows_follow_feeds_ || !alone;
      if (line.empty() || !rows_follow_feeds_) return absl::OkStatus();
    }
    absl::Status status = AddRow(line);
    if (height_ == std::ssize(rows_)) EndScreen();
    return status;
  }

  absl::Status AddRow(std::string_view bytes) {
    if (rows_.size() == kMaxRows) {
      return BadInput("a snapshot has more than ", kMaxRows,
                      " rows; separate snapshots with form feeds, or give --rows");
    }
    rows_.push_back(PlainRow(bytes));
    return absl::OkStatus();
  }

  std::optional<int> height_;
  OnScreen emit_;
  std::optional<bool> json_;  // Decided by the name, or the first line that is not blank.
  bool rows_follow_feeds_ = false;
  std::vector<std::string> rows_;
};

}  // namespace

absl::Status ReadScreenSeries(const std::string& path, std::optional<int> rows,
                              OnScreen on_screen) {
  ASSIGN_OR_RETURN(const auto opened, ByteSource::Open(path));
  ByteSource& source = *opened;
  if (source.Peek(2).starts_with("\x1f\x8b")) source.Gunzip();
  if (source.Peek(3).starts_with(kByteOrderMark)) source.Skip(kByteOrderMark.size());
  if (source.Peek(2).starts_with("\xFF\xFE") || source.Peek(2).starts_with("\xFE\xFF")) {
    return BadInput(source.name(), ": the file is UTF-16; save it as UTF-8");
  }
  SeriesReader reader(path, rows, on_screen);
  bool ends_with_cr = false;  // Whether lines do, in a file that has no line feed.
  for (uint64_t number = 1; !source.Peek().empty(); ++number) {
    std::string_view line =
        ends_with_cr ? source.Peek(kLongestSeriesLine) : source.PeekLine(0, kLongestSeriesLine);
    if (number == 1) ends_with_cr = !line.ends_with('\n') && line.find('\r') != std::string::npos;
    if (ends_with_cr) line = line.substr(0, std::min(line.find('\r'), line.size()) + 1);
    const absl::Status status =
        line.size() < kLongestSeriesLine
            ? reader.Take(line)
            : BadInput("the line is longer than the limit of ", kLongestSeriesLine, " bytes");
    if (!status.ok()) return BadInput(source.name(), ":", number, ": ", status.message());
    source.Skip(line.size());
  }
  reader.EndScreen();
  return source.status();
}

}  // namespace gridcheck
