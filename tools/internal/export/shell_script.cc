// The exported test that runs inside any terminal, and asks that terminal what it did.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/probes/tiny_case.h"
#include "properties/internal/subjects/live/habits.h"
#include "reports/internal/shell_text.h"
#include "tools/internal/export/formats.h"

namespace gridcheck {
namespace {

constexpr absl::string_view kShellLayout = R"sh(#!/bin/sh
$NOTES#
# Run it in the terminal under test, which it resets. It exits with 0 if the terminal is right, with
# 1 if it is wrong, and with 77 if it cannot tell. With --look, it holds the screen until a key.

# Fill this in to have the text checked: print the screen, a line for each row.
# In tmux, for example, that is: tmux capture-pane -p
screen_text() {
  return 1
}

exec 3<>/dev/tty || exit 77
tty_before=$(stty -g <&3)
size_before=$(stty size <&3)
status=0 report=

# shellcheck disable=SC2059
send() { printf "$1" >&3; }
resize() {
  [ "$(stty size <&3)" = "$2 $1" ] && return
  send "\033[8;$2;$1t"
  sleep 0.5
  [ "$(stty size <&3)" = "$2 $1" ]
}
say() {
  report="$report$2
"
  [ "$status" = 1 ] || status=$1
}
check() { [ "$2" = "$3" ] || say 1 "FAIL: $1 is [$2], expected [$3]"; }
finish() {
  send '\030\033c'
  resize "${size_before#* }" "${size_before% *}"
  stty "$tty_before" <&3
  printf '%s' "${report:-ok
}"
  exit "$status"
}
need_size() { resize "$1" "$2" || { say 77 "Make the window $1 columns by $2 rows."; finish; }; }
# What the terminal has answered, with E for ESC, once it is quiet for $1 tenths of a second.
answers() { stty min 0 time "$1" <&3 && dd bs=4096 count=1 <&3 2>/dev/null | tr '\033' E; }
cursor() {
  send '\033[6n'
  answer=
  while part=$(answers 30) && [ -n "$part" ]; do
    answer=$answer$part
    case $answer in *R) break ;; esac
  done
  answer=${answer##*E\[}
  printf '%s' "${answer%R}"
}
# Checks the answer to the query $2, if the terminal knows that query.
ask() {
  send "$2"
  answer=$(answers 10 | sed 's/[$]rr/$r1;$ROWSr/')
  case $answer in
    '' | *';0$y' | EP0*) say 77 "Not checked: $1" ;;
    *) check "$1, but the answer" "$answer" "$3" ;;
  esac
}

trap 'status=77; finish' INT TERM HUP
stty raw -echo <&3
need_size $COLS $ROWS
send '\033c\033[3J'
$STEPS
replies=
while part=$(answers 3) && [ -n "$part" ]; do replies=$replies$part; done
if [ "${1:-}" = --look ]; then stty min 1 time 0 <&3 && dd bs=1 count=1 <&3 >/dev/null 2>&1; fi

$CHECKSfinish
)sh";

std::string InSingleQuotes(std::string_view bytes) { return Cat("'", PrintfFormat(bytes), "'"); }

std::string Printed(std::string_view bytes) {
  return Cat("\"$(printf ", InSingleQuotes(bytes), ")\"");
}

std::string Unchecked(const std::string& what) {
  return Cat("say 77 ", Printed("Not checked: " + what), "\n");
}

std::string ShellSteps(const Case& test_case) {
  // A pause keeps two writes apart.
  constexpr size_t kMostSlowWrites = 50;
  std::string lines;
  for (const Op& step : test_case.steps) {
    if (step.kind == OpKind::kBytes) {
      lines += Cat("send ", InSingleQuotes(step.text),
                   test_case.steps.size() > kMostSlowWrites ? "\n" : "; sleep 0.05\n");
    } else if (step.kind == OpKind::kResize) {
      lines += Cat("need_size ", step.args[0], " ", step.args[1], "\n");
    } else {
      lines += Cat("say 77 '", step.kind == OpKind::kSnapshot ? "Restoring a snapshot" : "This",
                   " is more than a script can ask for.'; finish\n");
    }
  }
  return lines;
}

