// Writes the definitions that width_table.h declares to the file named by the argument.

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "impl/internal/unicode/rules.h"
#include "impl/internal/unicode/width_table.h"

namespace {

namespace internal = gridcheck::core::internal;

int TableEntry(char32_t code_point) {
  const bool control = code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0);
  const bool surrogate = code_point >= 0xD800 && code_point < 0xE000;
  return control || surrogate ? internal::kUnprintable : internal::Width(code_point);
}

// Marks, prefixes, jamo and halves of flags each join a letter, or another of their kind.
int LoneTableEntry(char32_t code_point) {
  const std::u32string_view itself(&code_point, 1);
  const bool lone = TableEntry(code_point) != 0 && !internal::ContinuesCluster(U"a", code_point) &&
                    !internal::ContinuesCluster(itself, 'a') &&
                    !internal::ContinuesCluster(itself, code_point);
  return lone ? TableEntry(code_point) : internal::kUnprintable;
}

void WriteTable(const std::string& name, int (*entry)(char32_t), std::ostream& out) {
  std::vector<std::string> pages;
  out << "const uint8_t " << name << "PageIndex[] = {\n";
  for (char32_t first = 0; first < internal::kCodePointCount; first += internal::kWidthPageSize) {
    std::string page;
    for (char32_t i = 0; i < internal::kWidthPageSize; ++i) {
      page += std::to_string(entry(first + i)) + ",";
    }
    const auto found = std::ranges::find(pages, page);
    out << found - pages.begin() << ",\n";
    if (found == pages.end()) pages.push_back(page);
  }
  out << "};\nconst uint8_t " << name << "Pages[][kWidthPageSize] = {\n";
  for (const std::string& page : pages) out << "{" << page << "},\n";
  out << "};\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 1;

  std::ofstream out(argv[1]);
  out << "// Generated from utf8proc by width_table_main.cc.\n"
         "#include \"impl/internal/unicode/width_table.h\"\n"
         "namespace gridcheck::core::internal {\n";
  WriteTable("kWidth", TableEntry, out);
  WriteTable("kLoneWidth", LoneTableEntry, out);
  out << "}\n";
  return out.flush() ? 0 : 1;
}
