// The palette and the default colours, which a stream can set, reset and ask for.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gridcheck::core::internal {

class Emulator;

uint32_t ColorOf(int number, const Emulator& emulator);

// The OSC that makes a colour this one, without its terminator. It is also the answer to a query.
std::string ColorCommand(int number, uint32_t rgb);

// OSC 4, 10 to 12, 104 and 110 to 112; false for others, or if a field is unknown.
// Answers end as the command did.
bool DispatchColorOsc(int command, std::string_view fields, std::string_view terminator,
                      Emulator& emulator);

}  // namespace gridcheck::core::internal
