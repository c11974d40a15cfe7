#include "impl/internal/store/packed_row.h"

#include <array>
#include <bit>
#include <cstring>

namespace gridcheck::core::internal {
namespace {

// A run is its style and then its first column.
constexpr size_t kRunBytes = sizeof(Style) + sizeof(uint16_t);

struct PackedHeader {
  uint32_t cluster_words;
  uint16_t cells;
  uint16_t runs;
  uint8_t glyph_bytes;
  Wrap wrap;

  size_t runs_offset() const { return sizeof(PackedHeader) + size_t{cells} * glyph_bytes; }
  size_t clusters_offset() const { return runs_offset() + runs * kRunBytes; }
  size_t size() const { return clusters_offset() + cluster_words * sizeof(char32_t); }
};

// Packed rows have no alignment.
template <typename T>
T LoadPacked(const uint8_t* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void StorePacked(const T& value, uint8_t* to) {
  std::memcpy(to, &value, sizeof value);
}

// Bit i, from 1 on: cell i of `count`, at most 64, differs from the cell before it.
uint64_t FindRunStarts(const Style* styles, int count) {
  uint64_t starts = 0;
  auto after = std::bit_cast<std::array<uint64_t, 2>>(styles[count - 1]);
  for (int col = count - 2; col >= 0; --col) {
    const auto style = std::bit_cast<std::array<uint64_t, 2>>(styles[col]);
    starts = starts * 2 + uint64_t{((style[0] ^ after[0]) | (style[1] ^ after[1])) != 0};
    after = style;
  }
  return starts * 2;
}

// The starts are found apart, as a branch for each cell would be mispredicted once for each run.
uint16_t PackStyleRuns(const Style* styles, int count, uint8_t* out) {
  uint16_t runs = 0;
  for (int first = 0; first < count; first += 64) {
    uint64_t starts = FindRunStarts(styles + first, std::min(count - first, 64));
    starts |= uint64_t{first == 0 || !SameStyle(styles[first], styles[first - 1])};
    for (; starts != 0; starts &= starts - 1, ++runs, out += kRunBytes) {
      const auto col = static_cast<uint16_t>(first + std::countr_zero(starts));
      StorePacked(styles[col], out);
      StorePacked(col, out + sizeof(Style));
    }
  }
  return runs;
}

inline void UnpackStyleRuns(const uint8_t* run, const PackedHeader& header, Style* styles) {
  for (int left = header.runs; left > 0; --left, run += kRunBytes) {
    const int begin = LoadPacked<uint16_t>(run + sizeof(Style));
    const int end = left > 1 ? LoadPacked<uint16_t>(run + kRunBytes + sizeof(Style)) : header.cells;
    FillStyles(styles + begin, end - begin, LoadPacked<Style>(run));
  }
}

// Onto default cells, with room for the header's clusters.
[[gnu::always_inline]] inline void UnpackCells(const uint8_t* packed, const PackedHeader& header,
                                               Glyph* glyphs, Style* styles, char32_t* clusters) {
  const uint8_t* const text = packed + sizeof header;
  if (header.glyph_bytes == 1) {
    std::transform(text, text + header.cells, glyphs, Glyph::Narrow);
  } else {
    std::memcpy(glyphs, text, header.cells * sizeof(Glyph));
    if (header.cluster_words > 0) {
      std::memcpy(clusters, packed + header.clusters_offset(),
                  header.cluster_words * sizeof(char32_t));
    }
  }
  UnpackStyleRuns(packed + header.runs_offset(), header, styles);
}

template <typename T>
T* AtLeast(size_t size, std::vector<T>& buffer) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

}  // namespace

size_t PackingRoom(const Row& row) {
  const size_t cells = row.used;
  return sizeof(PackedHeader) + row.SweepLength() + kBlockCells + cells * sizeof(Glyph) +
         (row.styled ? cells * kRunBytes : 0) + row.clusters->words().size() * sizeof(char32_t);
}

size_t PackRow(const Row& row, const Engine& engine, uint8_t* out) {
  PackedHeader header = {
      .cells = static_cast<uint16_t>(row.used), .glyph_bytes = 1, .wrap = row.wrap};
  uint8_t* const glyphs = out + sizeof header;
  if (!engine.narrow(row.glyphs, row.SweepLength(), glyphs)) {
    header.glyph_bytes = sizeof(Glyph);
    header.cluster_words = static_cast<uint32_t>(row.clusters->words().size());
    std::memcpy(glyphs, row.glyphs, row.used * sizeof(Glyph));
  }
  if (row.styled) header.runs = PackStyleRuns(row.styles, row.used, out + header.runs_offset());
  if (header.cluster_words > 0) {
    std::memcpy(out + header.clusters_offset(), row.clusters->words().data(),
                header.cluster_words * sizeof(char32_t));
  }
  StorePacked(header, out);
  return header.size();
}

size_t PackedSize(const uint8_t* packed) { return LoadPacked<PackedHeader>(packed).size(); }

void UnpackRow(const uint8_t* packed, Row& row, std::vector<char32_t>& clusters) {
  const auto header = LoadPacked<PackedHeader>(packed);
  row.used = header.cells;
  row.styled = header.runs > 0;
  row.wrap = header.wrap;
  clusters.resize(header.cluster_words);
  UnpackCells(packed, header, row.glyphs, row.styles, clusters.data());
}

RowView ViewPackedRow(const uint8_t* packed, size_t cols, RowBuffer& buffer) {
  static constexpr std::array<Glyph, 4> kBlanks = {};
  const auto header = LoadPacked<PackedHeader>(packed);
  Glyph* const glyphs = AtLeast(cols + kBlanks.size(), buffer.glyphs);
  Style* const styles = AtLeast(cols + kBlanks.size(), buffer.styles);
  char32_t* const clusters = AtLeast(header.cluster_words, buffer.clusters);
  for (size_t col = 0; col < cols; col += kBlanks.size()) {
    std::memcpy(glyphs + col, kBlanks.data(), sizeof kBlanks);
    std::memset(static_cast<void*>(styles + col), 0, kBlanks.size() * sizeof(Style));
  }
  UnpackCells(packed, header, glyphs, styles, clusters);
  return {{glyphs, cols}, {styles, cols}, clusters, header.wrap};
}

Wrap PackedWrap(const uint8_t* packed) { return LoadPacked<PackedHeader>(packed).wrap; }

void ClearPackedWrap(uint8_t* packed) {
  StorePacked(Wrap::kNone, packed + offsetof(PackedHeader, wrap));
}

void KeepPackedLinks(uint8_t* packed, Links::Census& census) {
  const auto header = LoadPacked<PackedHeader>(packed);
  for (size_t run = 0; run < header.runs; ++run) {
    uint8_t* const link = packed + header.runs_offset() + run * kRunBytes + offsetof(Style, link);
    if (!census.KeepIfRoom(LoadPacked<LinkId>(link))) StorePacked(kNoLink, link);
  }
}

}  // namespace gridcheck::core::internal
