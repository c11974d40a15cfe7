#include "tools/internal/comparison/comparison_text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/phrases.h"

namespace gridcheck {
namespace {

constexpr std::string_view kComparisonStyle =
    ":root{color-scheme:light dark}body{font:16px/1.5 system-ui,sans-serif;margin:1em auto;"
    "max-width:70em;padding:0 1em}svg{max-width:100%;height:auto}h2{overflow-wrap:anywhere}"
    ".camps{display:flex;flex-wrap:wrap;gap:1em}.camps>div{border:1px solid #888;"
    "border-radius:6px;padding:0 1em 1em;flex:1 1 14em;overflow-x:auto}"
    "table{border-collapse:collapse;font-family:monospace}td{border:1px solid #8885;"
    "min-width:1.2em;height:1.6em;padding:0;text-align:center}.cursor{outline:2px solid #d55e00;"
    "outline-offset:-2px}";

std::string FocusInWords(const CaseComparison& comparison) {
  if (comparison.focus == Scope::All()) return "all that each subject shows";
  const std::vector<std::string_view> names = NamesOf(comparison.focus);
  return absl::StrJoin(std::vector<std::string>(names.begin(), names.end()), ", ");
}

std::string StandingInWords(const CaseComparison& comparison) {
  if (comparison.accused.empty()) return "";
  return Cat(comparison.accused, ": ", NameIn(kStandingNames, comparison.standing), ". ",
             comparison.reason);
}

std::string StepsInWords(const Case& test_case) {
  constexpr size_t kMostSteps = 24;
  std::string text = Cat("size ", test_case.config.size.cols, "x", test_case.config.size.rows);
  const size_t shown = std::min(test_case.steps.size(), kMostSteps);
  for (size_t i = 0; i < shown; ++i) text += " | " + ToText(test_case.steps[i]);
  return text + (shown < test_case.steps.size() ? " | ..." : "");
}

// A line for each excuse.
std::vector<std::string> SilentInWords(const CaseComparison& comparison) {
  std::map<std::string, Camp> by_excuse;
  for (const size_t i : comparison.silent) {
    by_excuse[comparison.testimonies[i].excuse].members.push_back(i);
  }
  std::vector<std::string> lines;
  lines.reserve(by_excuse.size());
  for (const auto& [excuse, camp] : by_excuse) {
    lines.push_back(Cat(comparison.NamesIn(camp), ": ", excuse));
  }
  return lines;
}

// The screen of the camp's first member that shows one, and its cursor.
std::string ScreenTable(const CaseComparison& comparison, const Camp& camp) {
  for (const size_t member : camp.members) {
    const Testimony& one = comparison.testimonies[member];
    if (!one.breakdown.empty() || !one.scope.Has(Field::kText)) continue;
    std::string html = Cat("<p>The screen of ", XmlText(one.subject), ":</p><table>");
    for (int row = 0; const Row& line : one.state.screen) {
      html += "<tr>";
      for (int col = 0; const Cell& cell : line.cells) {
        const bool cursor = one.state.cursor.at == Position{row, col++};
        html += Cat(cursor ? "<td class=cursor>" : "<td>", XmlText(ToUtf8(cell.text)));
      }
      ++row;
    }
    return html + "</table>";
  }
  return "";
}

std::string SeedSection(const ComparedSeed& seed) {
  const CaseComparison& comparison = seed.comparison;
  std::string html =
      Cat("<h2>", XmlText(seed.path), "</h2>\n<p><code>", XmlText(StepsInWords(seed.test_case)),
          "</code></p>\n<p><b>", XmlText(StandingInWords(comparison)),
          "</b> Compared: ", FocusInWords(comparison), ".</p>\n<div class=camps>");
  for (const Camp& camp : comparison.camps) {
    html += Cat("<div><h3>", XmlText(comparison.NamesIn(camp)), "</h3><p>", XmlText(camp.result),
                "</p>", ScreenTable(comparison, camp), "</div>\n");
  }
  html += "</div>\n";
  for (const std::string& line : SilentInWords(comparison))
    html += Cat("<p>", XmlText(line), "</p>\n");
  return html;
}

// Nothing if the two never both had a result.
std::optional<double> AgreementOf(std::span<const ComparedSeed> seeds, size_t one, size_t other) {
  int both = 0;
  int together = 0;
  for (const ComparedSeed& seed : seeds) {
    const auto camp_of = [&](size_t subject) {
      return std::ranges::find_if(seed.comparison.camps, [&](const Camp& camp) {
        return std::ranges::count(camp.members, subject) > 0;
      });
    };
    const auto none = seed.comparison.camps.end();
    if (camp_of(one) == none || camp_of(other) == none) continue;
    ++both;
    together += camp_of(one) == camp_of(other) ? 1 : 0;
  }
  if (both == 0) return std::nullopt;
  return static_cast<double>(together) / both;
}

}  // namespace

std::string ComparisonInWords(const ComparedSeed& seed) {
  const CaseComparison& comparison = seed.comparison;
  std::string text = Cat(Printable(seed.path), ": ", StepsInWords(seed.test_case),
                         "\nCompared: ", FocusInWords(comparison), "\n");
  for (const Camp& camp : comparison.camps) {
    text += Cat("  ", comparison.NamesIn(camp), "\n      ", camp.result, "\n");
  }
  if (!comparison.silent.empty()) text += "Cannot tell:\n";
  for (const std::string& line : SilentInWords(comparison)) text += Cat("  ", line, "\n");
  return text + StandingInWords(comparison) + (comparison.accused.empty() ? "" : "\n");
}

std::string AgreementPicture(std::span<const ComparedSeed> seeds) {
  constexpr size_t kCell = 30;
  constexpr size_t kLabels = 120;
  const std::vector<Testimony>& subjects = seeds.front().comparison.testimonies;
  const size_t side = kLabels + kCell * subjects.size() + 10;
  std::string svg = absl::StrFormat(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
      "font-family=\"sans-serif\" font-size=\"12\" role=\"img\">\n<title>How often two subjects "
      "agree, in percent of the seeds on which both can tell</title>\n"
      "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
      side, side, side, side);
  for (size_t row = 0; row < subjects.size(); ++row) {
    const size_t y = kLabels + kCell * row;
    const std::string name = XmlText(subjects[row].subject);
    svg += absl::StrFormat(
        "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>"
        "<text transform=\"translate(%d %d) rotate(-90)\">%s</text>\n",
        kLabels - 6, y + 19, name, y + 19, kLabels - 6, name);
    for (size_t col = 0; col < subjects.size(); ++col) {
      const std::optional<double> share = AgreementOf(seeds, row, col);
      if (!share || row == col) continue;
      const size_t x = kLabels + kCell * col;
      svg += absl::StrFormat(
          "<rect x=\"%d\" y=\"%d\" width=\"29\" height=\"29\" fill=\"#56b4e9\" "
          "opacity=\"%.2f\"/><text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text>\n",
          x, y, *share * *share, x + 14, y + 19, std::lround(100 * *share));
    }
  }
  return svg + "</svg>\n";
}

std::string ComparisonPage(std::span<const ComparedSeed> seeds) {
  std::string html =
      Cat("<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport "
          "content=\"width=device-width\"><title>Who agrees with whom</title>\n<style>",
          kComparisonStyle, "</style>\n<h1>Who agrees with whom</h1>\n<p>");
  std::vector<std::string> versions;
  for (const Testimony& one : seeds.front().comparison.testimonies) {
    versions.push_back(XmlText(Cat(one.subject, " ", one.version)));
  }
  html += Cat(CountOf(seeds.size(), "seed"), " on ", absl::StrJoin(versions, ", "), ".</p>\n");
  if (seeds.size() > 1) html += AgreementPicture(seeds);
  for (const ComparedSeed& seed : seeds) html += SeedSection(seed);
  return html + "</html>\n";
}

}  // namespace gridcheck
