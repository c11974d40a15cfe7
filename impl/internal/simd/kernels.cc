// Highway compiles this file once for each SIMD target.

#include <algorithm>

#include "impl/internal/simd/engine.h"
#include "impl/internal/unicode/utf8.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "impl/internal/simd/kernels.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridcheck::core::internal::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<uint8_t, kBlockCells>;
using Words = hn::CappedTag<int32_t, kBlockCells>;
using BytePerWord = hn::Rebind<uint8_t, Words>;

// How many printable characters start a block.
HWY_INLINE int CountPrintable(const uint8_t* block) {
  const hn::RebindToSigned<Bytes> tag;
  for (int i = 0; i < kBlockCells; i += static_cast<int>(hn::Lanes(tag))) {
    // As signed bytes, those above 0x7F are below the space too.
    const auto bytes = hn::BitCast(tag, hn::LoadU(Bytes(), block + i));
    const auto stops = hn::Or(hn::Lt(bytes, hn::Set(tag, ' ')), hn::Eq(bytes, hn::Set(tag, 0x7F)));
    const auto first = static_cast<int>(hn::FindFirstTrue(tag, stops));
    if (first >= 0) return i + first;
  }
  return kBlockCells;
}

// Widens the first `count` bytes of a block, and leaves the other cells as they are.
HWY_INLINE void WidenBlock(const uint8_t* block, int count, int32_t* out) {
  const Words tag;
  HWY_UNROLL(4)
  for (int i = 0; i < kBlockCells; i += static_cast<int>(hn::Lanes(tag))) {
    auto words = hn::PromoteTo(tag, hn::LoadU(BytePerWord(), block + i));
    if (count < kBlockCells) {
      const auto wanted = hn::Lt(hn::Iota(tag, i), hn::Set(tag, count));
      words = hn::IfThenElse(wanted, words, hn::LoadU(tag, out + i));
    }
    hn::StoreU(words, tag, out + i);
  }
}

int CopyAscii(std::string_view text, int room, Glyph* out) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  auto* words = reinterpret_cast<int32_t*>(out);
  int done = 0;
  for (; text.size() - done >= kBlockCells; done += kBlockCells) {
    const int count = std::min(CountPrintable(bytes + done), room - done);
    if (count < kBlockCells) {
      WidenBlock(bytes + done, count, words + done);
      return done + count;
    }
    WidenBlock(bytes + done, kBlockCells, words + done);
  }
  // The caller's bytes have no block to spare.
  const int end = static_cast<int>(std::min<size_t>(text.size(), room));
  for (; done < end && IsPrintableAscii(bytes[done]); ++done) words[done] = bytes[done];
  return done;
}

uint32_t Narrow(const Glyph* glyphs, int count, uint8_t* out) {
  const Words tag;
  const auto* words = reinterpret_cast<const int32_t*>(glyphs);
  auto all_bits = hn::Zero(tag);
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(tag))) {
    const auto some = hn::LoadU(tag, words + i);
    all_bits = hn::Or(all_bits, some);
    hn::StoreU(hn::DemoteTo(BytePerWord(), some), BytePerWord(), out + i);
  }
  int32_t lanes[kBlockCells];
  hn::StoreU(all_bits, tag, lanes);
  uint32_t result = 0;
  for (size_t i = 0; i < hn::Lanes(tag); ++i) result |= static_cast<uint32_t>(lanes[i]);
  return result;
}

Engine TargetEngine() { return {hwy::TargetName(HWY_TARGET), CopyAscii, Narrow}; }

}  // namespace gridcheck::core::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridcheck::core::internal {

HWY_EXPORT(TargetEngine);

std::vector<Engine> SimdEngines() {
  std::vector<Engine> engines;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    // A choice of our own, since Highway's global one belongs to the whole program.
    hwy::ChosenTarget choice;
    choice.Update(target);
    engines.push_back(HWY_DISPATCH_TABLE(TargetEngine)[choice.GetIndex()]());
  }
  return engines;
}

}  // namespace gridcheck::core::internal
#endif
