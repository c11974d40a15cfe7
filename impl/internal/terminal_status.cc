// The functions that need Abseil. They stand apart so that the shared library does not link
// them.

#include "gridcheck/core/terminal.h"
#include "gridcheck/core/text.h"
#include "impl/internal/screen/invariants.h"
#include "impl/internal/terminal_access.h"

namespace gridcheck::core {
namespace {

absl::Status RefusalOf(const std::string& error) {
  return error.empty() ? absl::OkStatus() : absl::InvalidArgumentError(error);
}

}  // namespace

absl::StatusOr<Terminal> Terminal::Create(const Options& options) {
  Terminal terminal(std::make_unique<Parts>());
  if (absl::Status status = terminal.Reset(options); !status.ok()) return status;
  return terminal;
}

absl::Status Terminal::Reset(const Options& options) {
  return RefusalOf(internal::TerminalAccess::Reset(*this, options));
}

absl::Status Terminal::Resize(int cols, int rows) {
  return RefusalOf(internal::ResizeAndAnnounce(cols, rows, parts_->emulator));
}

absl::StatusOr<std::string> WholeText(const Terminal& terminal, Place begin, Place end) {
  internal::Excerpt excerpt = internal::ExcerptOf(terminal, begin, end);
  if (excerpt.lost != nullptr) return absl::DataLossError(excerpt.lost);
  return std::move(excerpt.text);
}

absl::Status Terminal::CheckInvariants() const {
  const std::string fault = internal::FindBrokenInvariant(parts_->emulator);
  return fault.empty() ? absl::OkStatus() : absl::InternalError(fault);
}

}  // namespace gridcheck::core
