// The log of a terminal. It follows the history, in which a row may still change or come back.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gridcheck/core/stream_log.h"
#include "impl/internal/log/line_joiner.h"
#include "impl/internal/log/log_output.h"
#include "impl/internal/screen/history_watcher.h"

namespace gridcheck::core::internal {

class Emulator;
class Parser;

class LogWriter final : HistoryWatcher {
 public:
  // The terminal must have no log.
  LogWriter(Terminal& terminal, LogOutput::Sink sink, const LogOptions& options);
  LogWriter& operator=(const LogWriter&) = delete;
  ~LogWriter() { Detach(); }

  // As StreamLog's. Once the terminal is gone or detached, they do nothing.
  void Feed(std::string_view bytes);
  std::string Resize(int cols, int rows);
  void Flush();
  std::string Unfinished() const;
  // Writes the held rows and the main screen.
  void WriteRest();
  void Detach();

 private:
  // What a clear took away.
  struct Cleared {
    int history_rows = 0;
    std::vector<RowText> screen;
  };

  LogWriter(const LogWriter&) = default;

  void BeforeForgetting(const Row& arriving) override;
  void BeforeErasingHistory(bool by_ed3) override;
  void BeforeClear() override;
  void BeforeEndingLine() override;
  void BeforeResize() override;
  void AfterCall() override;
  void OnDestroyed() override { emulator_ = nullptr; }

  auto ToOutput() {
    return [this](std::string_view text) { output_.Write(text); };
  }
  const RowText& HistoryText(int index);
  void WriteHistory(int end);
  void HandOver();
  void TakeScreen();
  void WriteCleared();

  Parser* parser_;
  Emulator* emulator_;
  LogOptions options_;
  LogOutput output_;
  int written_ = 0;                 // Rows of the history, from the oldest.
  LineJoiner joiner_;               // As it stands after those,
  LineJoiner at_history_;           // and before them, if there are any.
  std::optional<Cleared> cleared_;  // Kept back while ED 3 may follow.
  RowBuffer buffer_;
  RowText row_;
};

}  // namespace gridcheck::core::internal
