// Puts the viewer and its data into one file. viewer/types.js describes the data.

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "reports/internal/documents.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/marks.h"
#include "reports/internal/phrases.h"
#include "reports/internal/reports.h"
#include "reports/internal/reproduce.h"
#include "reports/internal/viewer_files.h"

namespace gridcheck {
namespace {

using PageJson = nlohmann::ordered_json;

constexpr int kPageHistoryRows = 12;
constexpr size_t kMostMarks = 50'000;

std::string Compact(const PageJson& json) {
  return json.dump(-1, ' ', false, PageJson::error_handler_t::replace);
}

// Old manifests do not name one, and there it is the op after which the finding shows.
std::string_view OpAtFault(const Finding& finding) {
  if (!finding.diagnosis.op.empty()) return finding.diagnosis.op;
  if (finding.oracle == Oracle::kNeverRestored) return NameOf(OpKind::kSnapshot);
  const std::vector<Op>& steps = finding.seed.test_case.steps;
  const int shown_at = std::min<int>(finding.witness.step, std::ssize(steps) - 1);
  return shown_at < 0 ? "none" : NameOf(steps[shown_at].kind);
}

// Such as `\e[…$x`, for those who do not know the op by its name. Empty if `name` is not an op's.
std::string SpellingOf(std::string_view name) {
  const auto op = std::ranges::find(AllOps(), name, &OpSpec::name);
  if (op == AllOps().end() || op->prefix.empty()) return "";
  const std::string ending = op->TakesOnly(ArgType::kSwitch)
                                 ? Cat(op->suffix.substr(1), "/", op->suffix.substr(0, 1))
                                 : Cat(op->has_text || !op->args.empty() ? "…" : "", op->suffix);
  return Printable(Cat(op->prefix, ending));
}

PageJson OmittedJson(const RunRecord& run) {
  PageJson omitted = PageJson::array();
  for (const auto& [reason, names] : run.omitted) {
    PageJson items = PageJson::array();
    for (const std::string& name : names)
      items.push_back(PageJson::array({Printable(name), SpellingOf(name)}));
    omitted.push_back({{"reason", Printable(reason)}, {"names", items}});
  }
  return omitted;
}

// Most rows and styles recur from frame to frame, so each is stored once and named by its index.
class InternTable {
 public:
  size_t Add(PageJson item) {
    const auto [entry, is_new] = indices_.emplace(Compact(item), items_.size());
    if (is_new) items_.push_back(std::move(item));
    return entry->second;
  }
  const PageJson& items() const { return items_; }

 private:
  std::map<std::string, size_t> indices_;
  PageJson items_ = PageJson::array();
};

class PageData {
 public:
  void AddRun(const RunRecord& run) {
    PageJson waived = PageJson::array();
    for (const WaiverUse& waiver : run.waived) {
      waived.push_back({{"name", Printable(waiver.name)},
                        {"reason", Printable(waiver.reason)},
                        {"cases", waiver.cases},
                        {"maxShare", waiver.max_share}});
    }
    PageJson policies = PageJson::array();
    for (const auto& [name, meaning] : run.policies)
      policies.push_back(PageJson::array({Printable(name), Printable(meaning)}));
    runs_.push_back({{"title", RunTitle(run)},
                     {"property", Printable(run.property)},
                     {"subject", Printable(run.subject.name)},
                     {"version", Printable(run.subject.version)},
                     {"status", StatusWord(run.status)},
                     {"range", RunRange(run)},
                     {"commit", Printable(run.commit)},
                     {"judged", run.judged},
                     {"declined", run.declined},
                     {"ops", run.ops},
                     {"opsJudged", run.ops_judged},
                     {"opsWaived", run.ops_waived},
                     {"seconds", run.seconds},
                     {"scope", run.scope},
                     {"omitted", OmittedJson(run)},
                     {"policies", policies},
                     {"paste", run.paste},
                     {"recordedCases", run.recorded_cases},
                     {"recordedSteps", run.recorded_steps},
                     {"problems", ProblemsOf(run)},
                     {"notes", NotesOf(run)},
                     {"coverage", run.coverage},
                     {"waived", waived}});
  }

