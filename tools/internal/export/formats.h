// An exported test as text, in each language.

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/internal/export/regression.h"

namespace gridcheck {

struct ExportFormat {
  std::string_view name;
  std::string (*write)(const ExportedTest& test);
};

std::span<const ExportFormat> AllExportFormats();

// The test's notes as comment lines that start with `mark`.
std::string NotesAsComment(const ExportedTest& test, std::string_view mark);

// shell_script.cc
std::string AsShellScript(const ExportedTest& test);

}  // namespace gridcheck
