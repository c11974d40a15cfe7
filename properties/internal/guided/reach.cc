#include "properties/internal/guided/reach.h"

#include <cxxabi.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/process/child_process.h"
#include "reports/internal/phrases.h"

namespace gridcheck {
namespace {

absl::StatusOr<bool> SaveProfileInWorker(check::Fuzzer* const& fuzzer, const std::string& folder) {
  fuzzer->SaveProfile(folder);
  return true;
}

absl::StatusOr<std::string> ExportProfile(const check::Fuzzer& fuzzer, const std::string& folder) {
  constexpr Patience kLlvmPatience = {.busy_seconds = 300, .idle_seconds = 60};
  constexpr const char* kCommands =
      R"("$0" merge *.profraw -o all && )"
      R"("$1" export -skip-expansions -instr-profile=all -ignore-filename-regex="$2" "$3" && echo)";
  ASSIGN_OR_RETURN(
      const auto child,
      ChildProcess::Start({"sh", "-c", kCommands, fuzzer.llvm_profdata, fuzzer.llvm_cov,
                           fuzzer.not_core, Cat("/proc/", getpid(), "/exe")},
                          folder));
  std::string_view line;
  if (child->Await(kLlvmPatience, line) == ChildProcess::Event::kLine) return std::string(line);
  return absl::UnavailableError(
      Cat("cannot count the lines that were reached, which takes "
          "llvm-profdata and llvm-cov: ",
          Printable(child->errors())));
}

// The name of a static function starts with that of its file.
std::string PlainFunctionName(std::string name) {
  name.erase(0, name.find_last_of(":;") + 1);
  const std::unique_ptr<char, void (*)(void*)> demangled(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                             : nullptr,
      std::free);
  if (demangled != nullptr) name = demangled.get();
  name = absl::StrReplaceAll(name, {{"(anonymous namespace)::", ""}, {"[abi:cxx11]", ""}});
  return name.substr(0, name.find('('));
}

std::string LargestUnreached(const nlohmann::json& data) {
  constexpr size_t kMostNamed = 8;
  struct Function {
    std::string name;
    int lines = 0;
    bool reached = false;
  };
  std::set<std::filesystem::path> counted;
  for (const nlohmann::json& file : data.at("files"))
    counted.insert(file.at("filename").get<std::string>());
  // By place, so that the instances of a template are one function.
  std::map<std::string, Function> all;
  for (const nlohmann::json& one : data.at("functions")) {
    const nlohmann::json& body = one.at("regions").at(0);
    const int first_line = body.at(0);
    const std::filesystem::path file = one.at("filenames").at(0).get<std::string>();
    if (!counted.contains(file)) continue;
    Function& function = all[Cat(file.string(), ":", first_line)];
    function = {
        Cat(PlainFunctionName(one.at("name")), " (", file.filename().string(), ":", first_line),
        body.at(2).get<int>() - first_line + 1, function.reached || one.at("count") != 0};
  }
  std::vector<Function> unreached;
  for (const auto& [place, function] : all) {
    if (!function.reached) unreached.push_back(function);
  }
  if (unreached.empty()) return "it reaches every function";
  std::ranges::stable_sort(unreached, std::greater(), &Function::lines);
  std::string words =
      Cat("it never reaches ", CountOf(unreached.size(), "function"), "; the largest");
  for (size_t i = 0; i < std::min(unreached.size(), kMostNamed); ++i) {
    words += Cat(i == 0 ? ": " : ", ", unreached[i].name, ", ", CountOf(unreached[i].lines, "line"),
                 ")");
  }
  return words;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReachOfCorpus(const JudgeSet& judges, const Course& course,
                                                       check::Fuzzer& fuzzer,
                                                       std::span<const Seed> corpus) {
  std::error_code ignored;
  std::string folder = std::filesystem::temp_directory_path(ignored) / "gridcheck-profile-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return absl::ErrnoToStatus(errno, "cannot make " + folder);
  const absl::Cleanup remove = [&] { std::filesystem::remove_all(folder, ignored); };
  // A new worker has counted nothing.
  RETURN_IF_ERROR(judges.subjects().Restart());
  for (const Seed& seed : corpus) {
    Evidence evidence;
    RETURN_IF_ERROR(
        judges.For(seed.property)->judge().Rule(seed.test_case, evidence, course).status());
    RETURN_IF_ERROR(judges.subjects().Apart(SaveProfileInWorker, &fuzzer, folder).status());
  }
  ASSIGN_OR_RETURN(const std::string text, ExportProfile(fuzzer, folder));
  try {
    const nlohmann::json data = nlohmann::json::parse(text).at("data").at(0);
    const auto share = [&](const char* what) {
      const nlohmann::json& total = data.at("totals").at(what);
      return absl::StrFormat("%s of %s %s (%.1f%%)", WithCommas(total.at("covered")),
                             WithCommas(total.at("count")), what,
                             total.at("percent").get<double>());
    };
    return std::vector{Cat("the corpus of ", CountOf(corpus.size(), "seed"), " reaches ",
                           share("lines"), " and ", share("branches")),
                       LargestUnreached(data)};
  } catch (const nlohmann::json::exception& error) {
    return absl::InternalError(Cat("cannot read what llvm-cov wrote: ", error.what()));
  }
}

}  // namespace gridcheck
