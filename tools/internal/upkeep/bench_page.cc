#include "tools/internal/upkeep/bench_page.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "model/base/cat.h"
#include "model/base/status.h"
#include "model/base/text.h"
#include "reports/internal/output_folder.h"
#include "reports/internal/phrases.h"
#include "seeds/internal/files.h"
#include "tools/internal/bench/formats.h"

namespace gridcheck {
namespace {

// In pixels.
constexpr int kPanelsAcross = 3;
constexpr int kPanelWidth = 290;
constexpr int kNameWidth = 76;
constexpr int kLongestBar = 160;
constexpr int kBarPitch = 18;

std::string ChartPanel(const WorkloadResults& workload, double fastest) {
  std::string svg =
      absl::StrFormat("<text y='12' font-weight='bold'>%s</text>\n", XmlText(workload.name));
  int top = 0;
  for (const BenchEntry& entry : workload.entries) {
    top += kBarPitch;
    const bool finished = entry.failure.empty();
    const double length = finished ? kLongestBar * entry.mb_per_s.Median() / fastest : 0;
    absl::StrAppendFormat(
        &svg,
        "<text y='%d'>%s</text><rect x='%d' y='%d' width='%.1f' height='13' fill='%s'/>"
        "<text x='%.1f' y='%d'>%s</text>\n",
        top + 12, XmlText(entry.subject), kNameWidth, top + 1, length,
        &entry == &workload.entries.front() ? "#0969da" : "#8c959f", kNameWidth + length + 4,
        top + 12, finished ? absl::StrFormat("%.0f", entry.mb_per_s.Median()) : "failed");
  }
  return svg;
}

}  // namespace

std::string BenchChart(const BenchResults& results) {
  double fastest = 0;
  for (const WorkloadResults& workload : results.workloads) {
    for (const BenchEntry& entry : workload.entries) {
      if (entry.failure.empty()) fastest = std::max(fastest, entry.mb_per_s.Median());
    }
  }
  const int panels = static_cast<int>(results.workloads.size());
  const int panel_height =
      kBarPitch * (static_cast<int>(results.workloads.front().entries.size()) + 2);
  std::string svg = absl::StrFormat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' role='img' "
      "font-family='sans-serif' font-size='12' fill='#1f2328'>\n"
      "<rect width='100%%' height='100%%' fill='#fff'/>\n"
      "<text x='12' y='22' font-size='14'>Throughput in MB/s, on one scale; longer is "
      "faster</text>\n",
      kPanelsAcross * kPanelWidth,
      36 + (panels + kPanelsAcross - 1) / kPanelsAcross * panel_height);
  for (int index = 0; index < panels; ++index) {
    absl::StrAppendFormat(&svg, "<g transform='translate(%d %d)'>\n%s</g>\n",
                          12 + index % kPanelsAcross * kPanelWidth,
                          36 + index / kPanelsAcross * panel_height,
                          ChartPanel(results.workloads[index], fastest));
  }
  return svg + "</svg>\n";
}

std::string ChartBeside(const std::string& page) {
  return page.substr(0, page.rfind('.')) + ".svg";
}

absl::Status UpdateBenchPage(const std::string& page, const BenchResults* results) {
  constexpr std::string_view kBegin = "<!-- bench begin -->";
  constexpr std::string_view kEnd = "<!-- bench end -->";
  ASSIGN_OR_RETURN(const std::string text, ReadFile(page, size_t{1} << 20));
  const size_t begin = text.find(kBegin);
  const size_t end = text.find(kEnd, begin);
  if (!page.ends_with(".md") || end == std::string::npos) {
    return BadInput(Printable(page), ": not a .md file with the lines ", kBegin, " and ", kEnd);
  }
  if (results == nullptr) return CheckWritable(ChartBeside(page));
  RETURN_IF_ERROR(WriteFileAtomically(ChartBeside(page), BenchChart(*results)));
  return WriteFileAtomically(
      page, Cat(text.substr(0, begin), kBegin, "\n", BenchTables(*results), text.substr(end)));
}

}  // namespace gridcheck
