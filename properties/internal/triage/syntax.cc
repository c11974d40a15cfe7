#include "properties/internal/triage/syntax.h"

#include <string>
#include <vector>

#include "model/ops/decoder.h"

namespace gridcheck {
namespace {

bool IsCancelled(const std::string& bytes) {
  return bytes.find_first_of("\x18\x1a") != std::string::npos;
}

}  // namespace

Op Spelled(const Op& op) {
  if (op.kind != OpKind::kBytes) return op;
  Decoder decoder;
  std::vector<Op> ops;
  decoder.Feed(op.text, ops);
  const bool one = ops.size() == 1 && !decoder.InsideSequence();
  return one && ops[0].kind != OpKind::kUnknown && ops[0].kind != OpKind::kPrint ? ops[0] : op;
}

bool IsUnfinished(const Op& op) {
  Decoder decoder;
  std::vector<Op> ops;
  decoder.Feed(WireBytes(op), ops);
  return decoder.InsideSequence();
}

std::string_view FormOf(const Op& op) {
  const std::string bytes = WireBytes(op);
  if (bytes.size() < 2 || bytes[0] != '\x1b') return "a control character";
  if (IsCancelled(bytes)) return "a sequence that CAN or SUB ends";
  if (bytes[1] == '[') return "a CSI sequence";
  if (bytes[1] == ']') return "an OSC string";
  if (bytes[1] == 'P') return "a DCS string";
  return bytes.find_first_of("X^_") == 1 ? "an SOS, PM or APC string" : "an escape sequence";
}

std::string_view SyntaxOf(const Op& op) {
  constexpr std::string_view kIntermediates = " !\"#$%&'()*+,-./";
  const std::string bytes = WireBytes(op);
  const auto has = [&](std::string_view any) {
    return bytes.find_first_of(any) != std::string::npos;
  };
  if (IsCancelled(bytes)) return FormOf(op);
  if (bytes.find_first_of(kIntermediates) == 1) return "an escape sequence with an intermediate";
  if (!bytes.starts_with("\x1b[")) return FormOf(op);
  if (has(kIntermediates)) return "a CSI sequence with an intermediate";
  if (has(":")) return "a CSI sequence with a colon";
  return has("<=>?") ? "a CSI sequence with a private marker" : FormOf(op);
}

}  // namespace gridcheck
