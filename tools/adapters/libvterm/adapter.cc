// libvterm as a subject. It keeps no history itself, so this keeps the rows that it pushes out.

#include <malloc.h>
#include <simdjson.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <deque>
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

using Request = simdjson::dom::element;
using Cells = std::vector<VTermScreenCell>;

constexpr uint32_t kRightHalf = 0xFFFFFFFF;

constexpr const char* kGreeting =
    R"({"protocol":1,"name":"libvterm","version":")" LIBVTERM_VERSION R"(",)"
    R"("shows":["text","width","cursor","history","cursor_report","alternate_screen","foreground",)"
    R"("background","bold","italic","blink","inverse","strike","underline",)"
    R"("replies","title","cursor_visible"],"vocabulary":2,)"
    R"("can":["wide","combining","resize","history_limit","recent_history","timing",)"
    R"("damage","footprint"],"damage_modes":["cell","row","screen","scroll"],)"
    R"("lacks":["graphemes","reverse_wrap","alt47","scosc","scorc","link","decfra","decera",)"
    R"("decsera","deccra","deccara","decrara","decsace","sl","sr","decbi","decfi","spa","epa",)"
    R"("deccolm","allow-deccolm","tab-wrap","decncsm","xtsave","xtrestore","decscl","kam","srm",)"
    R"("push-title","pop-title","other-keys","kitty-push","kitty-pop","kitty-set","decdsr",)"
    R"("report-size","rqm","decrqcra","deccir","dectabsr","xtqmodkeys","xtversion"]})";

template <typename... Values>
std::string Format(const char* format, Values... values) {
  std::array<char, 64> text = {};
  std::snprintf(text.data(), text.size(), format, values...);
  return text.data();
}

void AppendNumber(int64_t number, std::string& json) {
  std::array<char, 20> digits = {};
  json.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void AppendHex(uint32_t number, int digits, std::string& json) {
  while (digits-- > 0) json += "0123456789abcdef"[(number >> (4 * digits)) & 0xFU];
}

// What is no Unicode scalar value becomes U+FFFD.
void AppendEscaped(uint32_t code, std::string& json) {
  if (code >= ' ' && code <= '~' && code != '"' && code != '\\') return json.push_back(code);
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = 0xFFFD;
  if (code >= 0x10000) {
    AppendHex(0xD7C0 + (code >> 10U), 4, json += "\\u");
    code = 0xDC00 + (code & 0x3FFU);
  }
  AppendHex(code, 4, json += "\\u");
}

// libvterm passes on a title's bytes as they came. If they are no UTF-8, only ASCII is kept.
void AppendString(std::string_view bytes, std::string& json) {
  const bool valid = simdjson::validate_utf8(bytes);
  json += '"';
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80 && valid) {
      json += static_cast<char>(byte);
    } else {
      AppendEscaped(byte < 0x80 ? byte : 0xFFFD, json);
    }
  }
  json += '"';
}

// What the greeting shows of a cell's style.
struct Style {
  static constexpr int kDefault = -1;
  static constexpr int kRgb = 1 << 24;

  static int ColorOf(const VTermColor& color) {
    if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0) return kDefault;
    if (VTERM_COLOR_IS_INDEXED(&color)) return color.indexed.idx;
    return kRgb | color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
  }
  static Style Of(const VTermScreenCell& cell) {
    const auto& has = cell.attrs;
    return {ColorOf(cell.fg),
            ColorOf(cell.bg),
            {has.bold != 0, has.italic != 0, has.blink != 0, has.reverse != 0, has.strike != 0,
             has.underline != 0}};
  }
  bool operator==(const Style&) const = default;

  int fg = kDefault;
  int bg = kDefault;
  std::array<bool, 6> flags = {};  // As in kFlagFields.
};

constexpr std::array kFlagFields = {R"("bold":true,)",    R"("italic":true,)", R"("blink":true,)",
                                    R"("inverse":true,)", R"("strike":true,)", R"("underline":1,)"};

