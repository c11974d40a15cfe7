#include "gridcheck/core/stream_log.h"

#include <algorithm>
#include <string>
#include <utility>

#include "gridcheck/core/terminal.h"

namespace gridcheck::core {

class StreamLog::Writer {
 public:
  Writer(Terminal terminal, Sink sink) : terminal_(std::move(terminal)), sink_(std::move(sink)) {
    terminal_.SetCallbacks({.row_left = [this](const RowView& row) { WriteRow(row); },
                            .before_clear = [this] { WriteScreen(); }});
  }

  Terminal& terminal() { return terminal_; }

  void WriteScreen() {
    int end = terminal_.state().rows;
    while (end > 0 && terminal_.row(Screen::kMain, end - 1).TextEnd() == 0) --end;
    for (int index = 0; index < end; ++index) WriteRow(terminal_.row(Screen::kMain, index));
    if (in_line_) EndLine();
  }

  void Flush() {
    if (!text_.empty()) sink_(text_);
    text_.clear();
  }

 private:
  static constexpr size_t kPieceBytes = size_t{64} << 10;

  void WriteRow(const RowView& row) {
    const int end = row.TextEnd();
    if (end > 0) {
      WriteSpaces();
      row.AppendText(0, end, text_);
    }
    const bool padding = row.wrap == Wrap::kPadded && end < row.size();
    spaces_ += row.size() - end - int{padding};
    in_line_ = true;
    if (row.wrap == Wrap::kNone) EndLine();
    if (text_.size() >= kPieceBytes) Flush();
  }

  void WriteSpaces() {
    while (spaces_ > 0) {
      const auto count = static_cast<size_t>(std::min<uint64_t>(spaces_, kPieceBytes));
      text_.append(count, ' ');
      spaces_ -= count;
      if (text_.size() >= kPieceBytes) Flush();
    }
  }

  void EndLine() {
    text_ += '\n';
    spaces_ = 0;
    in_line_ = false;
  }

  Terminal terminal_;
  Sink sink_;
  std::string text_;
  // Spaces that may yet turn out to end the line. They are counted, so a line can be endless.
  uint64_t spaces_ = 0;
  bool in_line_ = false;
};

absl::StatusOr<StreamLog> StreamLog::Create(Options options, Sink sink) {
  if (!sink) return absl::InvalidArgumentError("a log needs a sink");
  options.history_rows = 0;
  absl::StatusOr<Terminal> terminal = Terminal::Create(options);
  if (!terminal.ok()) return terminal.status();
  return StreamLog(std::make_unique<Writer>(*std::move(terminal), std::move(sink)));
}

StreamLog::StreamLog(std::unique_ptr<Writer> writer) : writer_(std::move(writer)) {}
StreamLog::StreamLog(StreamLog&& other) noexcept = default;
StreamLog& StreamLog::operator=(StreamLog&& other) noexcept = default;
StreamLog::~StreamLog() = default;

void StreamLog::Feed(std::string_view bytes) {
  writer_->terminal().Feed(bytes);
  writer_->Flush();
}

absl::Status StreamLog::Resize(int cols, int rows) {
  absl::Status status = writer_->terminal().Resize(cols, rows);
  writer_->Flush();
  return status;
}

void StreamLog::Finish() {
  writer_->WriteScreen();
  writer_->Flush();
  Terminal& terminal = writer_->terminal();
  terminal.Reset(Options(terminal.options())).IgnoreError();
}

}  // namespace gridcheck::core
