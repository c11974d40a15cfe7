#include "reports/internal/scale.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <vector>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/decoder.h"
#include "model/reference/reference.h"
#include "reports/internal/phrases.h"

namespace gridcheck {
namespace {

// Most faults shrink to far less than these.
constexpr uint64_t kLargeSide = 16;
constexpr uint64_t kLargeCount = 100;
constexpr uint64_t kLargeWrite = 1000;

struct Amounts {
  Size size;
  uint64_t argument = 0;
  uint64_t write = 0;
  std::set<std::string> styles;
  std::set<std::string> links;
  std::set<std::u32string> clusters;

  void Add(const Op& op) {
    using enum ArgType;
    for (size_t i = 0; const ArgType type : SpecOf(op.kind).args) {
      const Arg value = std::max<Arg>(op.args[i++], 0);
      const bool counts = type == kRow || type == kCol || type == kRowCount || type == kColCount;
      if (counts) argument = std::max<uint64_t>(argument, value);
    }
    if (op.kind == OpKind::kResize) {
      size = {std::max(size.cols, SizeOf(op).cols), std::max(size.rows, SizeOf(op).rows)};
    }
    if (op.kind == OpKind::kSgr) styles.insert(op.text);
    if (op.kind == OpKind::kLink) links.insert(op.text);
    if (op.kind == OpKind::kPrint) AddClusters(ToCodePoints(op.text));
  }

  void AddClusters(const std::u32string& text) {
    for (size_t first = 0, end = 1; first < text.size(); first = end++) {
      while (end < text.size() && WidthOf(text[end]) == 0) ++end;
      if (end - first > 1) clusters.insert(text.substr(first, end - first));
    }
  }
};

}  // namespace

std::string ScaleOf(const Case& test_case) {
  Amounts amounts = {test_case.config.size};
  Reference model;
  model.Reset(test_case.config);
  Decoder decoder;
  for (const Op& step : test_case.steps) {
    model.Apply(step);
    std::vector<Op> ops;
    if (step.kind == OpKind::kBytes) decoder.Feed(step.text, ops);
    for (const Op& op : ops) amounts.Add(op);
    amounts.Add(step);
    amounts.write = std::max<uint64_t>(amounts.write, step.text.size());
  }
  std::string words;
  const auto name = [&](uint64_t amount, uint64_t least, const char* before, const char* after) {
    if (amount >= least) words += Cat(words.empty() ? "" : ", ", before, WithCommas(amount), after);
  };
  name(amounts.size.cols, kLargeSide, "", " columns");
  name(amounts.size.rows, kLargeSide, "", " rows");
  name(amounts.argument, kLargeCount, "an argument of ", "");
  name(amounts.styles.size(), kLargeCount, "", " styles");
  name(amounts.links.size(), kLargeCount, "", " links");
  name(amounts.clusters.size(), kLargeCount, "", " clusters");
  name(model.rows_scrolled_off(), kLargeCount, "", " rows scrolled off");
  name(amounts.write, kLargeWrite, "a write of ", " bytes");
  return words;
}

}  // namespace gridcheck
