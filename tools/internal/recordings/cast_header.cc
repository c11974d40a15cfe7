#include "tools/internal/recordings/cast_header.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "model/base/text.h"
#include "seeds/internal/lines.h"
#include "tools/internal/recordings/formats.h"

namespace gridcheck {
namespace {

constexpr size_t kLongestCastPeek = 1 << 20;

// The UTF-16 unit that a `\uXXXX` at `at` stands for, or 0.
unsigned EscapedUnit(std::string_view json, size_t at) {
  unsigned unit = 0;
  if (at + 6 <= json.size() && json.substr(at, 2) == "\\u") {
    std::from_chars(&json[at + 2], &json[at + 2] + 4, unit, 16);
  }
  return unit;
}

bool IsEscapedPair(std::string_view json, size_t at) {
  return (EscapedUnit(json, at) & 0xFC00U) == 0xD800 &&
         (EscapedUnit(json, at + 6) & 0xFC00U) == 0xDC00;
}

// Feeds the JSON parser from the source and takes its events, so no document is ever built.
class CastHeaderReader : public nlohmann::json::json_sax_t {
 public:
  // Without `on_frame` it only peeks.
  CastHeaderReader(ByteSource& source, OnCastFrame on_frame)
      : source_(source), on_frame_(std::move(on_frame)) {}

  CastHeader Read() {
    SkipPreamble();
    if (Next() != '{') return header_;
    if (nlohmann::json::sax_parse(Bytes{this}, Bytes{}, this, nlohmann::json::input_format_t::json,
                                  /*strict=*/false)) {
      header_.end = CastHeader::End::kWhole;
    }
    header_.length = peeked_;
    return header_;
  }

  bool null() override { return Number(0); }
  bool boolean(bool /*value*/) override { return Number(std::nullopt); }
  bool number_integer(int64_t value) override { return Number(value); }
  bool number_unsigned(uint64_t value) override {
    return Number(static_cast<int64_t>(std::min<uint64_t>(value, INT64_MAX)));
  }
  bool number_float(double value, const std::string& /*text*/) override {
    return Number(static_cast<int64_t>(std::clamp(value, -1.0, 1e18)));
  }
  bool binary(binary_t& /*value*/) override { return false; }

  bool string(std::string& text) override {
    if (depth_ == 3 && key_ == "stdout" && (on_frame_ || after_number_)) {
      token_bytes_ = 0;
      header_.has_frames = true;
      return on_frame_ && on_frame_(header_, text);
    }
    int64_t number = 0;
    return Number(absl::SimpleAtoi(text, &number) ? std::optional(number) : std::nullopt);
  }

  bool key(std::string& name) override {
    absl::AsciiStrToLower(&name);
    if (depth_ == 1) key_ = name;
    if (key_ == "stdout") header_.has_frame_list = true;
    if (depth_ == 2) inner_key_ = name;
    if (depth_ == 2 && key_ == "term") header_.has_term = true;
    return true;
  }

  bool start_object(size_t /*size*/) override { return ++depth_ < kDeepest; }
  bool start_array(size_t /*size*/) override { return ++depth_ < kDeepest; }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return --depth_ >= 0; }

  bool parse_error(size_t /*at*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  static constexpr int kDeepest = 64;

  struct Bytes {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return static_cast<char>(reader->Next()); }
    Bytes& operator++() {
      reader->Advance();
      return *this;
    }
    // The parser compares only with the end.
    bool operator==(const Bytes& /*end*/) const { return reader->Next() < 0; }

    CastHeaderReader* reader = nullptr;
  };

  std::string_view Ahead(size_t count) {
    return source_.Peek(peeked_ + count).substr(peeked_, count);
  }

  // The bytes of the character or the escape that starts with `first`.
  std::string_view WholeCharacter(char first) {
    if (first == '\\') {
      return Ahead(Ahead(2) != "\\u" ? 2 : IsEscapedPair(Ahead(12), 0) ? 12 : 6);
    }
    const std::string_view bytes = Ahead(4);
    size_t length = 1;
    while (length < bytes.size() && (bytes[length] & 0xC0) == 0x80) ++length;
    return bytes.substr(0, length);
  }

  // The next byte, or -1.
  int Next() {
    if (!mended_.empty()) return static_cast<unsigned char>(mended_[0]);
    const std::string_view ahead = Ahead(1);
    if (ahead.empty()) {
      header_.end = CastHeader::End::kCutOff;
    } else if (peeked_ > kLongestCastPeek || token_bytes_ > kMaxEventBytes) {
      header_.end = CastHeader::End::kTooLarge;
    } else if (ahead[0] != '\\' && absl::ascii_isascii(ahead[0])) {
      unmended_length_ = 1;
      return ahead[0];
    } else {
      const std::string_view character = WholeCharacter(ahead[0]);
      unmended_length_ = character.size();
      mended_ = WithValidUnicode(character);
      return static_cast<unsigned char>(mended_[0]);
    }
    return -1;
  }

  void Advance() {
    if (Next() == '\n') ++header_.line;
    if (!mended_.erase(0, 1).empty()) return;
    token_bytes_ += unmended_length_;
    if (on_frame_) {
      source_.Skip(unmended_length_);
    } else {
      peeked_ += unmended_length_;
    }
  }

  void SkipPreamble() {
    if (source_.Peek(kByteOrderMark.size()).starts_with(kByteOrderMark)) {
      for (size_t i = 0; i < kByteOrderMark.size(); ++i) Advance();
    }
    bool in_comment = false;
    for (int byte = Next(); byte >= 0 && byte != '\x1b'; byte = Next()) {
      in_comment = byte == '#' || (in_comment && byte != '\n');
      if (!in_comment && !absl::ascii_isspace(byte)) return;
      Advance();
    }
  }

  // Takes any scalar; `value` is absent if it is not a number.
  bool Number(std::optional<int64_t> value) {
    after_number_ = value.has_value();
    const bool in_term = depth_ == 2 && key_ == "term";
    const bool is_cols = depth_ == 1 ? key_ == "width" : in_term && inner_key_ == "cols";
    const bool is_rows = depth_ == 1 ? key_ == "height" : in_term && inner_key_ == "rows";
    if (depth_ == 1 && key_ == "version") header_.version = value;
    if (is_cols || is_rows) {
      (is_cols ? header_.cols : header_.rows) = value.value_or(0);
      header_.malformed_size |= !value.has_value();
    }
    return true;
  }

  ByteSource& source_;
  OnCastFrame on_frame_;
  CastHeader header_;
  std::string key_;
  std::string inner_key_;
  int depth_ = 0;
  bool after_number_ = false;  // As a frame's output is, after its delay.
  size_t peeked_ = 0;
  std::string mended_;  // What the parser has yet to get of the character or escape at hand.
  size_t unmended_length_ = 0;
  size_t token_bytes_ = 0;  // Since the last frame.
};

}  // namespace

std::string WithValidUnicode(std::string_view text) {
  std::string json = ToUtf8(ToCodePoints(text));
  for (size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
    if (IsEscapedPair(json, at)) {
      at += 6;
    } else if ((EscapedUnit(json, at) & 0xF800U) == 0xD800) {
      json.replace(at + 2, 4, "fffd");
    }
  }
  return json;
}

CastHeader PeekCastHeader(ByteSource& source) { return CastHeaderReader(source, nullptr).Read(); }

CastHeader TakeCastHeader(ByteSource& source, const OnCastFrame& on_frame) {
  return CastHeaderReader(source, on_frame).Read();
}

}  // namespace gridcheck
