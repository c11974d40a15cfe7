// asciicast: version 1 is one JSON object; 2 and 3 are a header and then one event on each line.

#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/numbers.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "tools/internal/recordings/cast_header.h"
#include "tools/internal/recordings/formats.h"

namespace gridcheck {
namespace {

// Keeps frames on disk until the size is known. With sorted keys, `width` follows all the frames.
class FrameSpool {
 public:
  void Add(std::string_view frame, Player& player) {
    if (file_ == nullptr) file_.reset(std::tmpfile());
    const size_t size = frame.size();
    if (file_ == nullptr || std::fwrite(&size, sizeof size, 1, file_.get()) != 1 ||
        std::fwrite(frame.data(), 1, size, file_.get()) != size) {
      Fail(player);
    }
  }

  void Play(Player& player) {
    if (file_ == nullptr) return;
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) Fail(player);
    std::string frame;
    for (size_t size = 0; player.ok() && std::fread(&size, sizeof size, 1, file_.get()) == 1;) {
      frame.resize(size);
      if (std::fread(frame.data(), 1, size, file_.get()) != size) Fail(player);
      player.Write(frame);
    }
  }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  static void Fail(Player& player) {
    player.Fail(absl::UnavailableError("cannot keep the recording's frames in a temporary file"));
  }

  std::unique_ptr<std::FILE, Closer> file_;
};

class CastEvents {
 public:
  CastEvents(ByteSource& source, Player& player, uint64_t line)
      : source_(source), player_(player), line_(line) {}

  void Play() {
    for (std::string_view line;
         player_.ok() && !(line = source_.PeekLine(0, kMaxEventBytes)).empty(); ++line_) {
      if (line.size() == kMaxEventBytes) return Fail(Cat("longer than ", kMaxEventBytes, " bytes"));
      // A lone CR ends a line too: JSON has no other place for one on a line.
      const size_t cr = line.find('\r');
      if (cr != std::string_view::npos && line.substr(cr) != "\r\n") line = line.substr(0, cr + 1);
      source_.Skip(line.size());
      const size_t first = line.find_first_not_of(" \t\r\n");
      if (first != std::string_view::npos && line[first] != '#') PlayLine(line.substr(first));
    }
  }

 private:
  std::string Place() const { return Cat(source_.name(), ":", line_); }
  void Fail(std::string_view cause) { player_.Fail(BadInput(Place(), ": ", cause)); }

  bool OnlyBlanksFollow() {
    const std::string_view rest = source_.Peek(4096);
    return rest.size() < 4096 && rest.find_first_not_of({" \t\r\n\0", 5}) == std::string_view::npos;
  }

  void PlayLine(std::string_view line) {
    if (line[0] == '{') return Fail("a second header; join recordings with `asciinema cat`");
    const char last = line[line.find_last_not_of(" \t\r\n")];
    const bool closed = line.ends_with('\n') && (last == ']' || last == ',');
    const bool may_be_cut = (line[0] == '[' || line[0] == '\0') && !closed;
    nlohmann::json event = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (event.is_discarded()) event = nlohmann::json::parse(WithValidUnicode(line), nullptr, false);
    if (event.is_discarded()) {
      if (may_be_cut && OnlyBlanksFollow()) return player_.WarnCutOff(Place());
      return Fail("not valid JSON");
    }
    if (!event.is_array() || event.size() < 2 || !event[1].is_string()) {
      return Fail("an event must be [time, code, data]");
    }
    const auto& code = event[1].get_ref<const std::string&>();
    if (code != "o" && code != "r") return;
    if (!event[2].is_string()) return Fail("the event's data must be a string");
    const auto& data = event[2].get_ref<const std::string&>();
    return code == "o" ? player_.Write(data) : Resize(data);
  }

  void Resize(const std::string& size) {
    const size_t cross = size.find_first_of("xX");
    int64_t cols = 0;
    int64_t rows = 0;
    if (cross == std::string::npos || !absl::SimpleAtoi(size.substr(0, cross), &cols) ||
        !absl::SimpleAtoi(size.substr(cross + 1), &rows)) {
      return Fail(Cat("a resize must be COLSxROWS, not ", Quote(size.substr(0, 40))));
    }
    player_.SetSize(cols, rows, Place());
  }

  ByteSource& source_;
  Player& player_;
  uint64_t line_;
};

absl::Status CheckCastHeader(const CastHeader& header, const std::string& place) {
  if (header.version && (*header.version < 1 || *header.version > 3)) {
    return BadInput(place, ": asciicast version ", *header.version,
                    " is not supported; versions 1 to 3 are");
  }
  if (header.end == CastHeader::End::kTooLarge) {
    return BadInput(place, ": a value is longer than ", kMaxEventBytes, " bytes");
  }
  if (header.end == CastHeader::End::kInvalid) return BadInput(place, ": not a valid JSON object");
  if (header.malformed_size) return BadInput(place, ": the size must be given as numbers");
  if (!header.version && header.end == CastHeader::End::kWhole) {
    return BadInput(place, ": the asciicast header has no version");
  }
  return absl::OkStatus();
}

}  // namespace

bool LooksLikeAsciicast(ByteSource& source) {
  const CastHeader header = PeekCastHeader(source);
  const bool has_size = header.cols || header.rows || header.has_term;
  if (header.has_frames) return true;
  if (!header.version) return false;
  if (header.end != CastHeader::End::kWhole) return has_size && header.line == 1;
  // Other JSON has a version, and even a width, too. So an event has to follow, or else nothing.
  for (size_t at = header.length; at < header.length + 4096;) {
    const std::string_view line = source.PeekLine(at, 4096);
    if (line.empty()) return has_size && (*header.version > 1 || header.has_frame_list);
    at += line.size();
    const size_t first = line.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos || line[first] == '#') continue;
    if (has_size && *header.version > 1 && header.line == 1) return true;
    return line[first] == '[' && (has_size || line.find("\"o\"") != std::string_view::npos);
  }
  return has_size;
}

bool ResemblesAsciicast(ByteSource& source) {
  const std::string_view start = source.Peek().substr(0, 1024);
  const auto has = [&](std::string_view text) {
    return start.find(text) != std::string_view::npos;
  };
  return has("\"version\"") && (has("\"width\"") || has("\"cols\"")) &&
         (has("\"o\",") || has("\"stdout\"")) && !has("\x1b");
}

void PlayAsciicast(ByteSource& source, Player& player) {
  FrameSpool spool;
  bool first_frame = true;
  bool sized = false;
  const auto set_size = [&](const CastHeader& header) {
    player.SetSize(header.cols.value_or(0), header.rows.value_or(0), source.name() + ":1");
  };
  const CastHeader header = TakeCastHeader(source, [&](const CastHeader& known, auto frame) {
    if (std::exchange(first_frame, false) && known.cols && known.rows) {
      sized = true;
      set_size(known);
    }
    sized ? player.Write(frame) : spool.Add(frame, player);
    return player.ok();
  });
  const std::string place = Cat(source.name(), ":", header.line);
  player.Fail(CheckCastHeader(header, place));
  set_size(header);
  spool.Play(player);
  if (header.end == CastHeader::End::kCutOff) return player.WarnCutOff(place);
  CastEvents(source, player, header.line).Play();
}

}  // namespace gridcheck
