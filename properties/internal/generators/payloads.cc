#include "properties/internal/generators/payloads.h"

#include <array>
#include <string_view>

#include "absl/strings/escaping.h"
#include "model/base/cat.h"
#include "model/extensions/modes.h"

namespace gridcheck {
namespace {

int DrawChannel(Rng& rng) {
  const int any = rng.Below(256);
  return rng.OneOf({any, any, any, 0, 1, 7, 8, 15, 16, 255});
}

std::string DrawColor(Rng& rng) {
  const int layer = rng.OneOf({38, 38, 48, 48, 58});
  const std::string_view gap = rng.OneIn(3) ? ":" : ";";
  if (rng.OneIn(2)) return Cat(layer, gap, 5, gap, DrawChannel(rng));
  std::string color = Cat(layer, gap, 2, gap == ":" && !rng.OneIn(3) ? ":" : "");
  for (int channel = 0; channel < 3; ++channel) color += Cat(gap, DrawChannel(rng));
  return color;
}

std::string DrawSgrPart(Rng& rng, bool malformed) {
  static constexpr auto kSet =
      std::to_array<std::string_view>({"1", "1", "2", "2", "3", "4", "5", "7", "8", "9", "53"});
  static constexpr auto kClear = std::to_array<std::string_view>(
      {"0", "", "22", "22", "23", "24", "25", "27", "28", "29", "39", "49", "55", "59"});
  static constexpr auto kRare =
      std::to_array<std::string_view>({"21", "6", "4:0", "4:1", "4:2", "4:3", "4:4", "4:5"});
  static constexpr auto kBad = std::to_array<std::string_view>({"38",
                                                                "48",
                                                                "58",
                                                                "38;5",
                                                                "48;2;1;2",
                                                                "38;5;256",
                                                                "48;2;1;300;2",
                                                                "38;7",
                                                                "38:5",
                                                                "38:2:1:2",
                                                                "58:2::1:2:3:4",
                                                                "1:2",
                                                                "4:6",
                                                                "4:",
                                                                "38;5;",
                                                                "48:2::::",
                                                                "10",
                                                                "26",
                                                                "99",
                                                                "108",
                                                                "001",
                                                                "65537"});
  const int roll = rng.Below(malformed ? 21 : 20);
  if (roll < 6) return std::string(rng.Pick(kSet));
  if (roll < 10) return std::string(rng.Pick(kClear));
  if (roll < 11) return std::string(rng.Pick(kRare));
  if (roll < 16) {
    const int first = rng.OneOf({30, 40, 40, 90, 100});
    return Cat(first + rng.Below(8));
  }
  return roll < 20 ? DrawColor(rng) : std::string(rng.Pick(kBad));
}

std::string DrawManyParameters(Rng& rng) {
  std::string sequence = "\x1b[";
  for (int count = rng.OneOf({15, 16, 17, 30, 31, 32, 33, 40}); count > 0; --count) {
    sequence += Cat(rng.Below(5), ";");
  }
  return sequence + rng.OneOf({"1m", "1m", "H", "7h"});
}

std::string DrawLongString(Rng& rng) {
  constexpr int kStringLimit = 4096;
  std::string sequence = rng.OneOf({"\x1b]2;", "\x1b]8;;", "\x1bP", "\x1b_"});
  sequence.append(kStringLimit + rng.Between(-5, 2), 'x');
  return sequence + rng.OneOf({"\x1b\\", "\a", ""});
}

// A few parts, so that each may come first, last and twice.
std::string DrawParts(Rng& rng, std::initializer_list<const char*> parts) {
  std::string text;
  for (int count = rng.Below(4); count > 0; --count) text += rng.Pick(parts);
  return text;
}

std::string DrawEventCommand(Rng& rng) {
  std::string text;
  switch (rng.Below(4)) {
    case 0:
      text = rng.OneOf({"7;file://", "7;file://", "7;kitty-shell-cwd://", "7;file:/", "7;x://"});
      text += rng.OneOf({"/", "h/", "host/", "h"});
      return text + DrawParts(rng, {"a", "/", "é", ";", "%20", "%fF", "%00", "%", "%4", "%g1"});
    case 1:
      for (int count = rng.Below(6); count > 0; --count) text += static_cast<char>(rng.Below(256));
      text = absl::Base64Escape(text);
      if (rng.OneIn(2)) text.resize(rng.Below(text.size() + 1));
      if (rng.OneIn(8)) text += rng.OneOf({"?", "=", "=A"});
      return rng.OneOf({"52;c;", "52;;", "52;pc;", "52;"}) + text;
    case 2:
      return "9;" + DrawParts(rng, {"a", ";", "0", "1", "2", "4", "12", "13"});
    default:
      text = rng.OneOf({"777;notify", "777;notify;", "777;notify;t;", "777;other;", "1;", "778;"});
      return text + DrawParts(rng, {"a", ";", "é"});
  }
}

}  // namespace

std::string DrawStringAtLimit(Rng& rng, int limit) {
  std::string sequence = rng.OneOf({"\x1b]52;c;", "\x1b]52;pc;", "\x1b]2;", "\x1b]8;;", "\x1b]9;",
                                    "\x1b]999;", "\x1bP$q", "\x1bP", "\x1b_"});
  sequence.resize(2 + limit + rng.Between(-1, 2), 'x');
  return sequence + (sequence[1] == ']' && rng.OneIn(2) ? "\a" : "\x1b\\");
}

std::string DrawRequestToResize(Rng& rng) {
  const auto side = [&] { return rng.OneIn(4) ? rng.OneOf({"", "0"}) : Cat(rng.Between(1, 9)); };
  if (rng.OneIn(2)) {
    const std::string rows = side();
    return Cat("\x1b[8;", rows, ";", side(), "t");
  }
  if (rng.OneIn(100)) return Cat("\x1b[", rng.OneOf({"8;1;4096t", "8;1024;1t", "255*|"}));
  return Cat("\x1b[",
             rng.OneOf({"8t",   "8;1;4097t", "8;1025;1t",    "24t",    "25t",    "21t",   "*|",
                        "1*|",  "3*|",       "256*|",        "$|",     "80$|",   "132$|", "1$|",
                        "81$|", "?40;3h",    "?40h\x1b[?3l", "?2048h", "?2048h", "?2048l"}));
}

std::string DrawInputMode(Rng& rng) {
  if (rng.OneIn(4)) return Cat("\x1b[>", rng.Below(32), "u");
  if (rng.OneIn(6)) return Cat("\x1b[>4;", rng.Below(4), "m");
  const int mode =
      rng.OneOf({1, 67, 9, 1000, 1001, 1002, 1003, 1005, 1006, 1015, 1016, 2031, 2048});
  return Cat("\x1b[?", mode, rng.OneOf({"h", "h", "h", "h", "l", "s", "r", "$p"}));
}

// Any final byte, so that nothing rests on a list of those that are known.
std::string DrawAnySequence(Rng& rng) {
  if (rng.OneIn(8)) {
    const char* intermediate = rng.OneOf({"", "", "", "#", " ", "%", "/"});
    const char final = static_cast<char>(rng.Between('0', '~'));
    return Cat("\x1b", intermediate, std::string(1, final), rng.OneIn(2) ? "\x1b\\" : "\x18");
  }
  std::string sequence = Cat("\x1b[", rng.OneOf({"", "", "", "?", "?", ">", "=", "<"}));
  for (int count = rng.OneOf({0, 1, 1, 1, 2, 3}); count > 0; --count)
    sequence += Cat(rng.Below(8), count > 1 ? ";" : "");
  if (rng.OneIn(4)) sequence += rng.Pick(std::string_view(" !\"$$'*/"));
  return sequence + (rng.OneIn(2) ? rng.Pick(std::string_view("cghlmnpqtuw"))
                                  : static_cast<char>(rng.Between('@', '~')));
}

std::string DrawSgr(Rng& rng, bool malformed) {
  std::string parameters = DrawSgrPart(rng, malformed);
  // Five parts of six values stay within the limit on parameters.
  for (int parts = 1; parts < 5 && rng.OneIn(3); ++parts) {
    parameters += ';';
    parameters += DrawSgrPart(rng, malformed);
  }
  return parameters;
}

std::string DrawLink(Rng& rng) {
  if (rng.OneIn(3)) return ";";
  const char* id = rng.OneOf({"", "", "id=a", "id=b", "k=v:id=a"});
  const char* page = rng.OneOf({"a", "b", "a;b", "é"});
  return rng.OneIn(4) ? Cat(id, ";x:", rng.Below(1000)) : Cat(id, ";x:", page);
}

std::string DrawTitle(Rng& rng) { return rng.OneOf({"", "a", "make; test", "中 é"}); }

int DrawPrivateMode(Rng& rng) {
  return rng.OneOf({1, 5, 9, 25, 25, 66, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 2004, 2026});
}

int DrawAnyPrivateMode(Rng& rng, int64_t other) {
  const auto rival_among = [&](std::initializer_list<int> modes) {
    return std::ranges::count(modes, other) > 0 && rng.OneIn(2) ? rng.OneOf(modes) : 0;
  };
  if (const int tracking = rival_among({9, 1000, 1001, 1002, 1003})) return tracking;
  if (const int encoding = rival_among({1005, 1006, 1015, 1016})) return encoding;
  if (rng.OneIn(2)) return DrawPrivateMode(rng);
  // Resetting mode 2 would make a real terminal a VT52.
  const int key = rng.Pick(AllModes()).key;
  return key > 0 && key != 2 ? key : rng.OneOf({8, 60, 1000, 1006, 9999});
}

std::string DrawSettingName(Rng& rng) {
  if (rng.OneIn(2)) return rng.OneOf({"m", "m", "r", "s", " q"});
  return rng.OneOf({"\"q", "\"p", "*x", "*|", "$|", "t", "$}", "$~", "", "z"});
}

std::string DrawUnknownSequence(Rng& rng) {
  static constexpr auto kSequences = std::to_array<std::string_view>({
      "\a",
      "\x1b[?9999h",
      "\x1b[9999l",
      "\x1b[>4;2m",
      "\x1b[=5z",
      "\x1b[1;2 z",
      "\x1b[>0c",
      "\x1b[c",
      "\x1b[5n",
      "\x1b[?7$p",
      "\x1b]999;a\a",
      "\x1b]7;é\x1b\\",
      "\x1bP$qm\x1b\\",
      "\x1bP1;2zab\x1b\\",
      "\x1b_ab\x1b\\",
      "\x1b^ab\x1b\\",
      "\x1bXab\x1b\\",
      "\x1b\\",
      "\x1b[?1m",
      "\x1b[>1u",
  });
  return std::string(rng.Pick(kSequences));
}

std::string DrawCommandForHost(Rng& rng) {
  const auto color = [&] {
    return rng.OneOf({"?", "?", "?", "#f80", "#12aB56", "#123456789", "#1234567890ab", "rgb:f/8/0",
                      "RGB:12/345/6789", "rgb:ffff/0100/00ff", "", "#", "rgb:", "rgb:1/2", "#12345",
                      "rgb:1/2/g", "rgb:1/2/00003"});
  };
  const auto index = [&] {
    return rng.OneOf({0, 0, 1, 15, 16, 231, 232, 255, 256, rng.Below(256)});
  };
  std::string text;
  const int roll = rng.Below(12);
  if (roll >= 6) {
    text = DrawEventCommand(rng);
  } else if (roll < 2) {
    text = "4";
    for (int count = rng.Between(1, 2); count > 0; --count) {
      text += Cat(";", index());
      text += Cat(";", color());
    }
  } else if (roll == 2) {
    text = Cat(rng.Between(10, 13));
    for (int count = rng.Between(1, 3); count > 0; --count) text += Cat(";", color());
  } else if (roll == 3) {
    text = Cat(rng.OneOf({104, 104, 104, 104, 109, 110, 111, 112, 113}));
    while (rng.OneIn(2)) text += Cat(";", index());
  } else {
    text = Cat("133;", rng.OneOf({"A", "A;k=v", "B", "C", "C;1", "D", "D;0", "D;130", "D;-1;k",
                                  "D;x", "E", "@", "AB"}));
  }
  return Cat("\x1b]", text, rng.OneOf({"\a", "\x1b\\"}));
}

std::string DrawQuery(Rng& rng) {
  const auto numbers = [&](int count) {
    std::string list;
    for (; count > 0; --count) list += Cat(";", rng.Below(7));
    return list;
  };
  switch (rng.Below(6)) {
    case 0:
      return Cat("\x1b[", rng.OneOf({"c",   ">c",   "5n",     "6n",  "?6n", "18t", "21t",
                                     "4$p", "20$p", "2$p",    "=c",  "=1c", "?u",  ">1c",
                                     "1c",  ">1q",  "?63;7n", "3$w", "?3m", ">4n", ">m"}));
    case 1: {
      const int tracked = DrawPrivateMode(rng);
      return Cat("\x1b[?", rng.OneOf({tracked, tracked, 6, 7, 47, 69, 1048, 1049, 9999}), "$p");
    }
    case 2:
      return Cat("\x1bP$q", rng.OneOf({"m", "r", "s", " q", "\"p", "echo this"}), "\x1b\\");
    case 3:
      return Cat("\x1b[1;1", numbers(rng.Below(5)), "*y");
    case 4:
      return Cat("\x1b[8", numbers(2), "t");
    default:
      return rng.OneOf(
          {"\x1bP+q544e\x1b\\", "\x1bZ", "\x1b[8;1;65535t", "\x1b]2;echo this\a\x1b[21t"});
  }
}

std::string DrawStrayBytes(Rng& rng) {
  // clang-format off
  static constexpr auto kInvalidUtf8 = std::to_array<std::string_view>({
      "\x80", "\xBF", "\xC0\xAF", "\xC2", "\xE4", "\xE4\xB8", "\xE0\x80\x80", "\xE0\x9F\xBF",
      "\xED\xA0\x80", "\xF0\x9F", "\xF0\x9F\x98", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF5",
      "\xFF", "\xC2\x85", "\xC2\x9B", "\xC2\x80", "\xC2\x9F", "\xC1\xBF", "\xC2\x7F", "\xC2\xC0",
      "\xE4\xC0\x80", "\xE4\xB8\xC0", "\xF0\x9F\x98\xC0", "\xF5\x80\x80\x80"});
  // clang-format on
  if (rng.OneIn(4)) return {rng.OneOf({'\0', '\a', '\x1f', '\x7f', '\x7f'})};
  return std::string(rng.Pick(kInvalidUtf8));
}

std::string DrawBrokenBytes(Rng& rng) {
  // clang-format off
  static constexpr auto kOpenings = std::to_array<std::string_view>({
      "\x1b", "\x1b[", "\x1b[", "\x1b[", "\x1b[?", "\x1b(", "\x1b#", "\x1b]", "\x1b]2;", "\x1b]8;;",
      "\x1bP", "\x1bP$q", "\x1b_"});
  static constexpr auto kMiddles = std::to_array<std::string_view>({
      "1", "2", "3", "0", "7", ";", ";", ":", "?", " ", "$", "\r", "\n", "\b", "\t", "\v", "\f",
      "\x7f", std::string_view("\0", 1), "é", "\xFF", "\xC2\x9C", "99999999999"});
  static constexpr auto kEndings = std::to_array<std::string_view>({
      "", "", "\x18", "\x1a", "\a", "\x1b\\", "\x1b", "m", "H", "C", "K", "h", "l", "b", "r", "0", "8"});
  // clang-format on
  const int roll = rng.Below(100);
  if (roll < 30) return DrawStrayBytes(rng);
  if (roll < 36) return DrawManyParameters(rng);
  if (roll < 37) return DrawLongString(rng);
  // One byte too many, or in the wrong place, in a sequence that would have an effect.
  static constexpr auto kNearMisses = std::to_array<std::string_view>(
      {"\x1b[7?l", "\x1b[?6?h", "\x1b[ !p", "\x1b[!1p", "\x1b(#8", "\x1b[38;51m", "\x1b[48;5:1m",
       "\x1b[38;2:1;2;3m", "\x1b[2;100$H", "\x1b[1;200 H", "\x1b[>1;2m"});
  if (roll >= 88) return std::string(rng.Pick(kNearMisses));
  if (roll < 44) return std::string(1, static_cast<char>(rng.Below(256)));
  std::string bytes(rng.Pick(kOpenings));
  for (int count = rng.Below(4); count > 0; --count) bytes += rng.Pick(kMiddles);
  return bytes += rng.Pick(kEndings);
}

}  // namespace gridcheck
