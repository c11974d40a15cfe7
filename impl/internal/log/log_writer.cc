#include "impl/internal/log/log_writer.h"

#include <utility>

#include "impl/internal/terminal_access.h"

namespace gridcheck::core::internal {

LogWriter::LogWriter(Terminal& terminal, LogOutput::Sink sink, const LogOptions& options)
    : parser_(&TerminalAccess::ParserOf(terminal)),
      emulator_(&TerminalAccess::EmulatorOf(terminal)),
      options_(options) {
  output_.set_sink(std::move(sink));
  emulator_->set_watcher(this);
  for (; written_ < emulator_->logged_rows(); ++written_) {
    joiner_.Add(HistoryText(written_), [](std::string_view /*written*/) {});
  }
}

void LogWriter::Feed(std::string_view bytes) {
  if (emulator_ != nullptr) FeedAndAnnounce(bytes, *parser_, *emulator_);
}

std::string LogWriter::Resize(int cols, int rows) {
  return emulator_ != nullptr ? ResizeAndAnnounce(cols, rows, *emulator_) : "";
}

void LogWriter::Flush() {
  if (emulator_ == nullptr) return;
  WriteCleared();
  WriteHistory(emulator_->history().size());
  HandOver();
}

// A rehearsal is not the emulator's watcher, and leaves no trace.
void LogWriter::HandOver() {
  if (emulator_->watcher() == this && written_ > emulator_->logged_rows()) {
    emulator_->set_logged_rows(written_);
  }
  output_.Flush();
}

std::string LogWriter::Unfinished() const {
  std::string text;
  LogWriter rehearsal(*this);
  rehearsal.output_.set_sink([&text](std::string_view piece) { text += piece; });
  rehearsal.WriteRest();
  return text;
}

void LogWriter::WriteRest() {
  if (emulator_ == nullptr) return;
  TakeScreen();
  Flush();
}

void LogWriter::Detach() {
  if (emulator_ != nullptr && emulator_->watcher() == this) emulator_->set_watcher(nullptr);
  emulator_ = nullptr;
}

void LogWriter::BeforeForgetting(const Row& arriving) {
  WriteCleared();
  if (written_ > 0) {
    at_history_.Add(HistoryText(0), [](std::string_view /*written*/) {});
    --written_;
    return;
  }
  if (emulator_->history().size() == 0) {
    row_.Read(arriving.View());
  } else {
    HistoryText(0);
  }
  joiner_.Add(row_, ToOutput());
}

void LogWriter::BeforeErasingHistory(bool by_ed3) {
  const bool drops = by_ed3 && options_.drop_repainted;
  if (drops && emulator_->since_text(Emulator::kCleared)) cleared_.reset();
  WriteCleared();
  if (drops) {
    joiner_ = {};
    output_.Settle();
  } else {
    WriteHistory(emulator_->history().size());
  }
  written_ = 0;
}

void LogWriter::BeforeClear() {
  if (!options_.drop_repainted) {
    TakeScreen();
    WriteCleared();
  } else if (!emulator_->since_text(Emulator::kHistoryErased) &&
             !(cleared_ && emulator_->since_text(Emulator::kCleared))) {
    TakeScreen();
  }
}

void LogWriter::BeforeEndingLine() {
  if (written_ == emulator_->history().size() && !cleared_) joiner_.EndLine(ToOutput());
}

// The rows that were written are about to be wrapped again, and may come back to the screen. Their
// text stays the same, so the log goes over it again and the output leaves it out.
void LogWriter::BeforeResize() {
  WriteCleared();
  if (written_ == 0) return;
  joiner_ = at_history_;
  std::string text;
  for (int index = 0; index < written_; ++index) {
    at_history_.Add(HistoryText(index), [&text](std::string_view piece) { text += piece; });
  }
  output_.ExpectAgain(std::move(text));
  written_ = 0;
}

void LogWriter::AfterCall() { options_.hold || options_.drop_repainted ? HandOver() : Flush(); }

const RowText& LogWriter::HistoryText(int index) {
  row_.Read(ViewPackedRow(emulator_->history()[index], emulator_->state().cols, buffer_));
  return row_;
}

void LogWriter::WriteHistory(int end) {
  if (written_ == 0) at_history_ = joiner_;
  for (; written_ < end; ++written_) joiner_.Add(HistoryText(written_), ToOutput());
}

void LogWriter::TakeScreen() {
  WriteCleared();
  const Grid& screen = emulator_->grid(Screen::kMain);
  int end = screen.height();
  while (end > 0 && screen[end - 1].View().TextEnd() == 0) --end;
  cleared_ = {emulator_->history().size(), std::vector<RowText>(end)};
  for (int index = 0; index < end; ++index) cleared_->screen[index].Read(screen[index].View());
}

void LogWriter::WriteCleared() {
  if (!cleared_) return;
  WriteHistory(cleared_->history_rows);
  for (const RowText& row : cleared_->screen) joiner_.Add(row, ToOutput());
  joiner_.EndLine(ToOutput());
  output_.Settle();
  cleared_.reset();
}

}  // namespace gridcheck::core::internal