  void AddFinding(const Finding& finding, const PageJson& run, bool fails) {
    const Case& test_case = finding.seed.test_case;
    std::vector<std::string> steps;
    steps.reserve(test_case.steps.size());
    for (const Op& step : test_case.steps) steps.push_back(ToText(step));
    PageJson frames = PageJson::array();
    std::string picture;
    for (const Frame& frame : finding.trace.frames) {
      if (frame.step == finding.witness.step) picture = SideBySide(finding.trace, frame, false);
      frames.push_back(FrameJson(frame, finding.trace.scope));
    }
    PageJson replay = PageJson::array();
    for (const auto& [text, names] : PortableReplay(finding)) {
      replay.push_back({{"text", names.empty() ? text : Printable(text)}, {"names", names}});
    }
    const TerminalRecipe recipe = RecipeForTerminal(finding);
    findings_.push_back({{"run", run},
                         {"property", Printable(finding.seed.property)},
                         {"subject", Printable(finding.seed.subject)},
                         {"name", Printable(finding.seed.finding)},
                         {"op", OpAtFault(finding)},
                         {"harm", ClassOf(finding)},
                         {"fails", fails},
                         {"standing", StandingOf(finding, fails)},
                         {"everyday", finding.diagnosis.everyday},
                         {"farFetched", finding.diagnosis.far_fetched},
                         {"picture", picture},
                         {"title", Printable(finding.diagnosis.title)},
                         {"explanation", ExplanationOf(finding)},
                         {"differences", DifferencesJson(finding.witness.differences)},
                         {"witness", InWords(finding.witness, test_case)},
                         {"witnessStep", finding.witness.step},
                         {"counts", FindingCounts(finding)},
                         {"size", Cat(test_case.config.size.cols, "x", test_case.config.size.rows)},
                         {"steps", steps},
                         {"replay", replay},
                         {"printf", recipe.line},
                         {"printfNeeds", recipe.needs},
                         {"seed", FormatSeed(finding.seed)},
                         {"scope", NamesOf(finding.trace.scope)},
                         {"expectedLabel", Printable(finding.trace.expected_label)},
                         {"actualLabel", Printable(finding.trace.actual_label)},
                         {"frames", frames}});
  }

  std::string Page(RunStatus status, std::vector<std::string> reasons) const {
    for (std::string& reason : reasons) reason = Printable(reason);
    const PageJson data = {{"status", StatusWord(status)},
                           {"reasons", reasons},
                           {"aspects", NamesOf(Scope::All())},
                           {"mostMarks", kMostMarks},
                           {"runs", runs_},
                           {"findings", findings_},
                           {"rows", rows_.items()},
                           {"styles", styles_.items()}};
    // With no "<" in it, nothing in the data can end its script element.
    const std::string safe = absl::StrReplaceAll(Compact(data), {{"<", "\\u003c"}});
    return absl::StrReplaceAll(ForAbseil(kViewerHtml), {{"/*STYLE*/", ForAbseil(kViewerStyle)},
                                                        {"/*SCRIPT*/", ForAbseil(kViewerScript)},
                                                        {"/*DATA*/", safe}});
  }

 private:
  static PageJson DifferencesJson(const std::vector<Difference>& differences) {
    PageJson list = PageJson::array();
    for (const Difference& each : differences) {
      list.push_back({{"path", each.Path()}, {"expected", each.expected}, {"actual", each.actual}});
    }
    return list;
  }

  // A frame lists only its first differences, and may add some that no comparison gives.
  static std::pair<Marks, size_t> MarkAndCountAll(const Frame& frame, Scope scope) {
    if (frame.differences.empty()) return {Marks(frame), 0};
    Frame whole = frame;
    whole.differences = Diff(frame.expected, frame.actual, scope, kMostMarks);
    for (const Difference& listed : frame.differences) {
      if (std::ranges::find(whole.differences, listed) == whole.differences.end()) {
        whole.differences.push_back(listed);
      }
    }
    return {Marks(whole), whole.differences.size()};
  }

