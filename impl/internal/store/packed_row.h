// A row as the history keeps it: a header, the used glyphs (a byte each if all fit one), a style
// for each run of equal styles (none in an unstyled row), and the row's own clusters.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "impl/internal/simd/engine.h"
#include "impl/internal/store/links.h"
#include "impl/internal/store/row.h"

namespace gridcheck::core::internal {

// The room that PackRow() may write to.
size_t PackingRoom(const Row& row);

// Returns the size of what it wrote.
size_t PackRow(const Row& row, const Engine& engine, uint8_t* out);

size_t PackedSize(const uint8_t* packed);

// Fills a cleared row, but puts its clusters in `clusters`.
void UnpackRow(const uint8_t* packed, Row& row, std::vector<char32_t>& clusters);

// Unpacks a row of `cols` cells into `buffer`, whatever that holds.
RowView ViewPackedRow(const uint8_t* packed, size_t cols, RowBuffer& buffer);

Wrap PackedWrap(const uint8_t* packed);
void ClearPackedWrap(uint8_t* packed);

// Counts the row's links, and takes from it those that the census has no room for.
void KeepPackedLinks(uint8_t* packed, Links::Census& census);

}  // namespace gridcheck::core::internal
