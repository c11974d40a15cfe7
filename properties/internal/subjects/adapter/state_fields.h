// The fields of the reply to `read`.

#pragma once

#include "model/state/fields.h"
#include "model/state/state.h"
#include "properties/internal/subjects/adapter/json_fields.h"

namespace gridcheck {

// A field that is left out has a fresh terminal's value. Returns how many old rows of history
// were skipped, which hold whatever they held. Throws BadField.
size_t ReadStateFields(JsonObject object, Size size, Scope scope, State& state);

}  // namespace gridcheck