void AppendColor(const char* field, int color, std::string& json) {
  if (color == Style::kDefault) return;
  json += field;
  if (color < Style::kRgb) {
    AppendNumber(color, json);
    json += ',';
  } else {
    AppendHex(color, 6, json += "\"#");
    json += "\",";
  }
}

// Ends a list or an object each of whose items came with a comma.
void Close(char bracket, std::string& json) {
  if (json.back() == ',') json.pop_back();
  json += bracket;
}

void AppendStyle(const Style& style, std::string& json) {
  json += '{';
  AppendColor(R"("fg":)", style.fg, json);
  AppendColor(R"("bg":)", style.bg, json);
  for (size_t flag = 0; flag < kFlagFields.size(); ++flag) {
    if (style.flags[flag]) json += kFlagFields[flag];
  }
  Close('}', json);
}

void AppendRow(const Cells& cells, std::string& json) {
  json += "[\"";
  Style style;
  size_t kept = json.size();  // Up to the default blanks that end the row.
  for (const VTermScreenCell& cell : cells) {
    if (const Style next = Style::Of(cell); next != style) {
      AppendStyle(style = next, json += "\",");
      json += ",\"";
    }
    const uint32_t first = cell.chars[0];
    if (first == kRightHalf) {
      json += R"(",["",0],")";
    } else if (cell.width == 1 && (first == 0 || cell.chars[1] == 0)) {
      AppendEscaped(first == 0 ? ' ' : first, json);
    } else {
      json += R"(",[")";
      for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i] != 0; ++i) {
        AppendEscaped(cell.chars[i], json);
      }
      AppendNumber(cell.width, json += "\",");
      json += "],\"";
    }
    if (first != 0 || cell.width != 1 || style != Style()) kept = json.size();
  }
  json.resize(kept);
  json += "\"],";
}

class Terminal {
 public:
  Terminal(int cols, int rows, size_t history_limit)
      : vterm_(vterm_new(rows, cols), vterm_free), history_limit_(history_limit) {
    static const VTermScreenCallbacks kCallbacks = {
      .damage = OnDamage,
      .moverect = OnMove,
      .settermprop = OnProperty,
      .sb_pushline = OnPush,
#if VTERM_VERSION_MINOR >= 3
      .sb_clear = OnClear
#endif
    };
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
  void Resize(int cols, int rows) {
    vterm_set_size(vterm_.get(), rows, cols);
    for (Cells& cells : history_) {
      if (std::ssize(cells) <= cols) continue;
      cells.resize(cells[cols - 1].width == 2 ? cols - 1 : cols);
    }
  }

  void TakeDamage(std::string_view mode, std::string& json) {
    constexpr std::array<std::string_view, 4> kMerges = {"cell", "row", "screen", "scroll"};
    vterm_screen_flush_damage(screen_);
    const auto merge = std::ranges::find(kMerges, mode) - kMerges.begin();
    vterm_screen_set_damage_merge(screen_, static_cast<VTermDamageSize>(merge));
    Close(']', (json += R"({"damage":[)") += damage_.value_or(""));
    json += '}';
    damage_ = "";
  }

  void Read(size_t recent, std::string& json) {
    int rows = 0;
    int cols = 0;
    vterm_get_size(vterm_.get(), &rows, &cols);
    json += R"({"screen":[)";
    cells_.resize(cols);
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) vterm_screen_get_cell(screen_, {row, col}, &cells_[col]);
      UndoReverseVideo(cells_);
      AppendRow(cells_, json);
    }
    Close(']', json);
    const size_t skipped = history_.size() - std::min(history_.size(), recent);
    if (skipped > 0) AppendNumber(skipped, json += R"(,"history_skipped":)");
    json += R"(,"history":[)";
    for (size_t row = skipped; row < history_.size(); ++row) AppendRow(history_[row], json);
    Close(']', json);
    VTermPos cursor = {};
    vterm_state_get_cursorpos(vterm_obtain_state(vterm_.get()), &cursor);
    AppendNumber(cursor.row, json += R"(,"cursor":[)");
    AppendNumber(cursor.col, json += ',');
    json += alternate_ ? R"(],"alternate_screen":true)" : "]";
    if (!cursor_visible_) json += R"(,"cursor_visible":false)";
    if (!title_.empty()) AppendString(title_, json += R"(,"title":)");
    if (!replies_.empty()) {
      AppendString(replies_, json += R"(,"replies":[)");
      json += ']';
    }
    (json += report_) += '}';
  }

 private:
  // libvterm gives cells as they are to be drawn.
  void UndoReverseVideo(Cells& cells) const {
    if (!reverse_video_) return;
    for (VTermScreenCell& cell : cells) cell.attrs.reverse ^= 1U;
  }

  static int OnDamage(VTermRect rect, void* user) { return OnMove(rect, rect, user); }

  // Together, the two rectangles span the region that scrolls.
  static int OnMove(VTermRect to, VTermRect from, void* user) {
    std::optional<std::string>& damage = static_cast<Terminal*>(user)->damage_;
    if (!damage) return 1;
    *damage +=
        Format("[%d,%d,%d,%d,%d,%d],", std::min(to.start_row, from.start_row),
               std::max(to.end_row, from.end_row) - 1, std::min(to.start_col, from.start_col),
               std::max(to.end_col, from.end_col) - 1, to.start_row - from.start_row,
               to.start_col - from.start_col);
    return 1;
  }

  static int OnClear(void* user) {
    static_cast<Terminal*>(user)->history_.clear();
    return 1;
  }

  static int OnPush(int cols, const VTermScreenCell* cells, void* user) {
    auto& self = *static_cast<Terminal*>(user);
    self.UndoReverseVideo(self.history_.emplace_back(cells, cells + cols));
    if (self.history_.size() > self.history_limit_) self.history_.pop_front();
    return 1;
  }

