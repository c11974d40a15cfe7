// Words and bytes as a shell takes them. reports.h has those that other libraries use.

#pragma once

#include <string>
#include <string_view>

#include "model/ops/op_table.h"
#include "reports/internal/reports.h"

namespace gridcheck {

// What printf turns into `bytes`, to stand between single quotes. It is ASCII and uses only what
// POSIX printf knows, so it survives any shell and any clipboard.
std::string PrintfFormat(std::string_view bytes);

// The sequence that asks xterm and its relatives for a new size.
std::string ResizeRequest(Arg cols, Arg rows);

}  // namespace gridcheck
