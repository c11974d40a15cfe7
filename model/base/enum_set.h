// A set of the values of an enum that are numbered from 0 to below kCount.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace gridcheck {

// Unlike std::bitset in C++20, it works in constant expressions.
template <typename Enum, size_t kCount>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> values) {
    for (const Enum value : values) Set(value);
  }

  template <typename Test>
  static constexpr EnumSet Where(Test test) {
    EnumSet set;
    for (size_t i = 0; i < kCount; ++i) set.Set(static_cast<Enum>(i), test(static_cast<Enum>(i)));
    return set;
  }
  static constexpr EnumSet All() {
    return Where([](Enum /*value*/) { return true; });
  }

  constexpr bool Has(Enum value) const { return (words_[WordOf(value)] & BitOf(value)) != 0; }
  constexpr bool HasAll(const EnumSet& other) const { return other.Without(*this) == EnumSet(); }
  constexpr void Set(Enum value, bool present = true) {
    uint64_t& word = words_[WordOf(value)];
    word = present ? word | BitOf(value) : word & ~BitOf(value);
  }
  constexpr EnumSet Without(const EnumSet& other) const {
    EnumSet rest = *this;
    for (size_t i = 0; i < words_.size(); ++i) rest.words_[i] &= ~other.words_[i];
    return rest;
  }
  constexpr EnumSet operator&(const EnumSet& other) const { return Without(Without(other)); }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang 14 misreads a defaulted comparison.
  auto operator<=>(const EnumSet&) const = default;

 private:
  static constexpr size_t WordOf(Enum value) { return static_cast<size_t>(value) / 64; }
  static constexpr uint64_t BitOf(Enum value) {
    return uint64_t{1} << static_cast<size_t>(value) % 64;
  }

  std::array<uint64_t, (kCount + 63) / 64> words_ = {};
};

}  // namespace gridcheck
