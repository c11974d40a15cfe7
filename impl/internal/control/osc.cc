// Operating system commands: the title, links, colours, events and the snapshot's private string.

#include <string>

#include "impl/internal/control/colors.h"
#include "impl/internal/control/dispatch.h"
#include "impl/internal/control/events.h"
#include "impl/internal/control/fields.h"
#include "impl/internal/control/placement.h"
#include "impl/internal/unicode/utf8.h"

namespace gridcheck::core::internal {
namespace {

// OSC 8 ; KEY=VALUE:KEY=VALUE ; URI
bool OpenLink(std::string_view text, Emulator& emulator) {
  if (text.find(';') == std::string_view::npos) return false;
  std::string_view parameters = TakeField(text, ';');
  std::string_view id;
  while (!parameters.empty()) {
    const std::string_view parameter = TakeField(parameters, ':');
    if (parameter.starts_with("id=")) id = parameter.substr(3);
  }
  emulator.SetLink(id, text);
  return true;
}

void PlaceCursor(std::string_view text, Emulator& emulator) {
  State& state = emulator.state();
  const int row = TakeNumber(text).value_or(0) - 1;
  const int col = TakeNumber(text).value_or(0) - 1;
  const bool pending_wrap = TakeNumber(text) == 1;
  if (row < 0 || row >= state.rows || col < 0 || col >= state.cols) return;
  state.cursor.row = row;
  state.cursor.col = col;
  state.cursor.pending_wrap = pending_wrap;
  state.mark_target.reset();
}

bool ObeySnapshot(std::string_view text, Emulator& emulator) {
  if (TakeField(text, ';') != kPlacementName) return false;
  std::string_view rest = text;
  const std::string_view name = TakeField(rest, ';');
  const int rows = std::max(ReadInteger(rest).value_or(0), 0);
  if (name == kExtraRows) {
    emulator.RestoreExtraHistoryRows(rows);
  } else if (name == kUnloggedRows) {
    if (emulator.watcher() == nullptr) emulator.set_logged_rows(emulator.history().size() - rows);
  } else if (name == kUnprotect) {
    emulator.state().protection = Protection::kNone;
  } else {
    PlaceCursor(text, emulator);
  }
  return true;
}

}  // namespace

// The text that follows a link which is too long must not get the link before it.
void DropLongOsc(std::string_view start, Emulator& emulator) {
  if (IsLinkOsc(start)) emulator.SetLink("", "");
}

bool DispatchOsc(std::string_view bytes, std::string_view terminator, Emulator& emulator) {
  const std::string clean = CleanUtf8(bytes);
  std::string_view text = clean;
  TakeField(text, ';');
  // What cleaning leaves out of the text spoils a number.
  std::string_view raw = bytes;
  const int command = TakeNumber(raw).value_or(-1);
  if (command == kClipboardOsc) return AnnounceClipboard(text, emulator);
  if (std::max(bytes.size(), clean.size()) > kMaxStringBytes) {
    DropLongOsc(bytes, emulator);
    return false;
  }
  if (DispatchColorOsc(command, text, terminator, emulator)) return true;
  if (clean.find(';') == std::string::npos) return false;
  // clang-format off
  switch (command) {
    case 0:
    case 2:             emulator.SetTitle(std::string(text)); return true;
    case 7:             return AnnounceDirectory(text, emulator);
    case 8:             return OpenLink(text, emulator);
    case 9:             return AnnounceMessage(text, emulator);
    case 133:           return AnnounceShellMark(text, emulator);
    case 777:           return AnnounceNotification(text, emulator);
    case kPlacementOsc: return ObeySnapshot(text, emulator);
    default:            return false;
  }
  // clang-format on
}

}  // namespace gridcheck::core::internal
