// libvterm as a subject. It keeps no history itself, so this keeps the rows that it pushes out.

#include <unistd.h>
#include <vterm.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <deque>
#include <fstream>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace {

using Json = nlohmann::json;
using Cells = std::vector<VTermScreenCell>;

constexpr uint32_t kRightHalf = 0xFFFFFFFF;

constexpr const char* kGreeting =
    R"({"protocol":1,"name":"libvterm","version":")" LIBVTERM_VERSION R"(",)"
    R"("shows":["text","width","cursor","history","cursor_report","alternate_screen","foreground",)"
    R"("background","bold","italic","blink","inverse","strike","underline"],)"
    R"("can":["wide","combining","resize","history_limit","timing"],)"
    R"("lacks":["graphemes","reverse_wrap","alt47","scosc","scorc","link"]})";

template <typename... Values>
std::string Format(const char* format, Values... values) {
  std::array<char, 64> text = {};
  std::snprintf(text.data(), text.size(), format, values...);
  return text.data();
}

// As JSON escapes. What is no Unicode scalar value becomes U+FFFD.
std::string Escaped(uint32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return "\\ufffd";
  if (code < 0x10000) return Format("\\u%04x", code);
  return Format("\\u%04x\\u%04x", 0xD7C0 + (code >> 10U), 0xDC00 + (code & 0x3FFU));
}

std::string ColorField(const char* name, const VTermColor& color) {
  if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0) return "";
  if (VTERM_COLOR_IS_INDEXED(&color)) return Format(R"("%s":%d,)", name, color.indexed.idx);
  return Format(R"("%s":"#%02x%02x%02x",)", name, color.rgb.red, color.rgb.green, color.rgb.blue);
}

std::string StyleFields(const VTermScreenCell& cell) {
  std::string fields = ColorField("fg", cell.fg) + ColorField("bg", cell.bg);
  if (cell.attrs.bold != 0) fields += R"("bold":true,)";
  if (cell.attrs.italic != 0) fields += R"("italic":true,)";
  if (cell.attrs.blink != 0) fields += R"("blink":true,)";
  if (cell.attrs.reverse != 0) fields += R"("inverse":true,)";
  if (cell.attrs.strike != 0) fields += R"("strike":true,)";
  if (cell.attrs.underline != 0) fields += R"("underline":1,)";
  if (!fields.empty()) fields.pop_back();
  return fields;
}

std::string RowJson(const Cells& cells) {
  std::string json = "[\"";
  std::string style;
  size_t kept = json.size();  // Up to the default blanks that end the row.
  for (const VTermScreenCell& cell : cells) {
    if (std::string next = StyleFields(cell); next != style) {
      style = std::move(next);
      json += "\",{" + style + "},\"";
    }
    const uint32_t first = cell.chars[0];
    if (first == kRightHalf) {
      json += R"(",["",0],")";
    } else if (cell.width == 1 && (first == 0 || cell.chars[1] == 0)) {
      json += first == 0 ? " " : Escaped(first);
    } else {
      json += R"(",[")";
      for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i] != 0; ++i) {
        json += Escaped(cell.chars[i]);
      }
      json += Format(R"(",%d],")", cell.width);
    }
    if (first != 0 || cell.width != 1 || !style.empty()) kept = json.size();
  }
  return json.substr(0, kept) + "\"]";
}

class Terminal {
 public:
  Terminal(int cols, int rows, size_t history_limit)
      : vterm_(vterm_new(rows, cols), vterm_free), history_limit_(history_limit) {
    static const VTermScreenCallbacks kCallbacks = {.settermprop = OnProperty,
                                                    .sb_pushline = OnPush};
    vterm_set_utf8(vterm_.get(), 1);
    vterm_output_set_callback(vterm_.get(), OnReply, this);
    screen_ = vterm_obtain_screen(vterm_.get());
    vterm_screen_enable_altscreen(screen_, 1);
    vterm_screen_set_callbacks(screen_, &kCallbacks, this);
    vterm_screen_reset(screen_, 1);
  }

  void Write(std::string_view bytes) {
    vterm_input_write(vterm_.get(), bytes.data(), bytes.size());
  }
  void Resize(int cols, int rows) { vterm_set_size(vterm_.get(), rows, cols); }

