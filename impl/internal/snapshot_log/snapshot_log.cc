#include "gridcheck/core/snapshot_log.h"

#include <algorithm>
#include <utility>

namespace gridcheck::core {
namespace {

using SnapshotRows = std::span<const std::string>;

// Empty below the snapshot's last row.
std::string_view TrimmedRow(SnapshotRows rows, size_t index) {
  if (index >= rows.size()) return {};
  const std::string_view row = rows[index];
  return row.substr(0, row.find_last_not_of(' ') + 1);
}

SnapshotRows TrimmedRegion(SnapshotRows rows) {
  while (!rows.empty() && TrimmedRow(rows, rows.size() - 1).empty()) {
    rows = rows.first(rows.size() - 1);
  }
  return rows;
}

// Whether `survivors`, the end of a trimmed region, start the current snapshot.
bool LinesUp(SnapshotRows survivors, SnapshotRows current) {
  const size_t bottom = survivors.size() - 1;
  bool text_lined_up = false;
  for (size_t row = 0; row < bottom; ++row) {
    if (TrimmedRow(survivors, row) != TrimmedRow(current, row)) return false;
    text_lined_up = text_lined_up || !TrimmedRow(survivors, row).empty();
  }
  const std::string_view before = TrimmedRow(survivors, bottom);
  const std::string_view after = TrimmedRow(current, bottom);
  // Blank rows line up by chance, so they excuse only a bottom row that grew.
  const bool exempt = text_lined_up || (bottom > 0 && after.starts_with(before));
  return before == after || exempt;
}

// Whether any row is still there, or has grown. A lone row may have been rewritten in place.
bool LeavesATrace(SnapshotRows region, SnapshotRows current) {
  for (size_t index = 0; index < region.size(); ++index) {
    const std::string_view row = TrimmedRow(region, index);
    const auto continues = [&](const std::string& other) { return other.starts_with(row); };
    if (!row.empty() && std::ranges::any_of(current, continues)) return true;
  }
  return region.size() == 1 && !TrimmedRegion(current).empty();
}

}  // namespace

Scroll MatchScroll(SnapshotRows previous, SnapshotRows current) {
  const SnapshotRows region = TrimmedRegion(previous);
  // A match's evidence is the rows above the bottom one that lined up; the exempt row counts
  // neither way. Each larger shift has one row less of it, so the first match is the best.
  for (size_t shift = 0; shift < region.size(); ++shift) {
    if (LinesUp(region.subspan(shift), current)) return {static_cast<int>(shift), true};
  }
  return {};
}

SnapshotLog::SnapshotLog(Sink sink, Replaced replaced)
    : sink_(std::move(sink)), replaced_(replaced) {}

bool SnapshotLog::Add(std::vector<std::string> snapshot) {
  std::vector<std::string> before = std::exchange(previous_, std::move(snapshot));
  Scroll scroll = MatchScroll(before, previous_);
  if (!scroll.matched) {
    scroll = MatchScroll(delayed_, previous_);
    if (scroll.matched) before = std::exchange(delayed_, {});
  }
  if (scroll.matched) {
    Write(SnapshotRows(before).first(scroll.rows));
    if (scroll.rows > 0) delayed_.clear();  // Its rows could now come only out of order.
    return true;
  }
  const SnapshotRows region = TrimmedRegion(before);
  // A lone row has nothing to line up with, and is taken to be still in the writing.
  const bool little_to_lose = region.size() <= 1;
  if (replaced_ == Replaced::kKeep && !LeavesATrace(region, previous_)) {
    Write(region);
    delayed_.clear();
  } else if (delayed_.empty() && !little_to_lose) {
    delayed_ = std::move(before);
  }
  return little_to_lose;
}

void SnapshotLog::Finish() {
  Write(TrimmedRegion(previous_));
  previous_.clear();
  delayed_.clear();
}

void SnapshotLog::Write(SnapshotRows rows) const {
  for (size_t row = 0; row < rows.size(); ++row) sink_(std::string(TrimmedRow(rows, row)) + '\n');
}

}  // namespace gridcheck::core
