// libtsm, with all that its public interface shows. That leaves out the pen, the margins, the tab
// stops, the character sets and the saved cursor, so a fault in those shows only at a later step.

#include <libtsm.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

namespace {

using Json = nlohmann::json;

constexpr const char* kGreeting =
    R"({"protocol":1,"name":"libtsm","version":"4.0.2","can":["wide"],"shows":["text","width",)"
    R"("cursor","pending_wrap","cursor_report","origin_mode","autowrap","insert_mode",)"
    R"("alternate_screen","foreground","background","bold","italic","underline","inverse","blink"]})";

std::string ColorField(const char* key, int code, std::array<uint8_t, 3> rgb) {
  if (code == TSM_COLOR_FOREGROUND || code == TSM_COLOR_BACKGROUND) return "";
  std::string json = std::string(",\"") + key + "\":";
  if (code >= 0) return json + std::to_string(code);
  json += "\"#";
  for (const uint8_t channel : rgb) {
    for (const int digit : {channel / 16, channel % 16}) json += "0123456789abcdef"[digit];
  }
  return json + '"';
}

std::string StyleOf(const tsm_screen_attr& attr) {
  std::string json = ColorField("fg", attr.fccode, {attr.fr, attr.fg, attr.fb}) +
                     ColorField("bg", attr.bccode, {attr.br, attr.bg, attr.bb});
  if (attr.bold != 0) json += R"(,"bold":true)";
  if (attr.italic != 0) json += R"(,"italic":true)";
  if (attr.underline != 0) json += R"(,"underline":1)";
  if (attr.inverse != 0) json += R"(,"inverse":true)";
  if (attr.blink != 0) json += R"(,"blink":true)";
  return json.empty() ? "{}" : "{" + json.substr(1) + "}";
}

class Tsm {
 public:
  Tsm(unsigned cols, unsigned rows) : cols_(cols) {
    tsm_screen_new(&screen_, nullptr, nullptr);
    tsm_screen_resize(screen_, cols, rows);
    tsm_vte_new(&vte_, screen_, OnReply, this, nullptr, nullptr);
  }
  Tsm(const Tsm&) = delete;
  Tsm& operator=(const Tsm&) = delete;
  ~Tsm() {
    tsm_vte_unref(vte_);
    tsm_screen_unref(screen_);
  }

  void WriteHex(const std::string& hex) {
    std::string bytes(hex.size() / 2, '\0');
    for (size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = static_cast<char>(std::stoi(hex.substr(2 * i, 2), nullptr, 16));
    }
    tsm_vte_input(vte_, bytes.data(), bytes.size());
  }

  std::string Read() {
    // Drawing inverts the cell under the cursor, and all of a screen in reverse video.
    const unsigned flags = tsm_screen_get_flags(screen_);
    tsm_screen_set_flags(screen_, TSM_SCREEN_HIDE_CURSOR);
    tsm_screen_reset_flags(screen_, TSM_SCREEN_INVERSE);
    json_ = R"({"screen":[)";
    tsm_screen_draw(screen_, OnCell, this);
    tsm_screen_reset_flags(screen_, TSM_SCREEN_HIDE_CURSOR);
    tsm_screen_set_flags(screen_, flags);

    const unsigned col = tsm_screen_get_cursor_x(screen_);
    json_ += R"(]],"cursor":[)" + std::to_string(tsm_screen_get_cursor_y(screen_)) + "," +
             std::to_string(std::min(col, cols_ - 1)) + "]";
    if (col >= cols_) json_ += R"(,"pending_wrap":true)";
    if ((flags & TSM_SCREEN_REL_ORIGIN) != 0) json_ += R"(,"origin_mode":true)";
    if ((flags & TSM_SCREEN_AUTO_WRAP) == 0) json_ += R"(,"autowrap":false)";
    if ((flags & TSM_SCREEN_INSERT_MODE) != 0) json_ += R"(,"insert_mode":true)";
    if ((flags & TSM_SCREEN_ALTERNATE) != 0) json_ += R"(,"alternate_screen":true)";
    return json_ + report_ + "}";
  }

 private:
  static void OnReply(tsm_vte* /*vte*/, const char* bytes, size_t length, void* self) {
    std::istringstream reply(std::string(bytes, length));
    int row = 0;
    int col = 0;
    char end = 0;
    if ((reply.ignore(2) >> row).ignore(1) >> col >> end && end == 'R') {
      static_cast<Tsm*>(self)->report_ = R"(,"cursor_report":)" + Json({row - 1, col - 1}).dump();
    }
  }

  static int OnCell(tsm_screen* /*screen*/, uint64_t /*id*/, const uint32_t* text, size_t length,
                    unsigned width, unsigned col, unsigned row, const tsm_screen_attr* attr,
                    tsm_age_t /*age*/, void* data) {
    Tsm& self = *static_cast<Tsm*>(data);
    if (col == 0) self.json_ += row == 0 ? "[" : "],[";
    if (std::string style = StyleOf(*attr); col == 0 || style != self.style_) {
      self.json_ += (col == 0 ? "" : ",") + style;
      self.style_ = std::move(style);
    }
    // The right half of a wide character keeps the code that was there before.
    std::string utf8(4, '\0');
    utf8.resize(length == 0 || width == 0 ? 0 : tsm_ucs4_to_utf8(text[0], utf8.data()));
    self.json_ += ",[" + Json(utf8).dump(-1, ' ', false, Json::error_handler_t::replace) + "," +
                  std::to_string(width) + "]";
    return 0;
  }

  unsigned cols_;
  tsm_screen* screen_ = nullptr;
  tsm_vte* vte_ = nullptr;
  std::string report_;
  std::string json_;
  std::string style_;
};

}  // namespace

int main() try {
  std::ios::sync_with_stdio(false);
  std::cout << kGreeting << '\n' << std::flush;
  std::unique_ptr<Tsm> tsm;
  std::cin.tie(nullptr);
  for (std::string line; std::getline(std::cin, line);) {
    const Json request = Json::parse(line);
    const Json& verb = request.at("do");
    if (verb == "new") tsm = std::make_unique<Tsm>(request.at("cols"), request.at("rows"));
    if (verb == "write") tsm->WriteHex(request.at("hex"));
    std::cout << (verb == "read" ? tsm->Read() : "{}") << '\n';
    if (std::cin.rdbuf()->in_avail() <= 0) std::cout.flush();
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
