// Where a live subject gets its terminals.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "properties/internal/subjects/live/terminal_launch.h"
#include "properties/internal/subjects/live/tty_link.h"

namespace gridcheck {

class TerminalSource {
 public:
  virtual ~TerminalSource() = default;

  // A terminal that was started with this size, for the caller alone until Release().
  virtual absl::StatusOr<TtyLink*> Take(Size size) = 0;
  virtual void Release() {}

  // The one taken last was lost, as `loss` says. Ends it, and gives how it went, in words.
  virtual absl::StatusOr<std::string> Bury(const absl::Status& loss) = 0;

  // From now on Take() gives none that was used before, if that can be helped.
  virtual void Renew() {}
};

// Starts terminals in `folder`, on a display of their own.
std::unique_ptr<TerminalSource> MakeTerminalPool(TerminalLaunch launch, std::string folder);

// The terminal that this program was started in. From the first call until the program ends, in
// whatever way, it shows the alternate screen and the program's output is held back.
absl::StatusOr<std::unique_ptr<TerminalSource>> BorrowThisTerminal();

}  // namespace gridcheck
