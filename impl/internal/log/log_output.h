// A log's text on its way to the sink.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace gridcheck::core::internal {

// It collects text into pieces, and leaves out what comes a second time after a resize.
class LogOutput {
 public:
  using Sink = std::function<void(std::string_view text)>;

  void set_sink(Sink sink) { sink_ = std::move(sink); }

  void Write(std::string_view text);
  void Flush();

  // The last text that was written, `text`, is about to be written again. It is left out as long as
  // it is the same; from the first line that differs, all is written.
  void ExpectAgain(std::string text);
  // Expects nothing more, and ends the line that the sink is in.
  void Settle();

 private:
  void Append(std::string_view text);

  Sink sink_;
  std::string piece_;
  bool in_line_ = false;
  std::string expected_;
  size_t matched_ = 0;  // Of `expected_`.
};

}  // namespace gridcheck::core::internal
