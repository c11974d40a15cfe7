#include "reports/internal/manifest.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/finding_order.h"
#include "reports/internal/reports.h"
#include "seeds/internal/files.h"

namespace gridcheck {
namespace {

using ManifestJson = nlohmann::ordered_json;
using Coverage = decltype(RunRecord::coverage);

constexpr size_t kMaxManifestBytes = 256 << 20;
constexpr int kMaxManifestDepth = 16;
constexpr std::pair<RunStatus, std::string_view> kStatusNames[] = {
    {RunStatus::kClean, "clean"},
    {RunStatus::kViolated, "violated"},
    {RunStatus::kNoVerdict, "no_verdict"},
    {RunStatus::kInterrupted, "interrupted"},
    {RunStatus::kRunning, "running"}};

const auto& NamesFor(RunStatus /*type*/) { return kStatusNames; }
const auto& NamesFor(Shift /*type*/) { return kShiftNames; }
const auto& NamesFor(Oracle /*type*/) { return kOracleNames; }
const auto& NamesFor(Flaw /*type*/) { return kFlawNames; }
const auto& NamesFor(Area /*type*/) { return kAreaNames; }
auto NamesFor(const std::optional<Field>& /*type*/) {
  std::vector<std::pair<std::optional<Field>, std::string_view>> names = {{std::nullopt, ""}};
  for (int i = 0; const FieldSpec& spec : kFieldTable)
    names.emplace_back(static_cast<Field>(i++), spec.name);
  return names;
}

template <typename Value>
concept Named = requires(Value value) {
  NamesFor(value);
};

// For a field that earlier manifests of this schema lack. It then keeps the value that it has.
constexpr bool kAdded = true;

// Stored as 16 hexadecimal digits, since many JSON readers round large numbers.
struct Digest {
  uint64_t& value;
};

// Each record's fields are listed once, for both the writer and the reader.
void ListFields(auto& field, Software& software) {
  field("name", software.name);
  field("version", software.version);
}

void ListFields(auto& field, WaiverUse& waiver) {
  field("name", waiver.name);
  field("reason", waiver.reason);
  field("cases", waiver.cases);
  field("max_share", waiver.max_share);
  field("first_case", waiver.first_case, kAdded);
  field("seed_path", waiver.seed_path, kAdded);
  field("provoked", waiver.provoked, kAdded);
}

void ListFields(auto& field, WrongWidth& range) {
  field("first", range.first);
  field("last", range.last);
  field("expected", range.expected);
  field("actual", range.actual);
}

void ListFields(auto& field, NamedCount& seen) {
  field("name", seen.name);
  field("count", seen.count);
  field("first_case", seen.first_case);
}

void ListFields(auto& field, Omission& omission) {
  field("reason", omission.reason);
  field("names", omission.names);
}

void ListFields(auto& field, PolicyInForce& policy) {
  field("name", policy.name);
  field("meaning", policy.meaning);
}

void ListFields(auto& field, Difference& difference) {
  std::string path = difference.Path();
  field("path", path);
  field("expected", difference.expected);
  field("actual", difference.actual);
  // A manifest that has only the path gives a difference that prints as that path.
  if (path != difference.Path()) {
    difference.flaw = path == "crash"  ? Flaw::kCrash
                      : path == "hang" ? Flaw::kHang
                                       : Flaw::kWrongValue;
    difference.part = difference.IsBreakdown() ? "" : path;
  }
  field("flaw", difference.flaw, kAdded);
  field("area", difference.area, kAdded);
  field("field", difference.field, kAdded);
  field("row", difference.row, kAdded);
  field("col", difference.col, kAdded);
  field("part", difference.part, kAdded);
}

void ListFields(auto& field, Finding& finding) {
  field("seed_path", finding.seed_path);
  field("replay", finding.replay_command);
  field("count", finding.count);
  field("original_steps", finding.original_steps);
  field("step", finding.witness.step);
  field("differences", finding.witness.differences);
  field("shift", finding.witness.shift, kAdded);
  field("harms", finding.witness.harms, kAdded);
  field("near_old_fault", finding.near_old_fault, kAdded);
  field("oracle", finding.oracle, kAdded);
  field("base", finding.base, kAdded);
  field("seed", finding.seed);
  Diagnosis& diagnosis = finding.diagnosis;
  std::string its_class(ClassOf(finding));  // It follows from the rest, so it is only written.
  field("title", diagnosis.title, kAdded);
  field("class", its_class, kAdded);
  field("rule", diagnosis.rule, kAdded);
  field("rule_section", diagnosis.section, kAdded);
  field("contested", diagnosis.contested, kAdded);
  field("alone", diagnosis.alone, kAdded);
  field("loses_text", diagnosis.loses_text, kAdded);
  field("op", diagnosis.op, kAdded);
  field("everyday", diagnosis.everyday, kAdded);
  field("far_fetched", diagnosis.far_fetched, kAdded);
  field("cause", diagnosis.cause, kAdded);
  field("symptoms", diagnosis.symptoms, kAdded);
}

void ListFields(auto& field, RunRecord& run) {
  Digest digest = {run.digest};
  Digest setup = {run.setup};
  field("status", run.status);
  field("property", run.property);
  field("subject", run.subject);
  field("against", run.against);
  field("base", run.base, kAdded);
  field("generator", run.generator);
  field("seed", run.seed);
  field("start", run.start);
  field("cases", run.cases);
  field("finished", run.finished);
  field("shard", run.shard);
  field("shards", run.shards);
  field("whole_start", run.whole_start);
  field("whole_cases", run.whole_cases);
  field("commit", run.commit);
  field("unicode", run.unicode);
  field("digest", digest);
  field("judged", run.judged);
  field("declined", run.declined);
  field("odd_cases", run.odd_cases, kAdded);
  field("ops", run.ops);
  field("ops_judged", run.ops_judged);
  field("ops_waived", run.ops_waived);
  field("seconds", run.seconds);
  field("cpu_seconds", run.cpu_seconds);
  field("problems", run.problems);
  field("errors", run.errors, kAdded);
  field("unrepeated", run.unrepeated, kAdded);
  field("declined_for", run.declined_for, kAdded);
  field("tolerated", run.tolerated, kAdded);
  field("notes", run.notes, kAdded);
  field("left_out", run.left_out, kAdded);
  field("setup", setup, kAdded);
  field("merged", run.merged, kAdded);
  field("min_judged", run.min_judged, kAdded);
  field("require_coverage", run.require_coverage, kAdded);
  field("scope", run.scope);
  field("omitted", run.omitted, kAdded);
  field("policies", run.policies, kAdded);
  field("coverage", run.coverage);
  field("cells_redrawn", run.redraws.cells, kAdded);
  field("cells_changed", run.redraws.needed, kAdded);
  field("pairs", run.pairs, kAdded);
  field("missed_pairs", run.missed_pairs, kAdded);
  field("wrong_widths", run.wrong_widths, kAdded);
  field("waived", run.waived);
  field("findings", run.findings);
  field("listed", run.listed, kAdded);
  field("gate", run.gate, kAdded);
  field("has_record", run.has_record, kAdded);
  field("recorded_cases", run.recorded_cases, kAdded);
  field("recorded_steps", run.recorded_steps, kAdded);
  field("unsorted", run.unsorted, kAdded);
  field("paste", run.paste, kAdded);
}

template <typename Value>
ManifestJson Encode(Value& value) {
  ManifestJson json;
  if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
    json = value;
  } else if constexpr (Named<Value>) {
    json = NameIn(NamesFor(value), value);
  } else if constexpr (std::is_same_v<Value, Digest>) {
    json = Cat(absl::Hex(value.value, absl::kZeroPad16));
  } else if constexpr (std::is_same_v<Value, Seed>) {
    json = FormatSeed(value);
  } else if constexpr (std::is_same_v<Value, Coverage>) {
    json = ManifestJson::object();
    for (const auto& [name, count] : value) json[name] = count;
  } else if constexpr (requires { value.begin(); }) {
    json = ManifestJson::array();
    for (auto& item : value) json.push_back(Encode(item));
  } else {
    auto put = [&](const char* name, auto& member, bool /*added*/ = false) {
      json[name] = Encode(member);
    };
    ListFields(put, value);
  }
  return json;
}

// Keeps the first error and reads on, so that no caller has to check.
class ManifestReader {
 public:
  const std::string& error() const { return error_; }

