// The gridcheck command: binds the subcommands' descriptions to CLI11.

#include <CLI/CLI.hpp>
#include <charconv>
#include <exception>
#include <iostream>
#include <type_traits>
#include <utility>

#include "model/base/text.h"
#include "properties/internal/subjects/live/agent.h"
#include "tools/internal/commands/commands.h"
#include "tools/internal/version.h"

namespace gridcheck {
namespace {

// Decimal only: CLI11's own conversion reads 010 as octal and wraps -1 to a huge count.
template <typename Number>
Number ParseWholeNumber(const std::string& flag, const std::string& text) {
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc::result_out_of_range) {
    throw CLI::ValidationError(flag, Quote(text) + " is too large");
  }
  if (error != std::errc() || stop != end || text[0] == '-') {
    throw CLI::ValidationError(flag, Quote(text) + " is not a whole number of 0 or more");
  }
  return number;
}

template <typename Number, typename Target>
CLI::Option* BindNumber(CLI::App& app, const Flag& flag, Target* target) {
  const auto store = [name = flag.name, target](const std::string& text) {
    *target = ParseWholeNumber<Number>(name, text);
  };
  return app.add_option_function<std::string>(flag.name, store, flag.help)->type_name("N");
}

template <typename Target>
CLI::Option* BindTarget(CLI::App& app, const Flag& flag, Target* target) {
  if constexpr (std::is_same_v<Target, bool>) {
    return app.add_flag_callback(
        flag.name, [target] { *target = true; }, flag.help);
  } else if constexpr (std::is_integral_v<Target>) {
    return BindNumber<Target>(app, flag, target)->default_str(std::to_string(*target));
  } else if constexpr (std::is_same_v<Target, std::string>) {
    return app.add_option(flag.name, *target, flag.help)->default_str(*target);
  } else if constexpr (std::is_same_v<Target, std::vector<std::string>>) {
    return app.add_option(flag.name, *target, flag.help)->allow_extra_args(flag.name[0] != '-');
  } else {
    return BindNumber<typename Target::value_type>(app, flag, target);
  }
}

void BindCommand(CLI::App& app, const Command& command, const std::string& task) {
  CLI::App* subcommand = app.add_subcommand(command.name, command.summary)->group(task);
  subcommand->footer("Example:\n  " + command.example);
  for (const Flag& flag : command.flags) {
    CLI::Option* option = std::visit(
        [&](auto* target) { return BindTarget(*subcommand, flag, target); }, flag.target);
    option->required(flag.required);
    if (!flag.choices.empty()) option->check(CLI::IsMember(flag.choices));
  }
}

// A message may have lines of its own, such as an adapter's standard error.
int Complain(std::string_view message) {
  std::cout.flush();
  std::cerr << "gridcheck: ";
  for (size_t end = 0; end != std::string_view::npos; message.remove_prefix(end + 1)) {
    end = message.find('\n');
    std::cerr << Printable(message.substr(0, end)) << '\n';
  }
  return kExitNoVerdict;
}

int Main(int argc, char** argv) {
  CLI::App app("Finds bugs in terminal emulator cores.", "gridcheck");
  app.set_version_flag("--version", VersionLine());
  app.footer(
      "To begin:\n  gridcheck run --subject xtermjs --cases 1000\n"
      "  gridcheck COMMAND --help\n\n"
      "Exit status: 0 judged and clean, 2 a property was violated, 1 no verdict.");
  app.require_subcommand(0, 1);
  const std::pair<std::string, std::vector<Command>> tasks[] = {
      {"Check a terminal", {RunCommand(), BaselineCommand(), SubjectsCommand(), ProbeCommand()}},
      {"Read a finding",
       {ReplayCommand(), ShrinkCommand(), ExportCommand(), CompareCommand(), ReportCommand(),
        FindingsCommand()}},
      {"Work with recordings and programs",
       {CheckCommand(), RenderCommand(), LogCommand(), SnapshotCommand(), ExecCommand()}},
      {"Measure gridcheck itself", {BenchCommand(), FaultsCommand(), ExploreCommand()}}};
  std::vector<Command> commands;
  for (const auto& [task, its_commands] : tasks) {
    for (const Command& command : its_commands) {
      BindCommand(app, commands.emplace_back(command), task);
    }
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    return Complain(Printable(error.what()) + "\nRun with --help for the options.");
  }
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    const absl::StatusOr<int> status = command.run();
    if (!status.ok()) return Complain(std::string(status.status().message()));
    if (!std::cout.flush()) return Complain("cannot write to standard output");
    return *status;
  }
  std::cerr << app.help();
  return kExitNoVerdict;
}

}  // namespace
}  // namespace gridcheck

int main(int argc, char** argv) {
  gridcheck::ServeIfAgent();
  try {
    return gridcheck::Main(argc, argv);
  } catch (const std::bad_alloc&) {
    return gridcheck::Complain("out of memory");
  } catch (const std::exception& error) {
    return gridcheck::Complain(error.what());
  }
}
