#include "gridcheck/core/input.h"

#include <fstream>
#include <sstream>

#include "absl/strings/escaping.h"
#include "gridcheck/core/snapshot.h"
#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

State After(std::string_view modes) {
  return Fed({.cols = 120, .rows = 5, .kitty_keyboard = true}, modes).state();
}

std::string Unescaped(const std::string& text) {
  std::string bytes;
  EXPECT_TRUE(absl::CUnescape(text, &bytes)) << text;
  return bytes;
}

// An event as testdata/record_input.py writes it.
std::string EncodeRecorded(const State& state, const std::string& event) {
  std::string verb;
  std::string chord;
  MouseEvent mouse;
  std::istringstream(event) >> verb >> chord >> mouse.row >> mouse.col;
  if (verb == "focus") return EncodeFocus(state, chord == "in");
  if (verb == "key") {
    const KeyEvent press = ParseKey(chord).value();
    return EncodeKey(state, press) +
           EncodeKey(state, {press.key, press.modifiers, KeyAction::kRelease});
  }
  const Lines verbs = {"press", "release", "move"};
  const Lines buttons = {"none",       "left",       "middle",      "right", "wheel_up",
                         "wheel_down", "wheel_left", "wheel_right", "back"};
  const size_t name = chord.rfind('+') + 1;
  mouse.action = static_cast<MouseAction>(std::ranges::find(verbs, verb) - verbs.begin());
  mouse.button =
      static_cast<MouseButton>(std::ranges::find(buttons, chord.substr(name)) - buttons.begin());
  mouse.modifiers = ParseKey(chord.substr(0, name) + "a").value().modifiers;
  mouse.x = mouse.col * 6;
  mouse.y = mouse.row * 13;
  return EncodeMouse(state, mouse);
}

TEST(Input, IsWhatTheRealTerminalsSend) {
  for (const std::string terminal : {"xterm", "kitty"}) {
    std::ifstream file("impl/internal/input/testdata/" + terminal + ".tsv");
    std::string modes;
    int events = 0;
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with('=')) {
        modes = line.substr(1);
        continue;
      }
      const size_t tab = line.find('\t');
      // kitty 0.26.5 loses the keypad under flag 8 without flag 1, and later versions do not.
      if (modes == "\\033[>10u" && line.find("kp_") != std::string::npos) continue;
      EXPECT_EQ(EncodeRecorded(After(Unescaped(modes)), line.substr(0, tab)),
                Unescaped(line.substr(tab + 1)))
          << terminal << " " << modes << " " << line;
      ++events;
    }
    EXPECT_GT(events, 400) << terminal;
  }
}

TEST(Input, ChordsAreParsed) {
  const State state = After("\033[>5u");
  EXPECT_EQ(EncodeKey(state, ParseKey("Ctrl+A").value()), "\033[97:65;6u");
  EXPECT_EQ(EncodeKey(state, ParseKey("ctrl++").value()), "\033[61:43;6u");
  EXPECT_EQ(EncodeKey(state, ParseKey("É").value()), "É");
  EXPECT_EQ(EncodeKey(state, ParseKey("caps_lock+a").value()), "A");
  for (const char* wrong : {"", "ctrl+", "ab", "control+a", "\n", "\xff", "f36"}) {
    EXPECT_FALSE(ParseKey(wrong).has_value()) << wrong;
  }
}

TEST(Input, KeysOfOtherLayouts) {
  const KeyEvent cyrillic = {.key = U'с', .modifiers = kCtrl, .base_layout = 'c'};
  EXPECT_EQ(EncodeKey(After(""), cyrillic), "\x03");
  EXPECT_EQ(EncodeKey(After("\033[>5u"), cyrillic), "\033[1089::99;5u");
  EXPECT_EQ(EncodeKey(After(""), {.text = "中\033文"}), "中文");
  EXPECT_EQ(EncodeKey(After("\033[>25u"), {.text = "ab"}), "\033[0;;97:98u");
  EXPECT_EQ(EncodeKey(After(""), {.key = 0x110000}), "");
}

