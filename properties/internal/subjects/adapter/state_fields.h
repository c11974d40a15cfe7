// The fields of the reply to `read`.

#pragma once

#include <nlohmann/json_fwd.hpp>

#include "model/state/fields.h"
#include "model/state/state.h"

namespace gridcheck {

// A field that is left out has a fresh terminal's value. Throws BadField.
void ReadStateFields(const nlohmann::json& object, Size size, Scope scope, State& state);

}  // namespace gridcheck
