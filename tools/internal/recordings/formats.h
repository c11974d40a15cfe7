// The formats. Each LooksLike function only peeks, and is strict enough that a program's output is
// not taken for that format.

#pragma once

#include <string>

#include "tools/internal/recordings/byte_source.h"
#include "tools/internal/recordings/player.h"

namespace gridcheck {

bool LooksLikeAsciicast(ByteSource& source);
// Whether what is not an asciicast may be a damaged one, which is worth a warning.
bool ResemblesAsciicast(ByteSource& source);
void PlayAsciicast(ByteSource& source, Player& player);

bool LooksLikeScript(ByteSource& source);
// `timing` may be null.
void PlayScript(ByteSource& log, ByteSource* timing, Player& player);
// If `source` is an advanced timing file, the name of the log that it belongs to; else empty.
std::string LogNamedByTiming(ByteSource& source);

// What `script -r` writes on the BSDs and macOS.
bool LooksLikeBsdScript(ByteSource& source);
void PlayBsdScript(ByteSource& source, Player& player);

bool LooksLikeTtyrec(ByteSource& source);
void PlayTtyrec(ByteSource& source, Player& player);

}  // namespace gridcheck