  template <typename Record>
  void Read(const ManifestJson& json, const std::string& path, Record& record) {
    if (!Require(json.is_object(), path, "an object")) return;
    auto get = [&](const char* name, auto& member, bool added = false) {
      if (added && !json.contains(name)) return;
      const std::string inner = Cat(path, path.empty() ? "" : ".", name);
      if (Require(json.contains(name), inner, "present")) Read(json[name], inner, member);
    };
    ListFields(get, record);
  }

  template <typename Item>
  void Read(const ManifestJson& json, const std::string& path, std::vector<Item>& items) {
    if (!Require(json.is_array(), path, "a list")) return;
    for (size_t i = 0; i < json.size() && error_.empty(); ++i) {
      Read(json[i], Cat(path, "[", i, "]"), items.emplace_back());
    }
  }

  void Read(const ManifestJson& json, const std::string& path, Coverage& coverage) {
    if (!Require(json.is_object(), path, "an object")) return;
    for (const auto& [name, count] : json.items()) {
      Read(count, Cat(path, ".", name), coverage.emplace_back(name, 0).second);
    }
  }

  void Read(const ManifestJson& json, const std::string& path, std::string& text) {
    if (Require(json.is_string(), path, "a string")) text = json.get<std::string>();
  }

  void Read(const ManifestJson& json, const std::string& path, uint64_t& count) {
    if (Require(json.is_number_unsigned(), path, "a whole number")) count = json.get<uint64_t>();
  }

