// An expectation is a topic, an address and a value. It holds if the state, put into the same
// canonical words, gives that value.

#include "seeds/internal/expectation.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "seeds/internal/seed.h"
#include "seeds/internal/style_words.h"

namespace gridcheck {
namespace {

enum class ValueForm : uint8_t { kString, kSwitch, kNumbers, kNumberSet, kStyle };

struct Topic {
  std::string_view usage;  // The name, a word for each number of the address, then the value.
  size_t address_length;
  ValueForm form;
  size_t value_length;  // 0 for any.
  Field field;
  std::string (*observe)(const State& state, Position at);

  std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

std::string OnOrOff(bool on) { return on ? "on" : "off"; }
std::string OneBased(Position at) { return Cat(at.row + 1, " ", at.col + 1); }
std::string NumberList(const std::vector<uint64_t>& numbers) {
  return numbers.empty() ? "none" : absl::StrJoin(numbers, " ");
}

template <typename RowList>
std::string RowAt(const RowList& rows, Position at) {
  return at.row < std::ssize(rows) ? Quote(RowText(rows[at.row])) : "no such row";
}

template <std::string (*kDescribe)(const Cell&)>
std::string CellAt(const State& state, Position at) {
  if (at.row >= std::ssize(state.screen) || at.col >= std::ssize(state.screen[at.row].cells)) {
    return "no such cell";
  }
  return kDescribe(state.screen[at.row].cells[at.col]);
}

std::string CellText(const Cell& cell) { return Quote(ToUtf8(cell.text)); }
std::string CellWidth(const Cell& cell) { return Cat(cell.width); }
std::string CellStyle(const Cell& cell) { return StyleWords(cell.style); }
std::string CellLink(const Cell& cell) {
  return Quote(cell.style.link.substr(cell.style.link.find(';') + 1));
}

std::string WrappedRows(const State& state, Position /*at*/) {
  std::vector<uint64_t> rows;
  for (size_t row = 0; row < state.screen.size(); ++row) {
    if (state.screen[row].wrap != Wrap::kNone) rows.push_back(row + 1);
  }
  return NumberList(rows);
}

std::string MarginNumbers(const State& state, Position /*at*/) {
  const Margins& box = state.margins;
  return Cat(box.top + 1, " ", box.bottom + 1, " ", box.left + 1, " ", box.right + 1);
}

constexpr auto kTopics = std::to_array<Topic>({
    {"row ROW \"TEXT\"", 1, ValueForm::kString, 1, Field::kText,
     [](const State& state, Position at) { return RowAt(state.screen, at); }},
    {"cursor ROW COLUMN", 0, ValueForm::kNumbers, 2, Field::kCursor,
     [](const State& state, Position) { return OneBased(state.cursor.at); }},
    {"pending-wrap on|off", 0, ValueForm::kSwitch, 1, Field::kPendingWrap,
     [](const State& state, Position) { return OnOrOff(state.cursor.pending_wrap); }},
    {"origin-mode on|off", 0, ValueForm::kSwitch, 1, Field::kOriginMode,
     [](const State& state, Position) { return OnOrOff(state.cursor.origin_mode); }},
    {"history COUNT", 0, ValueForm::kNumbers, 1, Field::kHistory,
     [](const State& state, Position) { return Cat(state.history.size()); }},
    {"history ROW \"TEXT\"", 1, ValueForm::kString, 1, Field::kHistory,
     [](const State& state, Position at) { return RowAt(state.history, at); }},
    {"wraps ROW...|none", 0, ValueForm::kNumberSet, 0, Field::kSoftWrap, WrappedRows},
    {"margins TOP BOTTOM LEFT RIGHT", 0, ValueForm::kNumbers, 4, Field::kMargins, MarginNumbers},
    {"cell ROW COLUMN \"TEXT\"", 2, ValueForm::kString, 1, Field::kWidth, CellAt<CellText>},
    {"width ROW COLUMN WIDTH", 2, ValueForm::kNumbers, 1, Field::kWidth, CellAt<CellWidth>},
    {"style ROW COLUMN WORD...", 2, ValueForm::kStyle, 0, Field::kForeground, CellAt<CellStyle>},
    {"link ROW COLUMN \"URI\"", 2, ValueForm::kString, 1, Field::kLinks, CellAt<CellLink>},
    {"cpr ROW COLUMN", 0, ValueForm::kNumbers, 2, Field::kCursorReport,
     [](const State& state, Position) {
       return state.cursor_report ? OneBased(*state.cursor_report) : "no answer";
     }},
});

struct Claim {
  const Topic* topic = nullptr;
  Position at;
  std::string subject;  // The topic's name and the address.
  std::string value;
};

absl::StatusOr<std::vector<uint64_t>> ParseNumbers(Words words, uint64_t min) {
  std::vector<uint64_t> numbers;
  for (const Word& word : words) {
    ASSIGN_OR_RETURN(const uint64_t number, ParseNumber(word, "the value", min, kMaxHistory));
    numbers.push_back(number);
  }
  return numbers;
}

absl::StatusOr<std::string> CanonicalValue(const Topic& topic, Words words) {
  if (topic.form == ValueForm::kStyle) return CanonicalStyleWords(words);
  if (topic.form == ValueForm::kString) {
    if (!words[0].quoted) return BadInput("the text must be in quotes");
    std::string text = words[0].text;
    if (topic.address_length == 1) text.erase(text.find_last_not_of(' ') + 1);  // As RowText().
    return Quote(text);
  }
  if (topic.form == ValueForm::kSwitch) {
    ASSIGN_OR_RETURN(const bool on, ParseSwitch(words[0]));
    return OnOrOff(on);
  }
  const bool is_set = topic.form == ValueForm::kNumberSet;
  if (is_set && words.size() == 1 && Keyword(words[0]) == "none") return "none";
  // Only a count or a width, which stands alone, can be 0.
  absl::StatusOr<std::vector<uint64_t>> numbers =
      ParseNumbers(words, topic.value_length == 1 ? 0 : 1);
  if (!numbers.ok()) return numbers.status();
  if (is_set) std::ranges::sort(*numbers);
  return NumberList(*numbers);
}

absl::StatusOr<Claim> ParseClaim(const Topic& topic, Words words) {
  ASSIGN_OR_RETURN(const auto address, ParseNumbers(words.first(topic.address_length), 1));
  ASSIGN_OR_RETURN(std::string value, CanonicalValue(topic, words.subspan(topic.address_length)));
  Claim claim = {&topic, {}, std::string(topic.name()), std::move(value)};
  if (!address.empty()) {
    claim.at = {static_cast<int>(address.front()) - 1, static_cast<int>(address.back()) - 1};
    claim.subject += " " + NumberList(address);
  }
  return claim;
}

absl::StatusOr<Claim> ParseClaim(Words words) {
  if (words.empty()) return BadInput("expect what? For example: expect cursor 1 4");
  const std::string name = Keyword(words[0]);
  std::vector<Word> rest(words.begin() + 1, words.end());
  if (std::ranges::none_of(rest, &Word::quoted)) rest = SplitFields(rest);
  std::vector<std::string_view> names;
  std::string usages;
  for (const Topic& topic : kTopics) {
    names.push_back(topic.name());
    if (topic.name() != name) continue;
    if (topic.form == ValueForm::kSwitch && rest.empty()) rest.push_back({"on"});
    const bool fits = topic.value_length == 0
                          ? rest.size() > topic.address_length
                          : rest.size() == topic.address_length + topic.value_length;
    if (fits) return ParseClaim(topic, rest);
    usages += Cat(usages.empty() ? "" : " or ", "`expect ", topic.usage, "`");
  }
  return usages.empty() ? UnknownWord("expectation", words[0], names) : BadInput("write ", usages);
}

absl::StatusOr<Claim> ClaimOf(const Expectation& expectation) {
  ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(expectation.text));
  return ParseClaim(words);
}

// The cell that a false claim is about. In a row it is the first whose text is not as claimed.
void Locate(const Claim& claim, const State& state, Difference& unmet) {
  if (claim.topic->address_length == 0) return;
  const bool history = claim.topic->field == Field::kHistory;
  unmet.area = history ? Area::kHistory : Area::kScreen;
  unmet.row = claim.at.row;
  unmet.col = claim.at.col;
  if (claim.topic->address_length == 2) return;
  unmet.col = -1;
  if (unmet.row >= (history ? std::ssize(state.history) : std::ssize(state.screen))) return;
  const Row& row = history ? state.history[unmet.row] : state.screen[unmet.row];
  std::u32string rest =
      ToCodePoints(SplitWords(claim.value)->front().text) + std::u32string(row.cells.size(), U' ');
  for (const Cell& cell : row.cells) {
    ++unmet.col;
    if (!rest.starts_with(cell.text)) return;
    rest.erase(0, cell.text.size());
  }
}

}  // namespace

absl::StatusOr<std::string> CanonicalExpectation(Words words) {
  ASSIGN_OR_RETURN(const Claim claim, ParseClaim(words));
  return Cat(claim.subject, " ", claim.value);
}

Scope NeedsOf(const Expectation& expectation) {
  const absl::StatusOr<Claim> claim = ClaimOf(expectation);
  if (!claim.ok()) return {};
  return claim->topic->form == ValueForm::kStyle ? FieldsOfStyleWords(claim->value)
                                                 : Scope{claim->topic->field};
}

std::optional<Difference> Unmet(const Expectation& expectation, const State& state) {
  const absl::StatusOr<Claim> claim = ClaimOf(expectation);
  Difference unmet = {.flaw = Flaw::kExpectation,
                      .expected = "a valid line",
                      .actual = Cat(claim.status().message())};
  if (!claim.ok()) return unmet;
  unmet.part = claim->subject;
  unmet.expected = claim->value;
  unmet.actual = claim->topic->observe(state, claim->at);
  if (unmet.actual == unmet.expected) return std::nullopt;
  Locate(*claim, state, unmet);
  return unmet;
}

}  // namespace gridcheck
