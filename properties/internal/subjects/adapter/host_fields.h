// The requests of gridcheck/host.h in the adapter protocol. The readers throw BadField.

#pragma once

#include <string>
#include <vector>

#include "properties/internal/subject/subject.h"
#include "properties/internal/subjects/adapter/json_fields.h"

namespace gridcheck {

std::vector<std::string> ReadDamageModes(JsonObject greeting);

// One line, with its line feed.
std::string HostRequest(const Action& request, const Abilities& abilities);
void ReadHostFields(JsonObject reply, Request request, const Abilities& abilities, HostView& view);

}  // namespace gridcheck
