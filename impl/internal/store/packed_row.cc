#include "impl/internal/store/packed_row.h"

#include <cstring>

#include "gridcheck/core/options.h"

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

// Every cell is written as if it began a run, and the end advances only if it did. A branch here
// would be mispredicted once for each run.
uint16_t PackStyleRuns(const Style* styles, int count, uint8_t* out) {
  uint8_t* end = out;
  uint64_t last_low = ~uint64_t{0};  // No style has these bits.
  uint64_t last_high = 0;
  for (int col = 0; col < count; ++col) {
    const auto* style = reinterpret_cast<const uint8_t*>(styles + col);
    const auto low = LoadPacked<uint64_t>(style);
    const auto high = LoadPacked<uint64_t>(style + sizeof low);
    std::memcpy(end, style, sizeof(Style));
    StorePacked(static_cast<uint16_t>(col), end + sizeof(Style));
    end += kRunBytes * size_t{((low ^ last_low) | (high ^ last_high)) != 0};
    last_low = low;
    last_high = high;
  }
  return static_cast<uint16_t>((end - out) / kRunBytes);
}

// Copies the clusters and points the packed glyphs at the copies. Returns the words written.
uint32_t PackClusters(const Row& row, const char32_t* clusters, uint8_t* glyphs, uint8_t* out) {
  uint32_t words = 0;
  for (int col = 0, end = row.used; col < end; ++col) {
    const Glyph glyph = row.glyphs[col];
    if (!glyph.is_cluster()) continue;
    StorePacked(Glyph::Cluster(words, glyph.is_wide()), glyphs + col * sizeof(Glyph));
    const char32_t* const cluster = clusters + glyph.value();
    std::memcpy(out + words * sizeof(char32_t), cluster, (1 + *cluster) * sizeof(char32_t));
    words += 1 + *cluster;
  }
  return words;
}

void UnpackStyleRuns(const uint8_t* run, const PackedHeader& header, Style* styles) {
  for (int left = header.runs; left > 0; --left, run += kRunBytes) {
    const int begin = LoadPacked<uint16_t>(run + sizeof(Style));
    const int end = left > 1 ? LoadPacked<uint16_t>(run + kRunBytes + sizeof(Style)) : header.cells;
    std::fill(styles + begin, styles + end, LoadPacked<Style>(run));
  }
}

void UnpackClusters(const uint8_t* from, size_t words, Row& row, std::vector<char32_t>& clusters) {
  const size_t base = clusters.size();
  clusters.resize(base + words);
  std::memcpy(&clusters[base], from, words * sizeof(char32_t));
  for (Glyph& glyph : std::span(row.glyphs, row.used)) {
    if (glyph.is_cluster()) glyph = Glyph::Cluster(base + glyph.value(), glyph.is_wide());
  }
}

}  // namespace

size_t PackingRoom(const Row& row, const Clusters& clusters) {
  const size_t cells = row.used;
  const size_t cluster_words = std::min(clusters.size(), cells * (1 + kMaxClusterCodePoints));
  return sizeof(PackedHeader) + kBlockCells + cells * sizeof(Glyph) +
         (row.styled ? (cells + 1) * kRunBytes : 0) + cluster_words * sizeof(char32_t);
}

size_t PackRow(const Row& row, const Clusters& clusters, const Engine& engine, uint8_t* out) {
  PackedHeader header = {
      .cells = static_cast<uint16_t>(row.used), .glyph_bytes = 1, .wrap = row.wrap};
  uint8_t* const glyphs = out + sizeof header;
  const uint32_t all_bits = engine.narrow(row.glyphs, row.used, glyphs);
  if (all_bits > 0xFF) {
    header.glyph_bytes = sizeof(Glyph);
    std::memcpy(glyphs, row.glyphs, row.used * sizeof(Glyph));
  }
  if (row.styled) header.runs = PackStyleRuns(row.styles, row.used, out + header.runs_offset());
  if ((all_bits & Glyph::Cluster(0, false).bits()) != 0) {
    header.cluster_words =
        PackClusters(row, clusters.data(), glyphs, out + header.clusters_offset());
  }
  StorePacked(header, out);
  return header.size();
}

size_t PackedSize(const uint8_t* packed) { return LoadPacked<PackedHeader>(packed).size(); }

void UnpackRow(const uint8_t* packed, Row& row, std::vector<char32_t>& clusters) {
  const auto header = LoadPacked<PackedHeader>(packed);
  const uint8_t* const glyphs = packed + sizeof header;
  row.used = header.cells;
  row.styled = header.runs > 0;
  row.wrap = header.wrap;
  if (header.glyph_bytes == 1) {
    std::transform(glyphs, glyphs + header.cells, row.glyphs, Glyph::Narrow);
  } else {
    std::memcpy(row.glyphs, glyphs, header.cells * sizeof(Glyph));
  }
  UnpackStyleRuns(packed + header.runs_offset(), header, row.styles);
  if (header.cluster_words > 0) {
    UnpackClusters(packed + header.clusters_offset(), header.cluster_words, row, clusters);
  }
}

void KeepPackedLinks(uint8_t* packed, Links::Census& census) {
  const auto header = LoadPacked<PackedHeader>(packed);
  for (size_t run = 0; run < header.runs; ++run) {
    uint8_t* const link = packed + header.runs_offset() + run * kRunBytes + offsetof(Style, link);
    if (!census.KeepIfRoom(LoadPacked<LinkId>(link))) StorePacked(kNoLink, link);
  }
}

}  // namespace gridcheck::core::internal
