// The parser's state as bytes. They are made from the state, not remembered, so they leave out the
// controls that have already acted and stay short however long the sequence has run.

#include "impl/internal/control/dispatch.h"
#include "impl/internal/parser/parser.h"

namespace gridcheck::core::internal {

std::string SequenceBody(const Sequence& sequence) {
  std::string body;
  if (sequence.prefix != 0) body += sequence.prefix;
  for (int index = 0; index < sequence.count; ++index) {
    if (index > 0) body += sequence.IsSub(index) ? ':' : ';';
    const int value = sequence.values[index];
    if (value != Sequence::kMissing) body += std::to_string(value);
  }
  if (sequence.intermediate != 0) body += sequence.intermediate;
  return body;
}

std::string Parser::Unfinished() const {
  // No sequence has these two intermediates, and no OSC or DCS starts with them.
  const std::string doomed = "//";
  switch (mode_) {
    case Mode::kGround:
      return {};
    case Mode::kUtf8:
      return std::string(utf8_.bytes());
    case Mode::kEscape:
    case Mode::kCsi:
      return (mode_ == Mode::kCsi ? "\x1b[" : "\x1b") +
             (ignoring_ ? doomed : SequenceBody(sequence_));
    case Mode::kString:
    case Mode::kStringEscape:
      break;
  }
  std::string bytes = {static_cast<char>(kEsc), introducer_};
  const bool stores = introducer_ == ']' || introducer_ == 'P';
  // A link that is too long still ends the one before it.
  if (ignoring_ && introducer_ == ']' && IsLinkOsc(string_))
    bytes += "8;" + std::string(kMaxStringBytes, ';');
  if (stores || !ignoring_) bytes += ignoring_ ? doomed : string_;
  if (mode_ == Mode::kStringEscape) bytes += static_cast<char>(kEsc);
  return bytes;
}

}  // namespace gridcheck::core::internal
