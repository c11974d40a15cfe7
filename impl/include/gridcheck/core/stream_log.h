// Turns a terminal stream into plain text, in constant memory.
//
// Each row that leaves the screen stands once, in order, with soft wraps joined. What preceded a
// clear is kept, and the alternate screen is left out. See docs/recordings.md.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gridcheck/core/options.h"
#include "gridcheck/core/terminal.h"

namespace gridcheck::core {

namespace internal {
class LogWriter;
}  // namespace internal

struct LogOptions {
  // Write a row only when the history forgets it, at a clear, or at Flush(). A resize can bring
  // rows back from the history; if they have been written and then change, they are written again.
  bool hold = false;
  // Drop what a clear replaces if ED 3 comes with it, as when a program repaints all its output.
  // This implies `hold`.
  bool drop_repainted = false;

  // For Create() only: the history of the log's own terminal, and whether that erases by the
  // options that it is given. Otherwise both erase_ options are on, so that no text is lost.
  int history_rows = Options().history_rows;
  bool erase_as_given = false;
};

class StreamLog {
 public:
  // Takes the log in pieces of whole UTF-8 characters. Each line ends with '\n'.
  using Sink = std::function<void(std::string_view text)>;

  // A log with a terminal of its own. Fails as Terminal::Create() does. `options.history_rows` is
  // ignored.
  static absl::StatusOr<StreamLog> Create(Options options, Sink sink);
  static absl::StatusOr<StreamLog> Create(Options options, Sink sink, const LogOptions& how);
  // A log of all that `terminal` has and is fed from now on, by whomever, but for history that an
  // earlier log has written, even before a snapshot. It takes none of the callbacks.
  // Fails if the terminal has a log. If the terminal goes first, the log stops there.
  static absl::StatusOr<StreamLog> Attach(Terminal& terminal, Sink sink,
                                          const LogOptions& how = {});

  StreamLog(StreamLog&& other) noexcept;
  StreamLog& operator=(StreamLog&& other) noexcept;
  ~StreamLog();

  // Unless rows are held, the sink has the text of all that left by the time these return, or those
  // of an attached terminal.
  void Feed(std::string_view bytes);
  absl::Status Resize(int cols, int rows);

  // Writes the rows that are held.
  void Flush();
  // What Finish() would write now.
  std::string Unfinished() const;
  // Ends the stream: writes the main screen. What is fed next starts on a fresh terminal; but an
  // attached terminal is left as it is, and is no longer logged.
  void Finish();

 private:
  explicit StreamLog(std::unique_ptr<internal::LogWriter> writer);

  std::unique_ptr<Terminal> own_;  // Null if it is attached.
  std::unique_ptr<internal::LogWriter> writer_;
};

}  // namespace gridcheck::core
