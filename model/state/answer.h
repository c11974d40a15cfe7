// What a terminal's answer to a query means, since terminals spell the same thing in different
// ways.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/ops/op_table.h"
#include "model/state/cell.h"

namespace gridcheck {

struct Answer {
  OpKind query = OpKind::kUnknown;  // kUnknown for bytes that are no well-formed answer.
  std::string topic;                // What it is about, where a query can be about several things.
  std::vector<int> numbers;
  std::optional<Style> rendition;  // In place of numbers, for DECRQSS about SGR.
  // It settles nothing: the terminal lacks the topic, or terminals rightly differ on it.
  bool open = false;
  // As it was sent. The model has none for an SGR, or for what a terminal says of itself.
  std::string bytes;

  // Only the model sets these. For a checksum, how many blanks may or may not count; for tab stops,
  // the column after which any may follow.
  int leeway = 0;
  bool optional = false;  // The subject does not claim to know the query.

  bool operator==(const Answer&) const = default;
};

// Whether two answers to one query say the same, their renditions aside. If `exact`, they must also
// be spelled alike, and a lack is no excuse.
bool SayTheSame(const Answer& expected, const Answer& actual, bool exact);

}  // namespace gridcheck