  PageJson FrameJson(const Frame& frame, Scope scope) {
    const auto [marks, count] = MarkAndCountAll(frame, scope);
    PageJson lines = PageJson::array();
    for (const Area area : kAreas) {
      for (const int index : marks.RowsToShow(area, kPageHistoryRows)) {
        lines.push_back(
            {std::ranges::find(kAreas, area) - kAreas.begin(), index,
             RowIndex(frame.expected, area, index), RowIndex(frame.actual, area, index),
             marks.HasRow(area, index) ? PageJson(marks.Columns(area, index)) : PageJson()});
      }
    }
    return {{"step", frame.step},
            {"lines", lines},
            {"expected", SideJson(frame.expected)},
            {"actual", SideJson(frame.actual)},
            {"differences", DifferencesJson(frame.differences)},
            {"differenceCount", count}};
  }

  static PageJson SideJson(const State& state) {
    const Margins& margins = state.margins;
    const Position at = state.cursor.at;
    return {{"cols", state.size.cols},
            {"rows", state.size.rows},
            {"history", state.history.size()},
            {"cursor", {at.row, at.col}},
            {"cursorText", AsReported(state, Cat(at.row, ",", at.col))},
            {"marginsText", AsReported(state, Cat(margins.top, "–", margins.bottom, ", ",
                                                  margins.left, "–", margins.right))},
            {"pendingWrap", state.cursor.pending_wrap},
            {"originMode", state.cursor.origin_mode},
            {"alternate", state.modes.alternate_screen},
            {"margins", {margins.top, margins.bottom, margins.left, margins.right}}};
  }

  PageJson RowIndex(const State& state, Area area, int index) {
    const Row* row = RowAt(state, area, index);
    if (row == nullptr) return nullptr;
    const size_t used = TextEnd(*row);
    PageJson cells = PageJson::array();
    for (size_t col = 0; col < used; ++col) {
      const Cell& cell = row->cells[col];
      cells.push_back(PageJson::array(
          {cell.width == 0 ? "" : ToUtf8(cell.text), cell.width, StyleIndex(cell.style)}));
    }
    return rows_.Add({{"cells", cells}, {"wrap", static_cast<int>(row->wrap)}});
  }

  size_t StyleIndex(const Style& style) {
    if (style == Style()) return default_style_;
    return styles_.Add(StyleJson(style, Printable(style.link)));
  }

  static PageJson StyleJson(const Style& style, const std::string& link) {
    return {{"foreground", style.foreground.bits},
            {"background", style.background.bits},
            {"underlineColor", style.underline_color.bits},
            {"attributes", style.attributes},
            {"underline", static_cast<int>(style.underline)},
            {"link", link}};
  }

  PageJson runs_ = PageJson::array();
  PageJson findings_ = PageJson::array();
  InternTable rows_;
  InternTable styles_;
  size_t default_style_ = styles_.Add(StyleJson({}, ""));
};

}  // namespace

std::string RunsPage(std::span<const RunRecord> runs) {
  PageData data;
  for (const RunRecord& run : runs) data.AddRun(run);
  for (const bool fails : {true, false}) {
    std::vector<std::pair<const Finding*, size_t>> findings;
    for (size_t run = 0; run < runs.size(); ++run) {
      for (const Finding& finding : fails ? runs[run].findings : runs[run].listed)
        findings.emplace_back(&finding, run);
    }
    std::ranges::stable_sort(findings, [](const auto& one, const auto& other) {
      return IsWorse(*one.first, *other.first);
    });
    for (const auto& [finding, run] : findings) data.AddFinding(*finding, run, fails);
  }
  return data.Page(OverallStatus(runs), {});
}

std::string SeedPage(const Finding& finding, RunStatus status,
                     const std::vector<std::string>& reasons) {
  PageData data;
  data.AddFinding(finding, nullptr,
                  status == RunStatus::kViolated || finding.witness.shift == Shift::kNone);
  return data.Page(status, reasons);
}

}  // namespace gridcheck