#if VTERM_VERSION_MINOR >= 2
  void TakeTitle(VTermStringFragment piece) {
    if (piece.initial) unfinished_title_.clear();
    unfinished_title_.append(piece.str, piece.len);
    if (piece.final) title_ = unfinished_title_;
  }
  std::string unfinished_title_;
#else
  void TakeTitle(const char* title) { title_ = title; }
#endif

  static int OnProperty(VTermProp property, VTermValue* value, void* user) {
    auto& self = *static_cast<Terminal*>(user);
    if (property == VTERM_PROP_ALTSCREEN) self.alternate_ = value->boolean != 0;
    if (property == VTERM_PROP_CURSORVISIBLE) self.cursor_visible_ = value->boolean != 0;
    if (property == VTERM_PROP_REVERSE) self.reverse_video_ = value->boolean != 0;
    if (property == VTERM_PROP_TITLE) self.TakeTitle(value->string);
    return 1;
  }

  static void OnReply(const char* bytes, size_t length, void* user) {
    const std::string reply(bytes, length);
    static_cast<Terminal*>(user)->replies_ += reply;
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
  Cells cells_;  // Of the row being read.
  bool alternate_ = false;
  bool cursor_visible_ = true;
  bool reverse_video_ = false;
  std::string title_;
  std::string replies_;
  std::string report_;
  std::optional<std::string> damage_;  // From the first request for it on.
};

std::string FromHex(std::string_view hex) {
  std::string bytes(hex.size() / 2, '\0');
  const auto digit = [&](size_t at) { return (hex[at] & 0xF) + (hex[at] > '9' ? 9 : 0); };
  for (size_t at = 0; at < bytes.size(); ++at) {
    bytes[at] = static_cast<char>(16 * digit(2 * at) + digit(2 * at + 1));
  }
  return bytes;
}

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

