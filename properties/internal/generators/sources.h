// The sources of ops. Each fills an empty case. A new one is a function and a row in generator.cc.

#pragma once

#include <cstdint>

#include "gridcheck/case.h"
#include "model/base/rng.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

// A random subset of all ops, with random weights, mostly on small grids.
void MixedSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Styled text of mixed widths and edits, between resizes.
void ReflowSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Ops among malformed, unfinished and over-long sequences and invalid UTF-8.
void BytesSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Long runs of text on wide grids, at every alignment: what fast paths take.
void RunsSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Hundreds of new links, clusters and colours on a tiny grid: what makes a core reclaim storage.
void ChurnSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Ops among queries and window operations, for a terminal that answers and obeys them.
void QueriesSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Ops among commands about colours, events for the host, and modes of the keys and the mouse.
void HostSource(Rng& rng, const Abilities& abilities, Case& test_case);
// What coding agents and other full-screen programs write.
void TuiSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Lines, progress bars and clears, with a cut wherever the screen is polled.
void PolledSource(Rng& rng, const Abilities& abilities, Case& test_case);
// Scrolls of all kinds on a full screen, among edits, resizes and changes of screen.
void ScrollsSource(Rng& rng, const Abilities& abilities, Case& test_case);
// The same on text whose every character is unique, with places and a viewport.
void PlacesSource(Rng& rng, const Abilities& abilities, Case& test_case);
// The same, with a shell's marks for places.
void MarksSource(Rng& rng, const Abilities& abilities, Case& test_case);
// A few ops that make a core store something, to be repeated from the last cut on.
void CycleSource(Rng& rng, const Abilities& abilities, Case& test_case);

// These go through a list, and `turn` counts the cases that the source has had before.

// Each op in awkward circumstances, with what it needs to have an effect there.
void PairsSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case);
// The same on grids that are wide or tall enough to overflow small integers.
void LargeSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case);
// Full histories, thousands of styles, links or clusters, and long writes, in a few steps.
void BulkSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case);
// Strings and numbers of links at the limits of our core.
void LimitsSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case);
// Every code point, and the sequences that make clusters.
void SweepSource(Rng& rng, const Abilities& abilities, uint64_t turn, Case& test_case);

// Gives the case the nearest size that the subject takes, and mostly a short history.
void Configure(Rng& rng, const Abilities& abilities, Size size, Case& test_case);

}  // namespace gridcheck
