#include "reports/internal/reproduce.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "reports/internal/phrases.h"
#include "reports/internal/shell_text.h"

namespace gridcheck {
namespace {

// In ASCII, which no clipboard or locale alters, and without what only says where it came from.
std::string SeedToPaste(Seed seed) {
  seed.comments.clear();
  seed.subject = seed.against = seed.finding = "";
  seed.base_seed = seed.case_index = std::nullopt;
  std::string text;
  for (const char32_t point : ToCodePoints(FormatSeed(seed))) {
    if (point < 0x80) {
      text += static_cast<char>(point);
    } else {
      absl::StrAppendFormat(&text, "\\u{%x}", static_cast<uint32_t>(point));
    }
  }
  return text;
}

std::span<const Op> StepsToFailure(const Finding& finding) {
  const std::span<const Op> steps = finding.seed.test_case.steps;
  if (finding.witness.differences.empty()) return steps;
  return steps.first(std::min(steps.size(), static_cast<size_t>(finding.witness.step + 1)));
}

bool IsAboutAnAnswer(const Finding& finding) {
  return std::ranges::any_of(finding.witness.differences, [](const Difference& difference) {
    return difference.field == Field::kReplies || difference.field == Field::kCursorReport;
  });
}

// Undoes what would keep Enter and Ctrl-C from reaching the line. It changes no cell.
std::string KeyboardRelease(OpSet sent) {
  return Cat(sent.Has(OpKind::kKam) ? "\033[2l" : "",
             sent.Has(OpKind::kOtherKeys) ? "\033[>4m" : "",
             sent.Has(OpKind::kKittyPush) || sent.Has(OpKind::kKittySet) ? "\033[=0u" : "");
}

std::string TerminalLine(const Finding& finding) {
  // A pause keeps two writes apart and lets a window take its new size.
  constexpr size_t kMostSlowWrites = 50;
  const Size size = finding.seed.test_case.config.size;
  std::vector<std::string> writes = {ResizeRequest(size.cols, size.rows), "\033c\033[3J"};
  for (const Op& step : AsWrites(finding).steps) {
    if (step.kind == OpKind::kResize) writes.push_back(ResizeRequest(step.args[0], step.args[1]));
    if (step.kind == OpKind::kBytes) writes.push_back(step.text);
  }
  const std::string release = KeyboardRelease(KindsOf(StepsToFailure(finding)));
  if (!release.empty()) writes.push_back(release);
  for (std::string& write : writes) write = Cat("'", PrintfFormat(write), "'");
  // Without -opost the tty turns LF into CR LF, and without -echo it prints the terminal's answers.
  // Those come before the Enter that `read` waits for.
  return Cat(R"((set -- $(stty size) $(stty -g); back="printf '\033c\033[8;$1;$2t'; stty $3"; )",
             R"(trap "$back; exit" INT QUIT; stty -opost -echo; for w in )",
             absl::StrJoin(writes, " "), "; do printf \"$w\"; sleep ",
             writes.size() > kMostSlowWrites ? "0.02" : "0.2", R"(; done; read -r w; eval "$back")",
             IsAboutAnAnswer(finding) ? R"(; sleep 0.2; printf 'Answer: %s\n' "$w" | cat -v)" : "",
             ")");
}

std::string SizeInWords(Arg cols, Arg rows) {
  return Cat(CountOf(cols, "column"), " by ", CountOf(rows, "row"));
}

std::vector<std::string> NeedsOf(const Finding& finding) {
  const Seed& seed = finding.seed;
  const Config& config = seed.test_case.config;
  const OpSet kinds = KindsOf(StepsToFailure(finding));
  std::vector<std::string> needs;
  const auto need = [&](bool applies, const auto&... words) {
    if (applies) needs.push_back(Cat(words...));
  };
  need(true, "A size of ", SizeInWords(config.size.cols, config.size.rows),
       ". The line asks for it with CSI 8 t; if your terminal ignores that, as many do, set the "
       "size first.");
  need(IsAboutAnAnswer(finding),
       "A look at the terminal's answer, which the line prints after Enter, with ^[ for ESC.");
  need(!seed.earlier.empty(), "The seed's ", CountOf(seed.earlier.size(), "earlier case"),
       ", each in a new terminal of the same process. The line sends only the last case.");
  need(kinds.Has(OpKind::kResize),
       "A terminal that obeys CSI 8 t, since the steps resize it on the way.");
  need(config.history_limit != kDefaultHistory, "A scrollback limit of exactly ",
       CountOf(config.history_limit, "row"), ", which no sequence can set.");
  need(config.cluster_limit != kMaxClusterLength, "A limit of ",
       CountOf(config.cluster_limit, "code point"), " in a cell, which no sequence can set.");
  need(kinds.Has(OpKind::kSnapshot) || finding.oracle == Oracle::kNeverRestored,
       "A restore from a snapshot ",
       kinds.Has(OpKind::kSnapshot) ? "at each snapshot step" : "after the last step",
       ", which no sequence can ask for. The line shows the terminal that was never restored.");
  need(finding.oracle == Oracle::kOneWrite,
       "A second run to compare with. The line pauses between its writes; the same bytes in one "
       "write should give the same state.");
  need(finding.oracle == Oracle::kOther || IsOfHost(finding.oracle),
       "The core's own interface, which this property judges. A terminal's window cannot show it.");
  return needs;
}

}  // namespace

Case AsWrites(const Finding& finding) {
  const std::span<const Op> steps = StepsToFailure(finding);
  const bool chunks = finding.oracle == Oracle::kOneWrite;
  const bool by_byte = chunks && (!KindsOf(steps).Has(OpKind::kCut) ||
                                  finding.trace.actual_label == kByteByByteLabel);
  Case writes = {finding.seed.test_case.config};
  std::string write;
  const auto end_write = [&] {
    if (!write.empty()) writes.steps.push_back(Op::WithText(OpKind::kBytes, write));
    write.clear();
  };
  for (const Op& step : steps) {
    for (const char byte : WireBytes(step)) {
      write += byte;
      if (by_byte) end_write();
    }
    if (!chunks || SpecOf(step.kind).Is(kUnsent)) end_write();
    if (step.kind == OpKind::kResize || step.kind == OpKind::kSnapshot)
      writes.steps.push_back(step);
  }
  end_write();
  // The end of a case is a restore too.
  if (finding.oracle == Oracle::kNeverRestored && !KindsOf(steps).Has(OpKind::kSnapshot))
    writes.steps.push_back(Op::Of(OpKind::kSnapshot));
  return writes;
}

std::vector<CommandPart> PortableReplay(const Finding& finding) {
  const Seed& seed = finding.seed;
  // No line of a seed is in capitals.
  const std::string input = Cat("\n", SeedToPaste(seed), "SEED");
  // A program may check several cores, and so read the seed more than once.
  if (const std::optional<std::string> program = LinkedProgramOf(finding.replay_command)) {
    return {{R"(seed=$(mktemp) && cat >"$seed" <<'SEED' && GRIDCHECK_REPLAY=$seed )"},
            {*program, "test program"},
            {input}};
  }
  std::vector<CommandPart> parts = {{"gridcheck", "gridcheck"},
                                    {" replay /dev/stdin --subject "},
                                    {seed.subject.empty() ? "core" : seed.subject, "--subject"}};
  if (!seed.against.empty()) {
    parts.insert(parts.end(), {{" --against "}, {seed.against, "--against"}});
  }
  if (!finding.base.empty()) parts.insert(parts.end(), {{" --base "}, {finding.base, "--base"}});
  parts.push_back({" <<'SEED'" + input});
  return parts;
}

std::string ShellText(const std::vector<CommandPart>& parts) {
  std::string text;
  for (const CommandPart& part : parts) {
    text += part.names.empty() ? part.text : ShellQuote(Printable(part.text));
  }
  return text;
}

TerminalRecipe RecipeForTerminal(const Finding& finding) {
  return {TerminalLine(finding), NeedsOf(finding)};
}

}  // namespace gridcheck