int64_t ResidentBytes() {
  int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

std::string TimeFeed(Terminal& terminal, const std::string& path, size_t write_size) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) return R"({"error":"cannot read the file"})";
  std::string bytes(file.tellg(), '\0');
  file.seekg(0).read(bytes.data(), std::ssize(bytes));
  const int64_t resident = ResidentBytes();
  const double start = CpuSeconds();
  for (size_t at = 0; at < bytes.size(); at += write_size) {
    terminal.Write(std::string_view(bytes).substr(at, write_size));
  }
  const double seconds = CpuSeconds() - start;
  return Format(R"({"cpu_seconds":%f,"resident_bytes":%ld})", seconds, ResidentBytes() - resident);
}

constexpr std::string_view kCrashed = "{\"error\":\"died of signal 11 (Segmentation fault)\"}\n";

void Answer(Request request, std::unique_ptr<Terminal>& terminal, std::string& reply) {
  const auto number = [&](const char* field) { return static_cast<int>(int64_t{request[field]}); };
  const std::string_view verb = request["do"];
  if (verb == "write") {
    terminal->Write(FromHex(request["hex"]));
    reply += "{}";
  } else if (verb == "read") {
    terminal->Read(request["recent"].is_number() ? number("recent") : SIZE_MAX, reply);
  } else if (verb == "new") {
    terminal = std::make_unique<Terminal>(number("cols"), number("rows"), number("history"));
    reply += "{}";
  } else if (verb == "resize" || verb == "time_resize") {
    const double start = CpuSeconds();
    terminal->Resize(number("cols"), number("rows"));
    reply += Format(R"({"cpu_seconds":%f})", CpuSeconds() - start);
  } else if (verb == "damage") {
    terminal->TakeDamage(request["mode"], reply);
  } else if (verb == "footprint") {
    reply += Format(R"({"bytes":%zu})", mallinfo2().uordblks + mallinfo2().hblkhd);
  } else if (verb == "time_feed") {
    reply += TimeFeed(*terminal, request["file"].get_c_str().value(), number("write_size"));
  } else {
    reply += R"({"error":"unknown request"})";
  }
}

// libvterm crashes in about one case of eight, and a fork costs far less than a new adapter. So a
// process that crashes in a request says so and ends, and a new fork of the first one goes on.
constexpr int kCrashStatus = 99;
std::string_view held_replies;
std::string_view due_requests;

void Send(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(STDOUT_FILENO, text.data(), text.size());
    if (count < 0) _exit(1);
    text.remove_prefix(count);
  }
}

void OnCrash(int /*signal*/) {
  if (due_requests.empty()) return;  // It crashes again, with no handler.
  Send(held_replies);
  for (const char byte : due_requests) {
    if (byte == '\n') Send(kCrashed);
  }
  _exit(kCrashStatus);
}

// Returns in each fork. The first process ends as the last fork does.
void ForkAfterEachCrash() {
  int status = 0;
  do {
    if (fork() <= 0) return;
    wait(&status);
  } while (WIFEXITED(status) && WEXITSTATUS(status) == kCrashStatus);
  if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
  _exit(WEXITSTATUS(status));
}

}  // namespace

// The replies to all the requests that came together leave together.
int main() try {
  Send(std::string(kGreeting) + '\n');
  simdjson::dom::parser parser;
  std::unique_ptr<Terminal> terminal;
  std::string requests;
  std::string replies;
  std::string reply;
  std::vector<char> chunk(1 << 16);
  ForkAfterEachCrash();
  sysv_signal(SIGSEGV, OnCrash);
  for (ssize_t count = 0; (count = read(STDIN_FILENO, chunk.data(), chunk.size())) > 0;) {
    requests.append(chunk.data(), count);
    size_t start = 0;
    for (size_t end = requests.find('\n', requests.size() - count); end != std::string::npos;
         end = requests.find('\n', start)) {
      held_replies = replies;
      due_requests = std::string_view(requests).substr(start);
      if (terminal == nullptr && !due_requests.starts_with(R"({"do":"new")")) {
        replies += kCrashed;
      } else {
        reply.clear();
        Answer(parser.parse(requests.data() + start, end - start), terminal, reply);
        (replies += reply) += '\n';
      }
      due_requests = {};
      start = end + 1;
    }
    requests.erase(0, start);
    Send(replies);
    replies.clear();
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
