// The passes that shorten the text of ops and make it plain.

#include <algorithm>

#include "model/base/text.h"
#include "model/ops/decoder.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/search.h"

namespace gridcheck {
namespace {

// Removes halves, then quarters and so on of `units`, while `accepts` takes what is left.
template <typename Units, typename Accepts>
void RemoveUnits(Units& units, Accepts accepts) {
  for (size_t count = std::max<size_t>(1, units.size() / 2);; count = (count + 1) / 2) {
    for (size_t first = 0; first < units.size() && count < units.size();) {
      Units shorter = units;
      shorter.erase(first, count);
      if (accepts(shorter)) {
        units = std::move(shorter);
      } else {
        first += count;
      }
    }
    if (count == 1) break;
  }
}

void SimplifyPrint(Search& search, int step) {
  const auto accepts = [&](const std::u32string& text) {
    return search.TryReplacing(step, 1, Op::Print(ToUtf8(text)));
  };
  std::u32string text = ToCodePoints(search.best().steps[step].text);
  std::u32string same_width;
  for (const char32_t glyph : text) same_width.append(WidthOf(glyph), U'a');
  if (!same_width.empty() && accepts(same_width)) text = same_width;
  RemoveUnits(text, accepts);
  for (size_t i = 0; i < text.size() && !search.exhausted(); ++i) {
    for (const char32_t plain : kPlainGlyphs.substr(0, kPlainGlyphs.find(text[i]))) {
      std::u32string plainer = text;
      plainer[i] = plain;
      if (!accepts(plainer)) continue;
      text = plainer;
      break;
    }
  }
}

// Any digits and separators are parameters, so an SGR shrinks as its characters.
void SimplifySgr(Search& search, int step) {
  const auto accepts = [&](std::string_view text) {
    return search.TryReplacing(step, 1, Op::WithText(OpKind::kSgr, std::string(text)));
  };
  if (std::ranges::any_of(kPlainSgr, accepts)) return;
  std::string text = search.best().steps[step].text;
  for (size_t count = text.size(); count > 0; --count) {
    for (size_t first = 0; first + count <= text.size(); ++first) {
      const std::string shorter = std::string(text).erase(first, count);
      if (accepts(shorter)) text = shorter;
    }
  }
  for (char& digit : text) {
    const char was = digit;
    if (was > '9') continue;
    for (digit = '0'; digit < was && !accepts(text);) ++digit;
  }
}

void SimplifyBytes(Search& search, int step) {
  std::string bytes = search.best().steps[step].text;
  for (const OpSet& lacking : {OpSet(), KindsThat(kExtended)}) {
    std::vector<Op> ops;
    Decoder(lacking).Feed(bytes, ops);
    if (ops.size() == 1 && search.TryReplacing(step, 1, ops[0])) return;
  }
  const auto accepts = [&](const std::string& text) {
    return search.TryReplacing(step, 1, Op::WithText(OpKind::kBytes, text));
  };
  RemoveUnits(bytes, accepts);
  for (char& byte : bytes) {
    const char was = std::exchange(byte, '0');
    if (!accepts(bytes)) byte = was;
  }
}

void TryTexts(Search& search, int step, std::initializer_list<const char*> texts) {
  const OpKind kind = search.best().steps[step].kind;
  for (const char* text : texts) {
    if (search.TryReplacing(step, 1, Op::WithText(kind, text))) return;
  }
}

}  // namespace

void SimplifyText(Search& search) {
  for (int step = 0; step < search.steps() && !search.exhausted(); ++step) {
    switch (search.best().steps[step].kind) {
      case OpKind::kPrint:
        SimplifyPrint(search, step);
        break;
      case OpKind::kSgr:
        SimplifySgr(search, step);
        break;
      case OpKind::kBytes:
        if (!IsBulk(search.best().steps[step])) SimplifyBytes(search, step);
        break;
      case OpKind::kLink:
        TryTexts(search, step, {";", ";x:a", ";x:b", "id=a;x:a", "id=b;x:a"});
        break;
      case OpKind::kTitle:
        TryTexts(search, step, {"", "a", "é"});
        break;
      case OpKind::kUnknown:
        TryTexts(search, step, {"\a"});
        break;
      default:
        break;
    }
  }
}

void SpellOut(Search& search) {
  constexpr int kAlphabet = 26;
  Case candidate = search.best();
  int next = 0;
  for (Op& op : candidate.steps) {
    if (op.kind != OpKind::kPrint) continue;
    for (char& letter : op.text) {
      if (letter >= 'a' && letter <= 'z') letter = static_cast<char>('a' + next++ % kAlphabet);
    }
  }
  if (candidate != search.best()) search.Adopt(std::move(candidate));
}

}  // namespace gridcheck
