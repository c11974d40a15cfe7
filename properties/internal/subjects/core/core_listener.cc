#include "properties/internal/subjects/core/core_listener.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/extensions/modes.h"
#include "model/ops/sequence.h"
#include "model/state/diff.h"

namespace gridcheck {
namespace {

// A control sequence, taken apart.
struct CsiParts {
  explicit CsiParts(std::string_view bytes) {
    if (!bytes.starts_with("\x1b[")) return;
    const size_t first = bytes[2] >= '<' && bytes[2] <= '?' ? 3 : 2;
    const size_t end = bytes.find_first_not_of("0123456789:;", first);
    const std::string parameters(bytes.substr(first, end - first));
    for (const absl::string_view digits : absl::StrSplit(parameters, absl::ByAnyChar(":;"))) {
      int& value = values.emplace_back();
      for (const char digit : digits)
        value = std::min<int>(value * 10 + digit - '0', kMaxParameter);
      saturates |= value == kMaxParameter;
    }
    const std::string_view suffix = bytes.substr(end);
    well_formed = values.size() <= kMaxParameters &&
                  (suffix.size() == 1 || (suffix.size() == 2 && suffix[0] < '0'));
    if (well_formed && !absl::StrContains(parameters, ':'))
      name = Cat(bytes.substr(2, first - 2), suffix);
  }

  int operator[](size_t index) const { return index < values.size() ? values[index] : 0; }

