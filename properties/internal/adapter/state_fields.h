// The fields of the reply to `read`.

#pragma once

#include <nlohmann/json_fwd.hpp>

#include "model/internal/scope.h"
#include "model/internal/state.h"

namespace gridcheck {

// What the protocol has no field for.
inline constexpr Scope kUnshowable = {Aspect::kWrapPadding, Aspect::kMarkTarget,
                                      Aspect::kRepeatable, Aspect::kColorForm};

// A field that is left out has a fresh terminal's value. Throws BadField.
void ReadStateFields(const nlohmann::json& object, Size size, Scope scope, State& state);

}  // namespace gridcheck