// From the protocol's text, where the recorded kitty is older or has no such key.
TEST(Input, KittysRarerKeys) {
  const auto encode = [](const char* modes, const char* chord, KeyAction action) {
    KeyEvent event = ParseKey(chord).value();
    event.action = action;
    return EncodeKey(After(modes), event);
  };
  EXPECT_EQ(encode("\033[>1u", "f3", KeyAction::kPress), "\033[13~");
  EXPECT_EQ(encode("\033[>1u", "f13", KeyAction::kPress), "\033[57376u");
  EXPECT_EQ(encode("\033[>3u", "up", KeyAction::kRepeat), "\033[1;1:2A");
  EXPECT_EQ(encode("\033[>3u", "enter", KeyAction::kRelease), "");
  EXPECT_EQ(encode("\033[>3u", "shift+left_shift", KeyAction::kPress), "");
  EXPECT_EQ(encode("\033[>8u", "shift+left_shift", KeyAction::kPress), "\033[57441;2u");
  EXPECT_EQ(encode("\033[>8u", "ctrl+enter", KeyAction::kPress), "\033[13;5u");
}

std::string Pressed(std::string_view modes, std::string_view chord) {
  return EncodeKey(After(modes), ParseKey(chord).value());
}

TEST(Input, KittysProtocolNeedsTheOption) {
  EXPECT_EQ(EncodeKey(Fed(4, 1, "\033[>1u").state(), ParseKey("ctrl+c").value()), "\x03");
  EXPECT_EQ(Pressed("\033[>1u", "ctrl+c"), "\033[99;5u");
}

// From Input() in xterm's input.c, and from kitty's key_encoding.c.
TEST(Input, MetaTheKeypadAndTheLock) {
  EXPECT_EQ(Pressed("\033[?1036h", "meta+x"), "\033x");
  EXPECT_EQ(Pressed("", "ctrl+kp_divide"), "/");
  EXPECT_EQ(Pressed("", "alt+kp_5"), "5");
  EXPECT_EQ(Pressed("\033[>4;2m", "shift+kp_enter"), "\r");
  EXPECT_EQ(Pressed("\033[>8u", "kp_enter"), "\033[57414u");
  EXPECT_EQ(Pressed("\033[>10u", "ctrl+kp_add"), "\033[57413;5u");
  EXPECT_EQ(Pressed("\033[2h", "a") + Pressed("\033[2h\033[>1u", "up"), "");
  EXPECT_EQ(Pressed("\033[2h\033[2l", "a"), "a");
}

TEST(Input, KeysHaveTheirCommonNamesToo) {
  for (const auto& [common, own] : {std::pair("esc", "escape"),
                                    {"Return", "enter"},
                                    {"pageup", "page_up"},
                                    {"PgDn", "page_down"},
                                    {"del", "delete"},
                                    {"ins", "insert"},
                                    {"pgup", "page_up"}}) {
    EXPECT_EQ(KeyNamed(common), KeyNamed(own).value()) << common;
  }
}

TEST(Input, AChangeOfThemeIsReportedAfterASnapshotToo) {
  const std::string snapshot = Snapshot(Fed(10, 5, "\033[?2031h"));
  EXPECT_EQ(RepliesTo(snapshot + "\033[?2031$p"), "\033[?2031;1$y");
  EXPECT_EQ(EncodeColorScheme(After(snapshot), /*dark=*/true), "\033[?997;1n");
  EXPECT_EQ(EncodeColorScheme(After(snapshot), /*dark=*/false), "\033[?997;2n");
  EXPECT_EQ(EncodeColorScheme(After(""), /*dark=*/true), "");
}

TEST(Input, PastedTextCannotEndItsBracket) {
  const State bracketed = After("\033[?2004h");
  EXPECT_EQ(EncodePaste(bracketed, "a\033[201~b\u009b201~\x9b\x03\x7f"),
            "\033[200~a[201~b201~\uFFFD\033[201~");
  EXPECT_EQ(EncodePaste(bracketed, "\xc2\x03\x9b"), "\033[200~\uFFFD\uFFFD\033[201~");
  EXPECT_EQ(EncodePaste(After(""), "a\r\nb\n\n\tc\r"), "a\rb\r\r\tc\r");
}

TEST(Input, TheMouseStaysWithinWhatCanBeSaid) {
  EXPECT_EQ(EncodeMouse(After("\033[?1000;1006h"), {.row = -1, .col = 999, .modifiers = kShift}),
            "\033[<4;120;1M");
  EXPECT_EQ(EncodeMouse(Fed(300, 1, "\033[?1000h").state(), {.col = 223}), "");
  EXPECT_EQ(EncodeMouse(After(""), {}), "");
  EXPECT_EQ(EncodeFocus(After(""), true), "");
}

}  // namespace
}  // namespace gridcheck::core