  bool well_formed = false;
  bool saturates = false;  // So the core may spell it otherwise.
  std::string name;        // Such as "?$p".
  std::vector<int> values;
};

constexpr int kThemeReports = 2031;
constexpr int kSizeReports = 2048;

bool IsModeBeyondModel(int key) { return key == kThemeReports || key == kSizeReports; }

bool CanChangeMode(int key, int level) {
  return IsModeBeyondModel(key) || std::ranges::any_of(AllModes(), [&](const ModeSpec& mode) {
           return mode.key == key && mode.level <= level && mode.home != ModeSpec::kFixed;
         });
}

// Nothing if a colour hides where the codes are.
std::optional<bool> HasUnknownSgrCode(const std::string& parameters) {
  constexpr std::pair<int, int> kKnown[] = {{0, 9},   {21, 25}, {27, 49}, {53, 53},
                                            {55, 55}, {58, 59}, {90, 97}, {100, 107}};
  for (const absl::string_view part : absl::StrSplit(parameters, ';')) {
    const CsiParts numbers(Cat("\x1b[", part, "m"));
    const int code = numbers[0];
    const bool is_color = code == 38 || code == 48 || code == 58;
    if (is_color && numbers.values.size() == 1) return std::nullopt;
    if (numbers.values.size() > 1 && !is_color && (code != 4 || numbers[1] > 5)) return true;
    if (std::ranges::none_of(kKnown,
                             [&](auto in) { return code >= in.first && code <= in.second; }))
      return true;
  }
  return false;
}

// Whether the op's selector is one that its rule ignores.
bool SelectsNothing(const Op& op) {
  using enum OpKind;
  const Arg selector = op.args[0];
  // clang-format off
  switch (op.kind) {
    case kEl: case kDecsel: case kEd: case kDecsed: case kDecscusr: case kOtherKeys:
                    return selector > SpecOf(op.kind).max_selector;
    case kTbc:      return selector > 0 && selector != 3;
    case kSd:       return selector == 0;
    case kKittySet: return op.args[1] > 3;
    case kDecscl:   return selector < 61 || selector > 65;
    default:        return false;
  }
  // clang-format on
}

bool ClearsMainScreen(const Op& op, const State& state) {
  if (op.kind == OpKind::kRis) return true;
  if (state.modes.alternate_screen) return false;
  if (op.kind != OpKind::kEd && op.kind != OpKind::kDecsed) return false;
  const Position at = state.cursor.at;
  if (op.args[0] <= 0) return at.row == 0 && at.col == 0 && !state.cursor.pending_wrap;
  return op.args[0] == 2 ||
         (op.args[0] == 1 && at.row == state.size.rows - 1 && at.col == state.size.cols - 1);
}

// For one that is reset at first.
bool HasMode(const State& state, int key) {
  return std::ranges::binary_search(state.settings.other_modes, key);
}

// Whether the op is DECCOLM or restores it, and is allowed to; and then whether it is for 132.
std::optional<bool> WidensColumns(const Op& op, const State& state) {
  if (!HasMode(state, 40)) return std::nullopt;
  if (op.kind == OpKind::kDeccolm) return op.args[0] == 1;
  if (op.kind == OpKind::kXtrestore && op.args[0] == 3)
    return state.settings.saved_modes.contains(3);
  return std::nullopt;
}

bool ColumnModeClearsMainScreen(const Op& op, const State& state) {
  return WidensColumns(op, state) && !HasMode(state, 95) && !state.modes.alternate_screen;
}

Announcements::Colors ColorsOfTheme(const core::Theme& theme) {
  Announcements::Colors colors = {};
  std::ranges::copy(theme.named, colors.begin());
  std::ranges::copy(std::array{theme.foreground, theme.background, theme.cursor}, colors.end() - 3);
  return colors;
}

std::vector<Difference> Misheard(const char* part, std::string_view expected,
                                 std::string_view actual) {
  const auto words = [](std::string_view text) {
    constexpr size_t kMostShown = 100;
    if (text.size() <= kMostShown) return Quote(text);
    return Cat(Quote(text.substr(0, kMostShown)), " of ", text.size(), " bytes");
  };
  return {{.part = part, .expected = words(expected), .actual = words(actual)}};
}

}  // namespace

CoreListener::CoreListener(core::Terminal fresh, const Config& config)
    : terminal_(std::move(fresh)), announcements_(ColorsOfTheme(terminal_.options().theme)) {
  model_.Reset(config, {.erase_keeps_pending_wrap = true,
                        .pending_wrap_spares_last_cell = true,
                        .resize_keeps_history = true,
                        .erase_ends_line_above = true});
  const auto hear = [this](const auto&... words) { heard_.events.push_back(Cat(words...)); };
  using Text = std::string_view;
  terminal_.SetCallbacks({
      .reply =
          [=, this](Text reply) {
            if (reply.starts_with("\x1b]") ||
                (reply.starts_with("\x1b[48;") && reply.ends_with('t')))
              return hear(reply);
            heard_.reply = reply;
          },
      .before_clear = [=] { hear("clear"); },
      .resized = [=](int cols, int rows) { hear("resized ", cols, "x", rows); },
      .bell = [=] { hear("bell"); },
      .title = [=](Text title) { hear("title ", title); },
      .directory = [=](Text host, Text path) { hear("directory ", host, "|", path); },
      .mark =
          [=, this](const core::ShellMark& mark) {
            marks_.OnMark(mark.place);
            hear("mark ", std::string(1, "ABCD"[static_cast<int>(mark.kind)]),
                 mark.exit_status ? Cat(" ", *mark.exit_status) : "");
          },
      .clipboard = [=](Text targets, Text bytes) { hear("clipboard ", targets, "|", bytes); },
      .notification = [=](Text title, Text body) { hear("notification ", title, "|", body); },
      .unknown = [this](Text sequence) { heard_.unknown += sequence; },
  });
}

std::vector<Difference> CoreListener::Feed(std::string_view bytes) {
  std::vector<Op> ops;
  for (size_t start = 0, end = 1; end <= bytes.size(); ++end) {
    ops.clear();
    decoder_.Feed(bytes.substr(end - 1, 1), ops);
    if (ops.empty() && end < bytes.size()) continue;
    std::vector<Difference> broken = Take(bytes.substr(start, end - start), ops);
    if (!broken.empty()) return broken;
    start = end;
  }
  return CompareStates();
}

std::vector<Difference> CoreListener::Resize(Size size) {
  News expected;
  const std::vector<Op> resize = {Op::Of(OpKind::kResize, size.cols, size.rows)};
  marks_.Before(resize, model_.state());
  Follow(Op::Of(OpKind::kCut), size, expected);
  terminal_.Resize(size.cols, size.rows).IgnoreError();
  std::vector<Difference> broken = Compare(expected);
  if (broken.empty()) broken = marks_.After(resize, model_.state());
  return broken.empty() ? CompareStates() : broken;
}

std::vector<Difference> CoreListener::Take(std::string_view bytes, const std::vector<Op>& ops) {
  sequence_ += bytes;
  marks_.Before(ops, model_.state());
  News expected;
  std::vector<Op> unknown;
  bool exact = true;
  for (const Op& op : ops) {
    const std::optional<bool> is_unknown = Expect(op, expected);
    if (is_unknown.value_or(false)) unknown.push_back(op);
    exact &= is_unknown.has_value();
  }
  terminal_.Feed(bytes);
  // A query that gets no answer is unknown. Whether it should get one is for `grid` to say.
  if (!ops.empty() && SpecOf(ops[0].kind).Is(kQuery)) unknown.assign(heard_.reply ? 0 : 1, ops[0]);
  // The host hears a sequence in the core's spelling.
  std::vector<Op> told;
  if (!heard_.unknown.empty()) Decoder().Feed(heard_.unknown, told);
  for (const Op& op : unknown) AppendBytes(op, expected.unknown);
  if (!exact || (told == unknown && !told.empty())) expected.unknown = heard_.unknown;
  if (!decoder_.InsideSequence()) sequence_.clear();
  std::vector<Difference> broken = Compare(expected);
  if (broken.empty()) broken = marks_.After(ops, model_.state());
  constexpr OpSet kColoring = {OpKind::kUnknown, OpKind::kRis, OpKind::kDecstr, OpKind::kDecscl};
  return broken.empty() && !ops.empty() && kColoring.Has(ops[0].kind) ? CompareColors() : broken;
}

void CoreListener::ExpectEvents(const Op& op, News& news) {
  using enum OpKind;
  const State& state = model_.state();
  const core::Options& options = terminal_.options();
  const bool pops = op.kind == kPopTitle && (op.args[0] <= 0 || op.args[0] == 2);
  if (pops && !state.settings.title_stack.empty())
    news.events.push_back("title " + state.settings.title_stack.back());
  if (op.kind == kTitle) news.events.push_back("title " + op.text);
  if (op.kind == kLink && !op.text.ends_with(';') && links_.insert(op.text).second)
    link_bytes_ += op.text.size();
  if (op.kind == kDa1)
    news.reply = Cat("\x1b[?64;", options.allow_resize ? "1;" : "", "6;21;22;28c");
  if (op.kind == kDa2) news.reply = "\x1b[>41;379;0c";
  if (op.kind == kDecrqcra && !options.allow_checksums) news.reply = "";
  if (op.kind == kRis) modes_.clear();
  if (ClearsMainScreen(op, state) || ColumnModeClearsMainScreen(op, state))
    news.events.emplace_back("clear");
}

std::optional<bool> CoreListener::ExpectOfMode(const Op& op, News& news) {
  const CsiParts csi(WireBytes(op));
  if (csi[0] == 0) return std::nullopt;  // It may be an empty list.
  const int key = csi.name[0] == '?' ? csi[0] : -csi[0];
  if (IsModeBeyondModel(key) && csi.name == "?s") {
    saved_modes_[key] = modes_[key];
  } else if (IsModeBeyondModel(key)) {
    modes_[key] = csi.name == "?r" ? saved_modes_[key] : csi.name == "?h";
    if (key == kSizeReports) ReportSize(model_.state().size, news);
  }
  return !CanChangeMode(key, model_.state().settings.level);
}

std::optional<bool> CoreListener::Expect(const Op& op, News& news) {
  using enum OpKind;
  if (op.kind == kPrint) {
    model_.Apply(op);
    return false;
  }
  const State& state = model_.state();
  const core::Options& options = terminal_.options();
  const bool of_kitty = op.kind == kKittyPush || op.kind == kKittyPop || op.kind == kKittySet;
  if (of_kitty && !options.kitty_keyboard) {
    model_.Apply(Op::WithText(kUnknown, "\a"));  // It only closes the open cluster.
    return true;
  }

  ExpectEvents(op, news);
  const std::optional<Size> size = options.allow_resize ? SizeAskedBy(op) : std::nullopt;
  Follow(op, size, news);
  if (size) news.events.push_back(Cat("resized ", size->cols, "x", size->rows));
  if (announcements_.Apply(op, news.events) || size) return false;

  const CsiParts csi(WireBytes(op));
  if (csi.name == "?$p" && IsModeBeyondModel(csi[0]))
    news.reply = Cat("\x1b[?", csi[0], modes_[csi[0]] ? ";1$y" : ";2$y");
  if (csi.name == "?h" || csi.name == "?l" || csi.name == "?s" || csi.name == "?r" ||
      csi.name == "h" || csi.name == "l") {
    return ExpectOfMode(op, news);
  }
  if (op.kind == kUnknown || sequence_.size() > kMaxStringLength)
    return ExpectOfOtherSequence(op, news);
  if (csi.saturates) return std::nullopt;
  if (op.kind == kSgr) return HasUnknownSgrCode(op.text);
  return LevelOf(op.kind) > state.settings.level || SelectsNothing(op);
}

std::optional<bool> CoreListener::ExpectOfOtherSequence(const Op& op, News& news) {
  if (op.text == "\a") news.events.emplace_back("bell");
  // The model drops a long string, but the host may want it.
  if (const size_t end = sequence_.ends_with("\x1b\\") ? 2 : 1;
      sequence_.size() > 2 + kMaxStringLength + end) {
    const std::string_view body = std::string_view(sequence_).substr(2, sequence_.size() - 2 - end);
    const bool whole = sequence_.ends_with('\a') || end == 2;
    if (!whole || !absl::StrContains("]PX^_", sequence_[1]) || sequence_[0] != '\x1b' ||
        !IsPlainText(body))
      return std::nullopt;
    const bool copies = sequence_.starts_with("\x1b]52;");
    if (body.size() <= core::kMaxEventBytes &&
        !(copies && announcements_.Apply(Op::WithText(OpKind::kUnknown, sequence_), news.events)))
      news.unknown = sequence_;
    return false;
  }
  const std::string& bytes = op.text;
  if (op.kind != OpKind::kUnknown) return std::nullopt;
  if (bytes[0] != '\x1b' || bytes.ends_with('\x18') || bytes == "\x1b\\") return false;
  const CsiParts csi(bytes);
  if (bytes.starts_with("\x1bP+q")) news.reply = "\x1bP0+r\x1b\\";
  if (csi.name == "=c" && csi[0] == 0) news.reply = "\x1bP!|00000000\x1b\\";
  if (csi.name == "?u" && terminal_.options().kitty_keyboard)
    news.reply = Cat("\x1b[?", model_.state().settings.keyboard_flags, "u");
  if (news.reply) return false;
  if (absl::StrContains("]PX^_", bytes[1])) return true;
  if (bytes[1] != '[') return bytes.size() <= 3;
  if (csi.saturates) return std::nullopt;
  return csi.well_formed;
}

std::optional<Size> CoreListener::SizeAskedBy(const Op& op) const {
  const State& state = model_.state();
  if (const std::optional<bool> wide = WidensColumns(op, state))
    return Size{*wide ? 132 : 80, state.size.rows};
  if (op.kind == OpKind::kRis && HasMode(state, 40) && HasMode(state, 3))
    return Size{80, state.size.rows};
  if (op.kind != OpKind::kUnknown || op.text.ends_with('\x18')) return std::nullopt;
  const CsiParts csi(op.text);
  const int level = state.settings.level;
  Size size = {state.size.cols, csi[0]};
  if (csi.name == "t" && csi[0] == 8) {
    size = {csi[2] > 0 ? csi[2] : state.size.cols, csi[1] > 0 ? csi[1] : state.size.rows};
  } else if (csi.name == "$|" && level >= 3 && (csi[0] == 0 || csi[0] == 80 || csi[0] == 132)) {
    size = {csi[0] == 132 ? 132 : 80, state.size.rows};                            // DECSCPP
  } else if (!(csi.name == "t" && csi[0] >= 24) &&                                 // DECSLPP
             !(csi.name == "*|" && level >= 4 && csi[0] >= 1 && csi[0] <= 255)) {  // DECSNLS
    return std::nullopt;
  }
  return size.cols <= kMaxCols && size.rows <= kMaxRows ? std::optional(size) : std::nullopt;
}

void CoreListener::ReportSize(Size size, News& news) {
  if (modes_[kSizeReports])
    news.events.push_back(Cat("\x1b[48;", size.rows, ";", size.cols, ";0;0t"));
}

// The model's stream cannot resize, so the resize comes after the op.
void CoreListener::Follow(const Op& op, std::optional<Size> size, News& news) {
  if (!size) return model_.Apply(op);
  if (*size != model_.state().size) ReportSize(*size, news);
  const bool column_mode = WidensColumns(op, model_.state()).has_value();
  const auto set_pen = [&](const Style& pen) {
    Cursor cursor = model_.state().cursor;
    cursor.pen = pen;
    model_.AdoptCursor(cursor);
  };
  // DECCOLM's blanks get their background at the new size.
  const Style pen = model_.state().cursor.pen;
  const bool ends_line = ColumnModeClearsMainScreen(op, model_.state());
  if (column_mode) set_pen({});
  model_.Apply(op);
  if (ends_line) model_.EndHistorysLine();
  model_.Apply(Op::Of(OpKind::kResize, size->cols, size->rows));
  if (column_mode) {
    set_pen(pen);
    model_.Apply(op);
  }
  if (!op.text.ends_with("$|")) return;
  // DECSCPP sets mode 3 with none of its effects.
  Settings settings = model_.state().settings;
  std::vector<int>& modes = settings.other_modes;
  std::erase(modes, 3);
  if (size->cols == 132) modes.insert(std::ranges::upper_bound(modes, 3), 3);
  model_.AdoptSettings(settings);
}

std::vector<Difference> CoreListener::Compare(const News& expected) {
  const News heard = std::exchange(heard_, {});
  if (expected.events != heard.events)
    return Misheard("heard", absl::StrJoin(expected.events, ", "),
                    absl::StrJoin(heard.events, ", "));
  if (expected.unknown != heard.unknown)
    return Misheard("unknown", expected.unknown, heard.unknown);
  if (expected.reply && *expected.reply != heard.reply.value_or(""))
    return Misheard("reply", *expected.reply, heard.reply.value_or(""));
  return {};
}

std::vector<Difference> CoreListener::CompareColors() const {
  for (int number = 0; number < Announcements::kColors; ++number) {
    const uint32_t color = announcements_.colors()[number];
    if (terminal_.color(number) != color)
      return Misheard("color", Cat(color, " for number ", number), Cat(terminal_.color(number)));
  }
  return {};
}

std::vector<Difference> CoreListener::CompareStates() {
  Scope scope = Scope::All().Without({Field::kReplies, Field::kCursorReport});
  if (reader_.Equals(terminal_, model_.state(), scope) && links_.size() <= core::kMaxLinks &&
      link_bytes_ <= core::kMaxLinkBytes)
    return {};
  reader_.Read(terminal_, seen_);
  std::erase_if(seen_.settings.saved_modes,
                [](auto mode) { return IsModeBeyondModel(mode.first); });
  const State& model = model_.state();
  const auto past = [&](size_t quarters) {
    return links_.size() * 4 > core::kMaxLinks * quarters ||
           link_bytes_ * 4 > core::kMaxLinkBytes * quarters;
  };
  if (past(3)) scope = scope.Without({Field::kLinks});
  if (!Same(model, seen_, scope)) return Diff(model, seen_, scope);
  if (!past(3)) return {};

  // Near the limits the history loses links, and the screen only if it is full of them.
  std::set<std::string_view> kept;
  size_t kept_bytes = 0;
  bool lost = false;
  for (int row = 0; row < model.size.rows; ++row) {
    for (int col = 0; col < model.size.cols; ++col) {
      const std::string& link = seen_.screen[row].cells[col].style.link;
      const std::string& sent = model.screen[row].cells[col].style.link;
      if (link != sent && !link.empty()) return Misheard("link", sent, link);
      lost |= link != sent;
      if (!link.empty() && kept.insert(link).second) kept_bytes += link.size();
    }
  }
  const bool full =
      kept.size() == core::kMaxLinks || kept_bytes + kMaxStringLength > core::kMaxLinkBytes;
  if (kept_bytes <= core::kMaxLinkBytes && (!lost || full)) return {};
  return Misheard("links", "all of the screen's, up to the limits",
                  Cat(kept.size(), " of ", kept_bytes, " bytes"));
}

}  // namespace gridcheck
