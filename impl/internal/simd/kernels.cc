// Highway compiles this file once for each SIMD target.

#include <algorithm>
#include <array>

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

template <int kCells>
HWY_INLINE void WidenCells(const uint8_t* bytes, int32_t* out) {
  const hn::CappedTag<int32_t, kCells> tag;
  const hn::Rebind<uint8_t, decltype(tag)> narrow;
  HWY_UNROLL(4)
  for (int i = 0; i < kCells; i += static_cast<int>(hn::Lanes(tag))) {
    hn::StoreU(hn::PromoteTo(tag, hn::LoadU(narrow, bytes + i)), tag, out + i);
  }
}

// The last stores overlap. To blend them with what follows would mean loading that, and a load
// that overlaps a recent store waits for it.
int CopyAscii(std::string_view text, int room, Glyph* out) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  auto* words = reinterpret_cast<int32_t*>(out);
  int done = 0;
  for (; text.size() - done >= kBlockCells; done += kBlockCells) {
    const int count = std::min(CountPrintable(bytes + done), room - done);
    if (count < kBlockCells) {
      const int end = done + count;
      const int first = std::max(end - kBlockCells, 0);
      WidenCells<kShortRun>(bytes + first, words + first);
      const int last = end - kShortRun;
      WidenCells<kShortRun>(bytes + last, words + last);
      return end;
    }
    WidenCells<kBlockCells>(bytes + done, words + done);
  }
  return done;
}

HWY_INLINE hn::Vec<Words> LoadBytes(const uint8_t* in) {
  return hn::PromoteTo(Words(), hn::LoadU(BytePerWord(), in));
}

HWY_INLINE hn::Mask<Words> IsContinuation(hn::Vec<Words> bytes) {
  return hn::Eq(hn::ShiftRight<6>(bytes), hn::Set(Words(), 2));
}

// The bits of a Decoded for each byte of a vector at `offset`. Continuation bytes will be skipped,
// so a character that one too many follows counts as ill-formed.
HWY_INLINE hn::Vec<Words> DecodeAt(const uint8_t* text, int offset) {
  const Words tag;
  const auto lead = LoadBytes(text + offset);
  // A lead byte keeps its tag until the end, so one from 0xF8 up gives a value that is too large.
  auto value = lead;
  auto end = hn::Iota(tag, offset + 1);
  auto lowest = hn::Zero(tag);
  auto tags = hn::Zero(tag);
  auto payloads = hn::Zero(tag);  // Above 0x3F if a byte is no continuation.
  auto following = LoadBytes(text + offset + 1);
  const auto take_byte = [&](int index, int32_t above, int32_t new_tags,
                             int32_t new_lowest) HWY_ATTR {
    const auto wanted = hn::Gt(lead, hn::Set(tag, above));
    const auto payload = hn::IfThenElseZero(wanted, hn::Xor(following, hn::Set(tag, 0x80)));
    payloads = hn::Or(payloads, payload);
    value = hn::Or(hn::IfThenElse(wanted, hn::ShiftLeft<6>(value), value), payload);
    end = hn::Sub(end, hn::VecFromMask(tag, wanted));
    tags = hn::IfThenElse(wanted, hn::Set(tag, new_tags), tags);
    lowest = hn::IfThenElse(wanted, hn::Set(tag, new_lowest), lowest);
    following = hn::IfThenElse(wanted, LoadBytes(text + offset + index + 1), following);
  };
  take_byte(1, 0x7F, 0xC0 << 6, 0x80);
  take_byte(2, 0xDF, 0xE0 << 12, 0x800);
  take_byte(3, 0xEF, 0xF0 << 18, 0x10000);
  value = hn::Sub(value, tags);
  const auto out_of_range = hn::Or(hn::Lt(value, lowest), hn::Gt(value, hn::Set(tag, 0x10FFFF)));
  const auto miscounted = hn::Or(IsContinuation(following), hn::Gt(payloads, hn::Set(tag, 0x3F)));
  return hn::IfThenZeroElse(hn::Or(out_of_range, miscounted),
                            hn::Or(hn::ShiftLeft<Decoded::kEndBits>(value), end));
}

// For each mask of up to eight lanes, the lanes that it selects.
constexpr auto kSelectedLanes = [] {
  std::array<std::array<uint8_t, 8>, 256> table = {};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (uint8_t lane = 0, count = 0; lane < 8; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

// Without AVX-512, g++ copies the table of Highway 1.0's Compress() to the stack at each call.
HWY_INLINE hn::Vec<Words> Select(hn::Vec<Words> words, hn::Mask<Words> mask) {
  if (hn::Lanes(Words()) > kSelectedLanes[0].size()) return hn::Compress(words, mask);
  std::array<uint8_t, 8> bits = {};
  hn::StoreMaskBits(Words(), mask, bits.data());
  const auto lanes = LoadBytes(kSelectedLanes[bits[0]].data());
  return hn::TableLookupLanes(words, hn::IndicesFromVec(Words(), lanes));
}

void DecodeUtf8(std::string_view text, Decoded* out) {
  constexpr size_t kTrailingBytes = 4;
  const Words tag;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const size_t end = std::min(text.size(), kDecodeBytes + kTrailingBytes);
  bool more = true;
  for (int done = 0; more && done + hn::Lanes(tag) + kTrailingBytes <= end;
       done += static_cast<int>(hn::Lanes(tag))) {
    const auto leads = LoadBytes(bytes + done);
    const auto starts = hn::Not(IsContinuation(leads));
    hn::StoreU(Select(DecodeAt(bytes, done), starts), tag, reinterpret_cast<int32_t*>(out));
    out += hn::CountTrue(tag, starts);
    // A control ends the run, and ASCII has a faster way.
    more = hn::AllFalse(tag, hn::Lt(leads, hn::Set(tag, ' '))) &&
           (hn::Lanes(tag) < kShortRun || !hn::AllFalse(tag, hn::Gt(leads, hn::Set(tag, 0x7F))));
  }
  *out = {0};
}

bool Narrow(const Glyph* glyphs, int count, uint8_t* out) {
  const Words tag;
  const auto* words = reinterpret_cast<const int32_t*>(glyphs);
  auto all_bits = hn::Zero(tag);
  for (int block = 0; block < count; block += kBlockCells) {
    HWY_UNROLL(4)
    for (int i = 0; i < kBlockCells; i += static_cast<int>(hn::Lanes(tag))) {
      const auto some = hn::LoadU(tag, words + block + i);
      all_bits = hn::Or(all_bits, some);
      hn::StoreU(hn::DemoteTo(BytePerWord(), some), BytePerWord(), out + block + i);
    }
  }
  return hn::AllTrue(tag, hn::Eq(hn::ShiftRight<8>(all_bits), hn::Zero(tag)));
}

Engine TargetEngine() { return {hwy::TargetName(HWY_TARGET), CopyAscii, DecodeUtf8, Narrow}; }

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
