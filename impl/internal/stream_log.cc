#include "gridcheck/core/stream_log.h"

#include <utility>

#include "impl/internal/log/log_writer.h"
#include "impl/internal/terminal_access.h"

namespace gridcheck::core {

absl::StatusOr<StreamLog> StreamLog::Create(Options options, Sink sink) {
  return Create(options, std::move(sink), {});
}

absl::StatusOr<StreamLog> StreamLog::Create(Options options, Sink sink, const LogOptions& how) {
  options.history_rows = how.history_rows;
  if (!how.erase_as_given) options.erase_keeps_pending_wrap = options.erase_ends_line_above = true;
  absl::StatusOr<Terminal> terminal = Terminal::Create(options);
  if (!terminal.ok()) return terminal.status();
  auto own = std::make_unique<Terminal>(*std::move(terminal));
  absl::StatusOr<StreamLog> log = Attach(*own, std::move(sink), how);
  if (log.ok()) log->own_ = std::move(own);
  return log;
}

absl::StatusOr<StreamLog> StreamLog::Attach(Terminal& terminal, Sink sink, const LogOptions& how) {
  if (!sink) return absl::InvalidArgumentError("a log needs a sink");
  if (internal::TerminalAccess::EmulatorOf(terminal).watcher() != nullptr) {
    return absl::FailedPreconditionError("the terminal has a log already");
  }
  return StreamLog(std::make_unique<internal::LogWriter>(terminal, std::move(sink), how));
}

StreamLog::StreamLog(std::unique_ptr<internal::LogWriter> writer) : writer_(std::move(writer)) {}
StreamLog::StreamLog(StreamLog&& other) noexcept = default;
StreamLog& StreamLog::operator=(StreamLog&& other) noexcept = default;
StreamLog::~StreamLog() = default;

void StreamLog::Feed(std::string_view bytes) { writer_->Feed(bytes); }

absl::Status StreamLog::Resize(int cols, int rows) {
  const std::string error = writer_->Resize(cols, rows);
  return error.empty() ? absl::OkStatus() : absl::InvalidArgumentError(error);
}

void StreamLog::Flush() { writer_->Flush(); }

std::string StreamLog::Unfinished() const { return writer_->Unfinished(); }

void StreamLog::Finish() {
  if (own_ != nullptr) {
    // A log takes a reset for a clear.
    own_->Reset(Options(own_->options())).IgnoreError();
    return;
  }
  writer_->WriteRest();
  writer_->Detach();
}

}  // namespace gridcheck::core
