// Debian's Abseil has a string_view of its own, which does not convert from the standard one.

#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "model/base/status.h"

namespace gridcheck {

template <typename Piece>
decltype(auto) ForAbseil(const Piece& piece) {
  if constexpr (std::is_same_v<Piece, std::string_view>) {
    return absl::string_view(piece.data(), piece.size());
  } else {
    return piece;
  }
}

// absl::StrCat, for std::string_view too.
template <typename... Pieces>
std::string Cat(const Pieces&... pieces) {
  return absl::StrCat(ForAbseil(pieces)...);
}

template <typename... Pieces>
absl::Status BadInput(const Pieces&... pieces) {
  return absl::InvalidArgumentError(Cat(pieces...));
}

}  // namespace gridcheck
