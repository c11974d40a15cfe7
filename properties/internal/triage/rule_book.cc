#include "properties/internal/triage/rule_book.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/triage/oddities.h"
#include "properties/internal/triage/syntax.h"
#include "properties/internal/waivers/matcher.h"

namespace gridcheck {
namespace {

// Where the rule that is broken is not the op's own, or several failures are likely one bug.
struct RuleRow {
  std::string_view when;   // A waiver's condition.
  std::string_view about;  // The field or the area that differs, "color", or a cell's "style".
  std::string_view rule;   // Empty for the op's own.
  Spread spread = Spread::kUnknown;
};

// The first row that fits is taken.
// clang-format off
constexpr RuleRow kRuleRows[] = {
    {R"(bytes if inside_sequence and contains "\e")", "", "parsing", Spread::kAllOps},
    {"print if inside_sequence", "", "parsing", Spread::kOneOp},
    {"print if code_point == 65533", "", "utf-8", Spread::kAllOps},
    {"bytes if not valid_utf8 or inside_character", "", "utf-8", Spread::kAllOps},
    {"any if arg1 > 65535 or arg2 > 65535 or op.unknown and parameters > 32", "", "limits", Spread::kAllOps},
    {"resize", "margins", "resize"},
    {"resize", "tab_stops", "resize"},
    {"resize if alternate_screen", "", "crop"},
    {"resize", "style", "reflow"},
    {"resize", "", "reflow", Spread::kAllOps},
    {"sd if arg1 == 0", "", "sd-zero"},
    {"ht cht cbt if pending_wrap and not after.col == col", "pending_wrap", "tab-keeps-flag", Spread::kAllOps},
    {"ht cht if col > right", "cursor", "tab-from-right"},
    {"bs cub if reverse_wrap_mode and row == top and col == left", "", "reverse-corner"},
    {"bs cub if reverse_wrap_mode", "", "reverse-wrap", Spread::kAllOps},
    {"decrc scorc if saved_origin_mode and origin_mode", "cursor", "saved-origin"},
    {"print rep", "soft_wrap", "soft-wrap", Spread::kOneOp},
    {"print rep if grapheme_mode", "", "graphemes"},
    {"print rep if wrap and row == bottom and pen and not row_has_wide", "style", "erased", Spread::kAllOps},
    {"print if width == 2 and not wide_cut_by_print", "width", "widths", Spread::kOneOp},
    {"print if width == 0", "", "marks", Spread::kOneOp},
    {"print if width == 2 and cols == 1", "", "one-column", Spread::kOneOp},
    {"print if width == 2 and col == right and not pending_wrap", "", "wide-wrap"},
    {"cr bs ht cht cbt cuu cud cuf cub cup cha vpa if not pending_wrap", "screen", "", Spread::kOneOp},
    {"decstbm if arg2 > rows or arg2 == 0", "", "", Spread::kOneOp},
    {"any if wide_cut_by_edit or wide_cut_by_print", "screen", "halves", Spread::kOneOp},
    {"print if insert_mode", "", "shift"},
    {"print if graphics", "", "charsets"},
    {"el if arg1 == 2", "soft_wrap", "el-2-mark"},
    {"any", "soft_wrap", "wrap-marks", Spread::kAllOps},
    {"dl", "history", "dl-history"},
    {"print lf ind nel su", "history", "history"},
    {"ri ed decsed ris", "history", "history-kept"},
    {"any if pen_link and after.pen_link and not op.link and not op.decrc", "links", "link", Spread::kAllOps},
    {"el ed ech ich dch il dl su sd lf ind nel ri decsel decsed alt1047 alt1049", "style", "erased", Spread::kAllOps},
    {"print if pending_wrap or after.pending_wrap", "", "wrap"},
    {"print if width == 2 or code_point > 255", "cursor", "widths"},
    {"print", "cursor", "text"},
    {"print if region or slice", "text", "text"},
    {"decrc scorc if not saved", "screen", "saved", Spread::kOneOp},
    {"decrc scorc save1048 if not saved and arg1 != 1", "", "saved", Spread::kAllOps},
    {"alt1049 if not saved and arg1 == 0 and not alternate_screen", "", "screens", Spread::kOneOp},
    {"decrc scorc save1048 alt1049 if arg1 != 1", "pending_wrap", "flag-restored", Spread::kAllOps},
    {"any if pending_wrap and after.pending_wrap", "pending_wrap", "flag-kept", Spread::kOneForm},
    {"cuu cud vpa vpr if pending_wrap", "pending_wrap", "flag-cleared", Spread::kAllOps},
    {"any if pending_wrap", "pending_wrap", "flag-cleared"},
    {"cuf cup cha hpa hpr", "pending_wrap", "wrap", Spread::kAllOps},
    {"el ed ech ich dch if pending_wrap", "text", "from-cell", Spread::kAllOps},
    {"bs cub el ed ech ich dch if pending_wrap", "", "from-cell"},
    {"cuu cud cuf cub cnl cpl hpr vpr if origin_mode and top > 1", "cursor", "move", Spread::kAllOps},
    {"cuu cud cuf cub cha vpa il dl su ich dch ech rep if arg1 == 0", "", "defaults"},
    {"lf if newline_mode", "", "next-line"},
    {"any if not op.decstr and not op.ris and not op.resize", "saved", "saved"},
    {"alt47 alt1047 alt1049", "margins", "screens", Spread::kAllOps},
    {"sgr if sgr.38 or sgr.48", "color", "sgr-colors", Spread::kOneOp},
    {"sgr if sgr.38 or sgr.48 or sgr.58", "", "sgr-colors"},
    {"sgr if malformed_sgr", "", "sgr-colons", Spread::kOneOp},
    {"sgr if bright_sgr", "color", "colors", Spread::kOneOp},
    {"sgr", "color", "colors"},
    {"decfra decera decsera deccra deccara decrara if origin_mode and (arg1 < 1 or arg2 < 1)", "", "rectangle-origin"},
    {"decset decrst if arg1 == 9 or (arg1 >= 1000 and arg1 <= 1016 and arg1 != 1004 and arg1 != 1007)", "", "mouse"},
};
// clang-format on

// A paragraph, an item of a list or a row of a table, on one line.
struct Passage {
  std::string section;
  std::string text;
};

std::vector<Passage> PassagesOfRules() {
  std::vector<Passage> passages;
  std::string section;
  bool open = false;
  for (const absl::string_view line : absl::StrSplit(ForAbseil(kRulesText), '\n')) {
    const bool item = absl::StartsWith(line, "- ") || line.find(". ") == 1;
    if (absl::StartsWith(line, "#")) {
      section = std::string(line.substr(line.find(' ') + 1));
    } else if (open && !line.empty() && !item && line[0] != '|') {
      passages.back().text += Cat(" ", absl::StripAsciiWhitespace(line));
    } else if (!line.empty()) {
      passages.push_back({section, std::string(item ? line.substr(line.find(' ') + 1) : line)});
    }
    open = !line.empty() && line[0] != '#';
  }
  return passages;
}

std::string WithoutMarkup(const std::string& markdown) {
  std::string text = absl::StrReplaceAll(markdown, {{"**", ""}});
  for (size_t link = 0; (link = text.find("](")) != std::string::npos;) {
    text.erase(link, text.find(')', link) + 1 - link);
    text.erase(text.rfind('[', link), 1);
  }
  return text;
}

// A row of a table is quoted whole. Elsewhere a rule runs from the sentence with its anchor to the
// next anchor, oddity or choice.
void AddRules(const Passage& passage, std::map<std::string, QuotedRule>& rules) {
  constexpr std::string_view kOpen = "<a id=\"";
  constexpr std::string_view kClose = "\"></a>";
  const auto is_aside = [](const std::string& text) {
    const std::string start = absl::AsciiStrToLower(text.substr(0, 9));
    return absl::StrContains(start, "**odd") || absl::StrContains(start, "**choice");
  };
  const std::string& text = passage.text;
  std::vector<std::string> sentences = absl::StrSplit(text, ". ");
  if (text[0] == '|')
    sentences = {absl::StrReplaceAll(text.substr(2, text.size() - 4), {{" | ", ": "}})};
  std::vector<QuotedRule*> open;
  for (std::string& sentence : sentences) {
    if (is_aside(sentence) || sentence.find(kOpen) != std::string::npos) open.clear();
    for (size_t at = 0; (at = sentence.find(kOpen)) != std::string::npos;) {
      const size_t end = sentence.find(kClose, at);
      const std::string id = sentence.substr(at + kOpen.size(), end - at - kOpen.size());
      sentence.erase(at, end + kClose.size() - at);
      open.push_back(&(rules[id] = {id, passage.section, "", is_aside(sentence.substr(at))}));
    }
    if (!sentence.ends_with('.') && !sentence.ends_with(':')) sentence += '.';
    for (QuotedRule* rule : open)
      rule->text += Cat(rule->text.empty() ? "" : " ", WithoutMarkup(sentence));
  }
}

bool IsAbout(const RuleRow& row, const Difference& difference) {
  return row.about.empty() || row.about == NameIn(kAreaNames, difference.area) ||
         (difference.field && row.about == NameOf(*difference.field)) ||
         (row.about == "style" && difference.IsStyle() && difference.row >= 0 &&
          difference.field != Field::kLinks) ||
         (row.about == "color" &&
          (difference.field == Field::kForeground || difference.field == Field::kBackground));
}

}  // namespace

QuotedRule QuoteRule(std::string_view id) {
  static const std::map<std::string, QuotedRule> rules = [] {
    std::map<std::string, QuotedRule> all;
    for (const Passage& passage : PassagesOfRules()) AddRules(passage, all);
    return all;
  }();
  const auto rule = rules.find(std::string(id));
  return rule != rules.end() ? rule->second : QuotedRule();
}

QuotedRule RuleOfStep(const Case& test_case, int step, const Difference& difference,
                      const Policy& policy) {
  // One for each row, and then one for each op, which raw bytes may spell.
  static const std::vector<Waiver> conditions = [] {
    std::vector<Waiver> all;
    const auto add = [&](std::string_view when) {
      all.push_back({.conditions = {Condition::Parse(SplitWords(when).value()).value()}});
    };
    for (const RuleRow& row : kRuleRows) add(row.when);
    for (const OpSpec& spec : AllOps()) add(spec.name);
    return all;
  }();
  constexpr size_t kRows = std::size(kRuleRows);
  const std::vector<Match> matches =
      Matcher(conditions, policy).Find(test_case, step, [&](const Waiver& one) {
        const size_t row = &one - conditions.data();
        return row >= kRows || IsAbout(kRuleRows[row], difference) ? std::optional(step)
                                                                   : std::nullopt;
      });
  if (matches.empty()) return QuoteRule(SpecOf(test_case.steps[step].kind).rule);
  const size_t row = std::ranges::min(matches, {}, &Match::waiver).waiver;
  if (row >= kRows) return QuoteRule(AllOps()[row - kRows].rule);
  const std::string_view own = SpecOf(Spelled(test_case.steps[step]).kind).rule;
  QuotedRule rule = QuoteRule(kRuleRows[row].rule.empty() ? own : kRuleRows[row].rule);
  rule.spread = kRuleRows[row].spread;
  return rule;
}

std::string QuotedRule::BugOf(const Op& op) const {
  if (spread == Spread::kUnknown) return "";
  if (spread == Spread::kAllOps) return id;
  if (spread == Spread::kOneForm) return Cat(id, " by ", FormOf(op));
  return Cat(NameOf(op.kind), "-", id, "-", OdditiesOf(op) & (kUnusual | kMalformed));
}

std::vector<std::string_view> RuleIdsInUse() {
  std::vector<std::string_view> ids = {"survival", "invariants", "fresh",
                                       "log",      "damage",     "memory"};
  for (const RuleRow& row : kRuleRows) {
    if (!row.rule.empty()) ids.push_back(row.rule);
  }
  for (const OpSpec& spec : AllOps()) ids.push_back(spec.rule);
  return ids;
}

}  // namespace gridcheck