// Checks the report that the model gives after `steps`, which go on growing.
std::string CursorCheck(std::string_view what, Case& steps, const Policy& policy) {
  steps.steps.push_back(Op::Of(OpKind::kCpr));
  const Position at = EndState(steps, policy).cursor_report.value_or(Position());
  return Cat("check '", what, "' \"$(cursor)\" '", at.row + 1, ";", at.col + 1, "'\n");
}

std::string DetailCheck(const ExportedTest& test, const Difference& detail) {
  const std::string claim = Cat(detail.Path(), " should be ", detail.expected);
  std::string query = detail.field && detail.area != Area::kSaved ? QueryAbout(*detail.field) : "";
  if (detail.part == "left" || detail.part == "right") query = kSideMarginsQuery;
  if (query.empty()) return Unchecked(claim);
  Case asked = test.test_case;
  asked.steps.push_back(Op::WithText(OpKind::kBytes, query));
  Policy policy = test.policy;
  policy.lacking = policy.lacking.Without(KindsThat(kQuery));
  const std::vector<Answer> replies = EndState(asked, policy).replies;
  if (replies.empty()) return Unchecked(claim);
  return Cat("ask ", Printed(claim), " ", InSingleQuotes(query), " ",
             Printed(absl::StrReplaceAll(replies.back().bytes, {{"\x1b", "E"}})), "\n");
}

std::string ShellChecks(const ExportedTest& test) {
  std::string lines;
  if (test.screen) {
    std::vector<std::string> rows = *test.screen;
    while (!rows.empty() && rows.back().empty()) rows.pop_back();
    const std::string text = absl::StrJoin(rows, "\n");
    const std::string unchecked = Unchecked(Cat("the screen should be [", text, "]"));
    lines += Cat(
        "if text=$(screen_text); then\n",
        R"sh(  check 'the screen' "$(printf '%s\n' "$text" | sed 's/ *$//')" )sh", Printed(text),
        "\n", test.screen_at_fault && !test.cursor_at_fault ? "else\n  " + unchecked : "", "fi\n");
  }
  if (test.last_reply == "") {
    lines += "check 'the answer' \"$replies\" ''\n";
  } else if (test.last_reply) {
    const std::string reply = absl::StrReplaceAll(*test.last_reply, {{"\x1b", "E"}});
    lines += Cat("reply=", Printed(reply),
                 "\ncase $replies in *\"$reply\") ;; *) check 'the answer' \"$replies\" \"$reply\" "
                 ";; esac\n");
  }
  Case probed = test.test_case;
  Policy policy = test.policy;
  policy.lacking.Set(OpKind::kCpr, false);
  if (test.cursor) lines += CursorCheck("the cursor report", probed, policy);
  bool probes_wrap = false;
  for (const Difference& detail : test.details) {
    if (detail.Path() == "cursor.pending_wrap") {
      probes_wrap = true;
    } else {
      lines += DetailCheck(test, detail);
    }
  }
  if (probes_wrap) {
    // Some terminals forget the wrap when DECAWM is set, even if it was set already.
    const bool wraps = EndState(probed, policy).modes.autowrap;
    probed.steps.insert(probed.steps.end(), {Op::Of(OpKind::kDecawm, 1), Op::Print("x")});
    lines += Cat("send '", wraps ? "" : "\\033[?7h", "x'\n",
                 CursorCheck("the cursor report after one more letter", probed, policy));
  }
  if (test.history)
    lines += Unchecked(Cat("the scrollback should be [", absl::StrJoin(*test.history, "\n"), "]"));
  return lines;
}

}  // namespace

std::string AsShellScript(const ExportedTest& test) {
  const Size size = test.test_case.config.size;
  return absl::StrReplaceAll(kShellLayout, {{"$NOTES", NotesAsComment(test, "#")},
                                            {"$COLS", Cat(size.cols)},
                                            {"$ROWS", Cat(size.rows)},
                                            {"$STEPS", ShellSteps(test.test_case)},
                                            {"$CHECKS", ShellChecks(test)}});
}

}  // namespace gridcheck
