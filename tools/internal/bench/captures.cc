// Workloads from what real programs wrote.

#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "seeds/internal/files.h"
#include "tools/internal/bench/workloads.h"
#include "tools/internal/playback/playback.h"

namespace gridcheck {
namespace {

// `bytes` must not be empty.
Workload Repeating(std::string name, Size size, std::string bytes) {
  return {std::move(name), size, [bytes = std::move(bytes)](size_t limit) {
            std::string copies = bytes;
            while (copies.size() + bytes.size() <= limit) copies += bytes;
            return copies;
          }};
}

struct CapturedProgram {
  Size size;
  std::string bytes;
};

}  // namespace

absl::StatusOr<std::vector<Workload>> CapturedWorkloads(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, size_t{64} << 20));
  std::map<std::string, CapturedProgram> programs;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    try {
      const auto capture = nlohmann::json::parse(line);
      const std::string name = capture.at("name");
      CapturedProgram& program = programs[name.substr(0, name.find('_'))];
      program.size = {capture.at("cols"), capture.at("rows")};
      program.bytes += capture.at("input").get<std::string>();
    } catch (const nlohmann::json::exception&) {
      return BadInput(path, ": a line is not a capture with a name, cols, rows and input");
    }
  }
  std::vector<Workload> workloads;
  for (auto& [name, program] : programs) {
    if (!program.bytes.empty()) {
      workloads.push_back(Repeating(name, program.size, std::move(program.bytes)));
    }
  }
  return workloads;
}

absl::StatusOr<Workload> RecordedWorkload(const std::string& path) {
  ASSIGN_OR_RETURN(const Case recording, ReadAsCase({.path = path}, {}));
  std::string bytes;
  for (const Op& step : recording.steps) {
    if (step.kind == OpKind::kBytes) bytes += step.text;
  }
  if (bytes.empty()) return BadInput(Printable(path), ": the recording has no output");
  return Repeating(Printable(path.substr(path.rfind('/') + 1)), recording.config.size,
                   std::move(bytes));
}

}  // namespace gridcheck
