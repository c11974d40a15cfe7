// For tests that use the command as a person does.
//
//   const Shell shell;
//   shell.Write("in.raw", "hello");
//   EXPECT_EQ(shell.Run("gridcheck render in.raw --rows 1").out, "hello\n");

#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <ostream>
#include <string>
#include <string_view>

#include "model/base/cat.h"
#include "reports/internal/reports.h"
#include "seeds/internal/files.h"

namespace gridcheck {

struct ShellResult {
  int status = -1;
  std::string out;
  std::string err;

  friend std::ostream& operator<<(std::ostream& stream, const ShellResult& result) {
    return stream << "status " << result.status << "\n" << result.out << result.err;
  }
};

// Owns a scratch folder, which is the working directory of its commands.
class Shell {
 public:
  Shell() : folder_(testing::TempDir() + "gridcheck-test-XXXXXX") {
    EXPECT_NE(mkdtemp(folder_.data()), nullptr) << folder_;
  }
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell() { EXPECT_EQ(std::system(("rm -rf " + ShellQuote(folder_)).c_str()), 0); }

  // Runs `script` in sh, with the built `gridcheck` on PATH and the top of the tree in $TOP.
  ShellResult Run(std::string_view script, std::string_view input = "") const {
    Write(".in", input);
    const std::string line = Cat("export TOP=\"$PWD\" PATH=", ShellQuote(GRIDCHECK_BIN_DIR),
                                 ":\"$PATH\"; unset GITHUB_STEP_SUMMARY; cd ", ShellQuote(folder_),
                                 " && (\n", script, "\n) <.in >.out 2>.err");
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, Read(".out"), Read(".err")};
  }

  std::string Path(std::string_view name) const { return Cat(folder_, "/", name); }

  void Write(std::string_view name, std::string_view contents) const {
    EXPECT_TRUE(WriteFileAtomically(Path(name), contents).ok()) << name;
  }

  std::string Read(std::string_view name) const {
    const absl::StatusOr<std::string> contents = ReadFile(Path(name), size_t{1} << 30U);
    EXPECT_TRUE(contents.ok()) << contents.status();
    return contents.value_or("");
  }

 private:
  std::string folder_;
};

}  // namespace gridcheck