  void Read(const ManifestJson& json, const std::string& path, int& number) {
    const bool fits = json.is_number_integer() && json.get<double>() >= -1 &&
                      json.get<double>() <= std::numeric_limits<int>::max();
    if (Require(fits, path, "a whole number below 2^31")) number = json.get<int>();
  }

  void Read(const ManifestJson& json, const std::string& path, bool& flag) {
    if (Require(json.is_boolean(), path, "true or false")) flag = json.get<bool>();
  }

  void Read(const ManifestJson& json, const std::string& path, double& number) {
    if (Require(json.is_number(), path, "a number")) number = json.get<double>();
  }

  template <Named Value>
  void Read(const ManifestJson& json, const std::string& path, Value& value) {
    std::string name;
    Read(json, path, name);
    for (const auto& [known, its_name] : NamesFor(value)) {
      if (its_name != name) continue;
      value = known;
      return;
    }
    Require(false, path, std::is_same_v<Value, RunStatus> ? "a known status" : "a known name");
  }

  void Read(const ManifestJson& json, const std::string& path, Digest& digest) {
    std::string digits;
    Read(json, path, digits);
    const char* end = digits.data() + digits.size();
    Require(digits.size() == 16 && std::from_chars(digits.data(), end, digest.value, 16).ptr == end,
            path, "16 hexadecimal digits");
  }

  void Read(const ManifestJson& json, const std::string& path, Seed& seed) {
    std::string text;
    Read(json, path, text);
    absl::StatusOr<Seed> parsed = ParseSeed(text, path);
    if (parsed.ok()) {
      seed = *std::move(parsed);
    } else if (error_.empty()) {
      error_ = std::string(parsed.status().message());
    }
  }

  void CheckConsistent(const RunRecord& run) {
    const uint64_t room = std::numeric_limits<uint64_t>::max() - run.start;
    Require(run.cases <= room && run.left_out <= room - run.cases, "cases",
            "a range that ends below 2^64");
    Require(run.finished <= run.cases, "finished", "at most `cases`");
    Require(run.shard >= 1 && run.shard <= run.shards, "shard", "from 1 to `shards`");
    Require(run.status != RunStatus::kClean || run.findings.empty(), "findings",
            "empty in a clean run");
    for (const auto* list : {&run.findings, &run.listed}) {
      for (const Finding& finding : *list) {
        Require(!finding.witness.differences.empty(), "findings", "given with their differences");
      }
    }
  }

 private:
  bool Require(bool holds, const std::string& path, std::string_view what) {
    if (!holds && error_.empty()) error_ = Cat(Printable(path), ": must be ", what);
    return holds;
  }

  std::string error_;
};

}  // namespace

std::string_view NameOf(RunStatus status) { return NameIn(kStatusNames, status); }

std::string FormatManifest(const RunRecord& run) {
  ManifestJson json = {{"schema", kManifestSchema}, {"exit_status", ExitStatus(run.status)}};
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): Encode only reads.
  json.update(Encode(const_cast<RunRecord&>(run)));
  return json.dump(2, ' ', false, ManifestJson::error_handler_t::replace) + "\n";
}

absl::StatusOr<RunRecord> ParseManifest(std::string_view text, std::string_view name) {
  const std::string file = Printable(name);
  const auto shallow = [](int depth, auto /*event*/, auto& /*value*/) {
    return depth < kMaxManifestDepth;
  };
  ManifestJson json;
  try {
    json = ManifestJson::parse(text, shallow);
  } catch (const ManifestJson::parse_error& error) {
    const auto line = std::ranges::count(text.substr(0, error.byte), '\n') + 1;
    return BadInput(file, ":", line, ": not valid JSON");
  } catch (const ManifestJson::out_of_range&) {
    return BadInput(file, ": holds a number that is too large");
  }
  if (!json.is_object() || !json["schema"].is_number_unsigned()) {
    return BadInput(file, ": not a gridcheck manifest: it has no `schema` number");
  }
  if (json["schema"] != kManifestSchema) {
    return BadInput(file, ": manifest schema ", json["schema"].get<uint64_t>(),
                    " is not supported; this gridcheck reads schema ", kManifestSchema);
  }
  RunRecord run;
  ManifestReader reader;
  reader.Read(json, "", run);
  reader.CheckConsistent(run);
  // Such a manifest does not say which of its problems came from counts, so all of them stand.
  run.from_first_release = !json.contains("errors");
  if (run.from_first_release) run.errors = run.problems;
  if (!reader.error().empty()) return BadInput(file, ": ", reader.error());
  return run;
}

absl::Status WriteManifest(const RunRecord& run, const std::string& folder) {
  return WriteFileAtomically(folder + "/manifest.json", FormatManifest(run));
}

absl::StatusOr<RunRecord> ReadManifest(const std::string& folder) {
  const std::string path = folder + "/manifest.json";
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxManifestBytes));
  return ParseManifest(text, path);
}

}  // namespace gridcheck
