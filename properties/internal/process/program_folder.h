#pragma once

#include <filesystem>
#include <system_error>

namespace gridcheck {

// `folder` beside the running program's `bin/`. The build tree has the layout of an installation.
inline std::filesystem::path BesideProgram(const char* folder) {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
         folder;
}

}  // namespace gridcheck
