#include "properties/internal/triage/rule_book.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/waivers/matcher.h"

namespace gridcheck {
namespace {

struct RuleRow {
  std::string_view when;   // A waiver's condition.
  std::string_view about;  // The field that differs; empty for any.
  std::string_view words;  // From the rule, so that the docs alone hold its text.
  int sentences = 1;
};

// The first row that fits is taken.
// clang-format off
constexpr RuleRow kRuleRows[] = {
    {R"(bytes if inside_sequence and contains "\e")", "", "Parsing follows the DEC state machine", 2},
    {"print if code_point == 65533", "", "Invalid UTF-8 becomes one U+FFFD"},
    {"sd if arg1 == 0", "", "**Odd:** `CSI 0 T` does nothing"},
    {"ht cht cbt if pending_wrap and not after.col == col", "pending_wrap", "**odd:** even when they move"},
    {"ht cht if col > right", "cursor", "**odd:** from right of that margin"},
    {"bs cub if reverse_wrap_mode and row == top and col == left", "", "**Odd:** from the margins' top left"},
    {"bs cub if reverse_wrap_mode", "", "Reverse wrap (mode 45) needs DECAWM", 3},
    {"decrc scorc if saved_origin_mode", "cursor", "**Odd:** a cursor restored under DECOM"},
    {"print rep if grapheme_mode", "", "A code point of any width joins", 2},
    {"print if width == 0", "", "A zero-width code point joins", 4},
    {"print if width == 2 and cols == 1", "", "**Choice:** on a grid of one column"},
    {"print if width == 2 and col == right and not pending_wrap", "", "A wide character with one column left", 2},
    {"print if insert_mode", "", "| ICH, DCH, insert mode |"},
    {"print if graphics", "", "G0 to G3 are each ASCII"},
    {"print ich dch ech el ed if wide_cut_by_edit or cell_width != 1", "", "Printing on, erasing, moving or splitting"},
    {"print", "soft_wrap", "A wrap marks the cursor's row"},
    {"el if arg1 == 2", "soft_wrap", "**Choice:** EL 2 clears the mark"},
    {"el ed ech ich dch decaln il dl su sd lf ind nel ri", "soft_wrap", "Marks move with full-width scrolls", 4},
    {"dl", "history", "(**odd**) DL", 2},
    {"print lf ind nel su ri ed ris", "history", "A row enters history when", 4},
    {"el ed ech ich dch il dl su sd lf ind nel ri", "background", "An erased cell is a space"},
    {"print if pending_wrap or after.pending_wrap", "", "Printing in the last column", 3},
    {"print", "cursor", "| Text |"},
    {"print", "", "A cell holds one cluster"},
    {"decrc scorc save1048 alt1049", "pending_wrap", "| Restored |"},
    {"any if pending_wrap and after.pending_wrap", "pending_wrap", "| Kept |"},
    {"any if pending_wrap", "pending_wrap", "| Cleared |"},
    {"bs cub el ed ech ich dch if pending_wrap", "", "Moves and edits start from the cursor's cell"},
    {"cup cha hpa vpa hpr vpr", "", "| CUP, HVP,"},
    {"cuu cud cuf cub bs", "", "| CUU, CUD,"},
    {"cr", "", "| CR |"},
    {"lf if newline_mode", "", "| CNL, CPL, NEL |"},
    {"cnl cpl nel lnm", "", "| CNL, CPL, NEL |"},
    {"lf ind ri", "", "| IND, RI |"},
    {"ht cht", "", "| HT, CHT |"},
    {"cbt", "", "| CBT |"},
    {"hts tbc", "", "Every eighth column starts with a tab stop"},
    {"tab-wrap", "", "Under mode 41"},
    {"cpr", "", "CPR counts from the margins"},
    {"su sd", "", "| SU, SD |"},
    {"il dl", "", "| IL, DL |"},
    {"ich dch irm", "", "| ICH, DCH, insert mode |"},
    {"ech el ed", "", "| ECH, EL, ED |"},
    {"decaln", "", "| DECALN |"},
    {"rep", "", "REP repeats the first code point", 2},
    {"decstbm decom", "", "In DECSTBM and DECSLRM", 3},
    {"decslrm declrmm", "", "In DECSTBM and DECSLRM", 5},
    {"decawm", "", "Printing in the last column", 3},
    {"reverse-wrap", "", "Reverse wrap (mode 45) needs DECAWM", 3},
    {"graphemes", "", "A code point of any width joins", 2},
    {"decsc decrc scosc scorc save1048", "", "Each screen has its own saved cursor", 4},
    {"alt47 alt1047 alt1049", "", "The cursor and the margins carry over", 3},
    {"decstr", "", "DECSTR resets the margins"},
    {"ris", "", "RIS resets all that"},
    {"sgr if sgr.38 or sgr.48 or sgr.58", "", "38, 48 and 58 take", 3},
    {"sgr", "", "SGR 4 and 4:1 underline once", 4},
    {"link", "", "A link (OSC 8) is", 3},
    {"g0 g1 g2 g3 g0-uk g1-uk g2-uk g3-uk", "", "G0 to G3 are each ASCII"},
    {"so si ls2 ls3 ss2 ss3", "", "SI, SO, LS2 and LS3 select", 2},
    {"decfra decera decsera deccra deccara decrara if origin_mode and (arg1 < 1 or arg2 < 1)", "", "**Odd:** under DECOM, a top or left"},
    {"decfra", "", "| DECFRA |"},
    {"decera", "", "| DECERA |"},
    {"decsera", "", "| DECSERA |"},
    {"deccra", "", "| DECCRA |"},
    {"deccara", "", "| DECCARA |"},
    {"decrara", "", "| DECRARA |"},
    {"decsace", "", "They change a rectangle only after DECSACE 2", 2},
    {"decic decdc", "", "| DECIC, DECDC |"},
    {"sl sr", "", "| SR, SL |"},
    {"decbi", "", "| DECBI |"},
    {"decfi", "", "| DECFI |"},
    {"decsca spa epa", "", "Protection is part of the pen", 2},
    {"decsel decsed", "", "| ECH, EL, ED |"},
    {"deccolm allow-deccolm decncsm", "", "**DECCOLM** (mode 3)", 2},
    {"xtsave xtrestore", "", "**XTSAVE and XTRESTORE**", 2},
    {"decscl", "", "DECSCL 61 to 65 is", 2},
    {"decset decrst if arg1 == 9 or (arg1 >= 1000 and arg1 <= 1016 and arg1 != 1004 and arg1 != 1007)", "", "**The mouse.**", 3},
    {"decset decrst kam srm", "", "Setting or resetting a mode changes"},
    {"deckpam deckpnm", "", "DECKPAM and DECKPNM set"},
    {"decscusr", "", "DECSCUSR 0 to 6 chooses it"},
    {"title push-title pop-title", "", "**The title** is set by", 2},
    {"other-keys", "", "**modifyOtherKeys** is set"},
    {"kitty-push kitty-pop kitty-set", "", "Each screen has a stack of at most 8", 3},
    {"dsr", "", "| DSR |"},
    {"decxcpr", "", "| CPR, DECXCPR |"},
    {"report-size", "", "| `CSI 18 t` |"},
    {"rqm decrqm", "", "| DECRQM |"},
    {"decrqss", "", "| DECRQSS |"},
    {"decrqcra", "", "| DECRQCRA |"},
    {"deccir", "", "| DECCIR |"},
    {"dectabsr", "", "| DECTABSR |"},
    {"xtqmodkeys", "", "| `CSI ? 4 m` |"},
    {"decdsr da1 da2 xtversion", "", "Each query gets one answer"},
    {"resize if alternate_screen", "", "The alternate screen is cropped", 3},
    {"resize", "", "Join these rows into lines"},
    {"snapshot", "", "A terminal restored from its snapshot"},
    {"cut", "", "The same bytes give the same state"},
    {"place", "", "A tracked place stays"},
    {"scroll-back", "", "A viewport that is scrolled back"},
    {"unknown", "", "A sequence that no rule names"},
    {"bytes if not valid_utf8", "", "Invalid UTF-8 becomes one U+FFFD"},
    {"bytes", "", "Parsing follows the DEC state machine", 2},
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

std::string Excerpt(const std::string& passage, size_t at, int sentences) {
  if (passage[0] == '|') {
    const std::vector<std::string> cells =
        absl::StrSplit(passage.substr(2, passage.size() - 4), " | ");
    return absl::StrJoin(cells, ": ") + ".";
  }
  const size_t stop = passage.rfind(". ", at);
  const size_t begin = stop == std::string::npos ? 0 : stop + 2;
  size_t end = begin;
  for (int i = 0; i < sentences && end < passage.size(); ++i) {
    end = std::min(passage.find(". ", end), passage.size() - 1) + 1;
  }
  return passage.substr(begin, end - begin);
}

absl::StatusOr<Condition> ConditionOf(const RuleRow& row) {
  ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(row.when));
  return Condition::Parse(words);
}

bool IsAbout(const RuleRow& row, const Difference* difference) {
  if (row.about.empty()) return true;
  return difference != nullptr && (row.about == NameIn(kAreaNames, difference->area) ||
                                   (difference->field && row.about == NameOf(*difference->field)));
}

}  // namespace

std::optional<QuotedRule> QuoteRule(std::string_view words, int sentences) {
  static const std::vector<Passage> passages = PassagesOfRules();
  for (const auto& [section, text] : passages) {
    const size_t at = text.find(words);
    if (at == std::string::npos) continue;
    const std::string lower = absl::AsciiStrToLower(std::string(words));
    return QuotedRule{section, WithoutMarkup(Excerpt(text, at, sentences)),
                      absl::StrContains(lower, "**odd") || absl::StrContains(lower, "**choice")};
  }
  return std::nullopt;
}

std::optional<QuotedRule> RuleOfStep(const Case& test_case, int step, const Difference* difference,
                                     const Policy& policy) {
  std::vector<Waiver> rows(std::size(kRuleRows));
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!IsAbout(kRuleRows[i], difference)) continue;
    if (const absl::StatusOr<Condition> when = ConditionOf(kRuleRows[i]); when.ok())
      rows[i].conditions = {*when};
  }
  const std::vector<Match> matches =
      Matcher(rows, policy).Find(test_case, step, [&](const Waiver& /*any*/) {
        return std::optional(step);
      });
  if (matches.empty()) return std::nullopt;
  const RuleRow& row = kRuleRows[std::ranges::min(matches, {}, &Match::waiver).waiver];
  return QuoteRule(row.words, row.sentences);
}

std::vector<std::string> BrokenRuleRows() {
  std::vector<std::string> broken;
  for (const RuleRow& row : kRuleRows) {
    if (const auto when = ConditionOf(row); !when.ok())
      broken.push_back(Cat(row.when, ": ", when.status().message()));
    if (!QuoteRule(row.words)) broken.push_back(Cat(row.when, ": no rule has ", row.words));
  }
  return broken;
}

}  // namespace gridcheck