  std::string Read() const {
    int rows = 0;
    int cols = 0;
    vterm_get_size(vterm_.get(), &rows, &cols);
    std::string json = R"({"screen":[)";
    Cells cells(cols);
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) vterm_screen_get_cell(screen_, {row, col}, &cells[col]);
      json += (row == 0 ? "" : ",") + RowJson(cells);
    }
    json += R"(],"history":[)";
    for (const Cells& row : history_) json += (json.back() == '[' ? "" : ",") + RowJson(row);
    VTermPos cursor = {};
    vterm_state_get_cursorpos(vterm_obtain_state(vterm_.get()), &cursor);
    json += Format(R"(],"cursor":[%d,%d])", cursor.row, cursor.col);
    return json + (alternate_ ? R"(,"alternate_screen":true)" : "") + report_ + "}";
  }

 private:
  static int OnPush(int cols, const VTermScreenCell* cells, void* user) {
    auto& self = *static_cast<Terminal*>(user);
    self.history_.emplace_back(cells, cells + cols);
    if (self.history_.size() > self.history_limit_) self.history_.pop_front();
    return 1;
  }

  static int OnProperty(VTermProp property, VTermValue* value, void* user) {
    if (property == VTERM_PROP_ALTSCREEN) {
      static_cast<Terminal*>(user)->alternate_ = value->boolean != 0;
    }
    return 1;
  }

  static void OnReply(const char* bytes, size_t length, void* user) {
    const std::string reply(bytes, length);
    const size_t separator = reply.find(';');
    if (!reply.starts_with("\x1b[") || !reply.ends_with('R') || reply[2] == '?') return;
    static_cast<Terminal*>(user)->report_ =
        Format(R"(,"cursor_report":[%d,%d])", std::stoi(reply.substr(2)) - 1,
               std::stoi(reply.substr(separator + 1)) - 1);
  }

  std::unique_ptr<VTerm, void (*)(VTerm*)> vterm_;
  VTermScreen* screen_ = nullptr;
  size_t history_limit_;
  std::deque<Cells> history_;
  bool alternate_ = false;
  std::string report_;
};

std::string FromHex(const std::string& hex) {
  std::string bytes;
  for (size_t at = 0; at < hex.size(); at += 2) {
    bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  }
  return bytes;
}

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

int64_t ResidentBytes() {
  int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

Json TimeFeed(Terminal& terminal, const std::string& path, size_t write_size) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) return {{"error", "cannot read " + path}};
  std::string bytes(file.tellg(), '\0');
  file.seekg(0).read(bytes.data(), std::ssize(bytes));
  const int64_t resident = ResidentBytes();
  const double start = CpuSeconds();
  for (size_t at = 0; at < bytes.size(); at += write_size) {
    terminal.Write(std::string_view(bytes).substr(at, write_size));
  }
  return {{"cpu_seconds", CpuSeconds() - start}, {"resident_bytes", ResidentBytes() - resident}};
}

std::string Answer(const Json& request, std::unique_ptr<Terminal>& terminal) {
  const std::string verb = request.at("do");
  if (verb == "read") return terminal->Read();
  if (verb == "time_feed") {
    return TimeFeed(*terminal, request.at("file"), request.at("write_size")).dump();
  }
  if (verb == "write") {
    terminal->Write(FromHex(request.at("hex")));
  } else if (verb == "new") {
    terminal =
        std::make_unique<Terminal>(request.at("cols"), request.at("rows"), request.at("history"));
  } else if (verb == "resize" || verb == "time_resize") {
    const double start = CpuSeconds();
    terminal->Resize(request.at("cols"), request.at("rows"));
    return Json({{"cpu_seconds", CpuSeconds() - start}}).dump();
  } else {
    return R"({"error":"unknown request"})";
  }
  return "{}";
}

}  // namespace

int main() try {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  std::cout << kGreeting << '\n' << std::flush;
  std::unique_ptr<Terminal> terminal;
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << Answer(Json::parse(line), terminal) << '\n';
    if (std::cin.rdbuf()->in_avail() <= 0) std::cout.flush();
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
