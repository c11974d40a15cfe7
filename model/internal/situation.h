// The corners that matter. The model notes each that a case reaches, and a campaign counts them.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gridcheck {

// clang-format off
enum class Situation : uint8_t {
  kWrap, kWrapInsideMargins, kWideWrapsEarly, kWideDropped, kOverwriteWithoutAutowrap,
  kPendingWrapCancelled, kWideCutByPrint, kWideCutByEdit, kWideCutByMargin,
  kMarkJoinsTarget, kMarkJoinsCursorCell, kClusterJoined, kClusterWidened, kClusterWidenedAtMargin,
  kScrollIntoHistory, kPartialScrollIntoHistory, kRegionScroll, kSliceScroll, kHistoryOverflow,
  kEditOutsideMargins, kOriginClamp, kReverseWrap, kRepeat, kEraseWithBackground,
  kScreenSwitch, kCursorRestored,
  kReflowJoins, kReflowSplits, kReflowToOneColumn, kReflowPullsHistory, kResizeOnAlternate,
  // Noted by the properties.
  kCutInsideCharacter, kCutInsideSequence, kInvalidUtf8, kSnapshotInsideSequence,
  kShiftDetermined, kShiftAmbiguous,
};
// clang-format on
inline constexpr size_t kSituationCount = static_cast<size_t>(Situation::kShiftAmbiguous) + 1;

// Such as "wrap_inside_margins".
std::string_view NameOf(Situation situation);

struct Situations {
  void Note(Situation situation, bool reached = true) {
    counts[static_cast<size_t>(situation)] += reached ? 1 : 0;
  }
  uint64_t Count(Situation situation) const { return counts[static_cast<size_t>(situation)]; }
  void Add(const Situations& other) {
    for (size_t i = 0; i < kSituationCount; ++i) counts[i] += other.counts[i];
  }

  std::array<uint64_t, kSituationCount> counts = {};
};

}  // namespace gridcheck
