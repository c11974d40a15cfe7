// Turns a terminal stream into plain text, in constant memory.
//
// Each row that leaves the screen stands once, in order, with soft wraps joined. What preceded a
// clear is kept, and the alternate screen is left out.

#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gridcheck/core/options.h"

namespace gridcheck::core {

class StreamLog {
 public:
  // Takes the log in pieces of whole UTF-8 characters. Each line ends with '\n'.
  using Sink = std::function<void(std::string_view text)>;

  // Fails as Terminal::Create() does. `options.history_rows` is ignored.
  static absl::StatusOr<StreamLog> Create(Options options, Sink sink);

  StreamLog(StreamLog&& other) noexcept;
  StreamLog& operator=(StreamLog&& other) noexcept;
  ~StreamLog();

  // The sink has the text of all rows that left by the time these return.
  void Feed(std::string_view bytes);
  absl::Status Resize(int cols, int rows);

  // Ends the stream: writes the main screen. What is fed next starts on a fresh terminal.
  void Finish();

 private:
  class Writer;
  explicit StreamLog(std::unique_ptr<Writer> writer);

  std::unique_ptr<Writer> writer_;
};

}  // namespace gridcheck::core
