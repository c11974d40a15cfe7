#include "impl/internal/unicode/utf8.h"

#include <utf8proc.h>

namespace gridcheck::core::internal {

bool Utf8Decoder::Start(uint8_t byte) {
  if (byte < 0xC2 || byte > 0xF4) return false;
  length_ = 2 + int{byte >= 0xE0} + int{byte >= 0xF0};
  code_point_ = byte & (0x7F >> length_);
  bytes_[0] = static_cast<char>(byte);
  size_ = 1;
  return true;
}

bool Utf8Decoder::Continue(uint8_t byte) {
  uint8_t lowest = 0x80;
  uint8_t highest = 0xBF;
  if (size_ == 1) {
    // The second byte rules out overlong forms, surrogates and values above U+10FFFF.
    const auto lead = static_cast<uint8_t>(bytes_[0]);
    if (lead == 0xE0) lowest = 0xA0;
    if (lead == 0xED) highest = 0x9F;
    if (lead == 0xF0) lowest = 0x90;
    if (lead == 0xF4) highest = 0x8F;
  }
  if (byte < lowest || byte > highest) return false;
  code_point_ = code_point_ << 6 | (byte & 0x3F);
  bytes_[size_++] = static_cast<char>(byte);
  return true;
}

void AppendUtf8(char32_t code_point, std::string& out) {
  if (code_point < 0x80) {
    out.push_back(static_cast<char>(code_point));
    return;
  }
  utf8proc_uint8_t bytes[4];
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes);
  out.append(reinterpret_cast<const char*>(bytes), size);
}

std::string CleanUtf8(std::string_view bytes) {
  std::string clean;
  for (size_t next = 0; next < bytes.size();) {
    char32_t code_point = static_cast<uint8_t>(bytes[next++]);
    if (code_point > 0x7F) {
      Utf8Decoder decoder;
      const bool started = decoder.Start(code_point);
      while (!decoder.complete() && next < bytes.size() && decoder.Continue(bytes[next])) ++next;
      code_point = started && decoder.complete() ? decoder.code_point() : kReplacementCharacter;
    }
    if (code_point != 0x7F && !IsC1Control(code_point)) AppendUtf8(code_point, clean);
  }
  return clean;
}

}  // namespace gridcheck::core::internal
