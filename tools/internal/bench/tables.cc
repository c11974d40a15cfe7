#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "reports/internal/phrases.h"
#include "tools/internal/bench/formats.h"

namespace gridcheck {
namespace {

using BenchTable = std::vector<std::vector<std::string>>;

// The first row is the heading. All columns but the first hold numbers.
std::string Aligned(const BenchTable& table) {
  std::vector<int> widths(table.front().size(), 2);
  for (const auto& row : table) {
    for (size_t col = 0; col < row.size(); ++col) {
      widths[col] = std::max(widths[col], static_cast<int>(row[col].size()));
    }
  }
  std::string text;
  for (const auto& row : table) {
    for (size_t col = 0; col < row.size(); ++col) {
      absl::StrAppendFormat(&text, "| %*s ", col == 0 ? -widths[col] : widths[col], row[col]);
    }
    text += "|\n";
    if (&row != &table.front()) continue;
    for (size_t col = 0; col < row.size(); ++col) {
      text += Cat("|", std::string(widths[col] + 1, '-'), col == 0 ? "-" : ":");
    }
    text += "|\n";
  }
  return text + "\n";
}

std::string Tenths(double value) { return absl::StrFormat("%.1f", value); }

std::string MedianOrBlank(const Samples& samples) {
  return samples.empty() ? "" : Tenths(samples.Median());
}

std::string SpeedCell(const BenchEntry& entry) {
  if (!entry.failure.empty()) return "failed";
  const Samples& speed = entry.mb_per_s;
  const int decimals = speed.Median() < 1 ? 1 : 0;
  if (speed.values.size() == 1) return absl::StrFormat("%.*f", decimals, speed.Median());
  const double spread = (speed.Highest() - speed.Lowest()) / speed.Median();
  return absl::StrFormat("%.*f (%.0f%%)", decimals, speed.Median(), 100 * spread);
}

// The machine's speed drifts, so each run is set against its neighbour in time.
double MedianRatio(const Samples& ours, const Samples& theirs) {
  Samples ratios;
  for (size_t run = 0; run < std::min(ours.values.size(), theirs.values.size()); ++run) {
    ratios.values.push_back(ours.values[run] / theirs.values[run]);
  }
  return ratios.Median();
}

std::string SubjectCell(const BenchEntry& entry) {
  return MarkdownText(Cat(entry.subject, " ", entry.version));
}

std::string SpeedTable(const BenchResults& results) {
  BenchTable table = {{"MB/s: median (spread)"}};
  for (const BenchEntry& entry : results.workloads.front().entries) {
    table.push_back({SubjectCell(entry)});
  }
  std::vector<std::string> lead = {"core / fastest peer"};
  std::vector<std::string> small = {"core, 64-byte writes"};
  for (const WorkloadResults& workload : results.workloads) {
    table[0].push_back(MarkdownText(workload.name));
    for (size_t index = 0; index < workload.entries.size(); ++index) {
      table[index + 1].push_back(SpeedCell(workload.entries[index]));
    }
    const BenchEntry& core = workload.entries.front();
    const BenchEntry* const peer = workload.FastestPeer();
    lead.push_back(peer == nullptr ? "" : Tenths(MedianRatio(core.mb_per_s, peer->mb_per_s)) + "x");
    small.push_back(
        absl::StrFormat("%.2fx", MedianRatio(core.small_write_mb_per_s, core.mb_per_s)));
  }
  if (table.size() > 2) table.push_back(lead);
  table.push_back(small);
  return Aligned(table);
}

std::string HistoryTable(const WorkloadResults& workload) {
  BenchTable table = {
      {"10,000 history rows of ascii", "Resident bytes a cell", "Reflow, ms", "Snapshot, ms"}};
  for (const BenchEntry& entry : workload.entries) {
    if (!entry.failure.empty() || !entry.history_bytes_per_cell) continue;
    table.push_back({SubjectCell(entry), Tenths(*entry.history_bytes_per_cell),
                     MedianOrBlank(entry.reflow_ms), MedianOrBlank(entry.snapshot_ms)});
  }
  return table.size() > 1 ? Aligned(table) : "";
}

std::string ScalingTable(const std::vector<Scaling>& scalings) {
  BenchTable table = {{"core on ascii, ten times the", "Time", "History memory"}};
  for (const Scaling& scaling : scalings) {
    table.push_back(
        {scaling.tenfold, Tenths(scaling.time.Median()) + "x", Tenths(scaling.memory) + "x"});
  }
  return table.size() > 1 ? Aligned(table) : "";
}

std::string Disagreements(const BenchResults& results) {
  if (results.workloads.front().entries.size() == 1) {
    return "No peer ran, so no screens were compared.\n";
  }
  std::string notes;
  for (const WorkloadResults& workload : results.workloads) {
    std::vector<std::string> differing;
    for (const BenchEntry& entry : workload.entries) {
      if (!entry.failure.empty()) {
        notes += Cat(
            "- ", MarkdownText(Cat(workload.name, ": ", entry.subject, " failed: ", entry.failure)),
            "\n");
      } else if (!entry.screen_difference.empty()) {
        differing.push_back(Cat(entry.subject, " (", entry.screen_difference, ")"));
      }
    }
    if (differing.empty()) continue;
    notes += Cat("- ",
                 MarkdownText(Cat(workload.name, ": the screen differs on ",
                                  absl::StrJoin(differing, ", "))),
                 "\n");
  }
  return Cat("The text of every final screen agrees with the core's",
             notes.empty() ? ".\n" : ", but:\n\n", notes);
}

std::string CheckerTable(const std::vector<CheckerResults>& subjects) {
  if (subjects.empty()) return "";
  BenchTable table = {{"The grid campaign on", "Ops judged a CPU second", "In the adapter"}};
  for (const CheckerResults& checker : subjects) {
    table.push_back({MarkdownText(checker.subject), "failed", ""});
    if (!checker.failure.empty()) continue;
    table.back()[1] = WithCommas(static_cast<uint64_t>(checker.ops_per_cpu_second.Median()));
    table.back()[2] = absl::StrFormat("%.0f%%", 100 * checker.adapter_share.Median());
  }
  return Aligned(table);
}

}  // namespace

std::string BenchTables(const BenchResults& results) {
  std::string text = Cat(CountOf(results.runs, "run"), " of ", results.mib, " MiB on ",
                         results.machine, ".\n\n", SpeedTable(results));
  for (const WorkloadResults& workload : results.workloads) text += HistoryTable(workload);
  return text + ScalingTable(results.scalings) + CheckerTable(results.checker) +
         Disagreements(results);
}

}  // namespace gridcheck
