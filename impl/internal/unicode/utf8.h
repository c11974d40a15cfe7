// UTF-8 in a stream. utf8proc cannot stop inside a character or find maximal subparts.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gridcheck::core::internal {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

constexpr bool IsPrintableAscii(char32_t value) { return value >= 0x20 && value < 0x7F; }
constexpr bool IsC1Control(char32_t value) { return value >= 0x80 && value < 0xA0; }

// Takes one character a byte at a time, by table 3-7 of the Unicode standard.
class Utf8Decoder {
 public:
  // Begins a character. False if `byte`, which is above 0x7F, cannot lead one.
  bool Start(uint8_t byte);
  // False if `byte` cannot come next: the bytes so far are a maximal subpart, and `byte` is unread.
  bool Continue(uint8_t byte);

  bool complete() const { return size_ == length_; }
  char32_t code_point() const { return code_point_; }
  std::string_view bytes() const { return {bytes_, size_}; }

 private:
  char32_t code_point_ = 0;
  char bytes_[4] = {};
  uint8_t size_ = 0;
  uint8_t length_ = 0;
};

void AppendUtf8(char32_t code_point, std::string& out);

// `bytes` with U+FFFD for each maximal subpart, and without DEL and the C1 controls.
std::string CleanUtf8(std::string_view bytes);

}  // namespace gridcheck::core::internal
