// The text of the ops that carry some, other than print.

#pragma once

#include <string>

#include "model/base/rng.h"

namespace gridcheck {

// With `malformed`, sometimes colours that are cut short or out of range.
std::string DrawSgr(Rng& rng, bool malformed);
std::string DrawLink(Rng& rng);
std::string DrawTitle(Rng& rng);
int DrawPrivateMode(Rng& rng);
// Also those with an op of their own, those that are only remembered, and unknown ones. It is
// often a rival of the `other` mode.
int DrawAnyPrivateMode(Rng& rng, int64_t other);
std::string DrawSettingName(Rng& rng);  // For DECRQSS.

// A whole sequence that changes nothing on the grid.
std::string DrawUnknownSequence(Rng& rng);

// A request for an answer, or for a resize.
std::string DrawQuery(Rng& rng);
std::string DrawRequestToResize(Rng& rng);
std::string DrawInputMode(Rng& rng);
std::string DrawAnySequence(Rng& rng);
// A whole string whose body has about `limit` bytes.
std::string DrawStringAtLimit(Rng& rng, int limit);

// An OSC that sets, resets or asks for colours, or is a shell's mark. Some are malformed.
std::string DrawCommandForHost(Rng& rng);

// What ends a run of text without starting a sequence: a control, DEL or invalid UTF-8.
std::string DrawStrayBytes(Rng& rng);
// Those, or a sequence that is broken, unfinished, interrupted or at a limit.
std::string DrawBrokenBytes(Rng& rng);

}  // namespace gridcheck
