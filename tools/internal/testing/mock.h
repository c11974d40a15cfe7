// Subject files for mock_adapter.py.
#pragma once

#include <filesystem>
#include <string>

#include "tools/internal/testing/shell.h"

namespace gridcheck {

inline std::string MockCommand() {
  const std::string script = std::filesystem::absolute("tools/internal/testing/mock_adapter.py");
  // It is started hundreds of times, and the first python3 on the path may be a slow wrapper.
  return Cat("/usr/bin/python3 -S \"", script, "\"");
}

// Writes `name`.subject, for a mock with these options.
inline void WriteMock(const Shell& shell, std::string_view name, std::string_view options,
                      std::string_view more_lines = "") {
  shell.Write(Cat(name, ".subject"),
              Cat("gridcheck-subject 1\ncommand ", MockCommand(), " ", options, "\n", more_lines));
}

// The files in `folder` that say clean.
inline std::string GreenFiles(const Shell& shell, const std::string& folder) {
  return shell
      .Run(Cat(
          "cd ", folder,
          R"( && grep -lsE '"status": ?"clean"|gridcheck: clean' manifest.json summary.md report.html;
      grep -ls '<testsuites[^>]* failures="0" errors="0"' junit.xml)"))
      .out;
}

}  // namespace gridcheck
