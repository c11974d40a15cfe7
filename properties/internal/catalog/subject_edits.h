// Changes the text of a valid subject file, and leaves every other line as a person wrote it.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/grid/policy.h"

namespace gridcheck {

// A file at `path` that starts `command` in the working directory. It has no command if that is
// empty.
std::string NewSubjectText(const std::string& path, const std::vector<std::string>& command);

// The text of a file whose paths start at `folder`, for a copy at `path`.
std::string MovedTo(const std::string& path, std::string_view text, const std::string& folder);

// With `policy` in place of its policy lines.
std::string WithPolicy(std::string_view text, const Policy& policy);

// With `lines`, which may be empty, in place of those that start with `keyword`.
std::string WithLines(std::string_view text, std::string_view keyword, std::string_view lines);

std::string WithoutWaiver(std::string_view text, std::string_view name);
std::string WithWaiverAsComment(std::string_view text, std::string_view name);

// The folder that holds the file, as an absolute path.
std::string FolderOf(const std::string& path);

}  // namespace gridcheck
