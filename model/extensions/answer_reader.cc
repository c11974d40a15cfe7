#include "model/extensions/answer_reader.h"

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/extensions/pen.h"
#include "model/ops/op_table.h"

namespace gridcheck {
namespace {

// -1 unless it is a number and nothing else. An empty one is 0.
int FieldNumber(std::string_view text, int base = 10) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  return text.empty() || (error == std::errc() && end == text.end()) ? number : -1;
}

std::vector<std::string> SplitAt(std::string_view text, char separator) {
  return absl::StrSplit(std::string(text), separator);
}

std::vector<int> NumbersIn(std::string_view text, char separator) {
  std::vector<int> numbers;
  for (const std::string& field : SplitAt(text, separator)) numbers.push_back(FieldNumber(field));
  return numbers;
}

// Splits off the digits and separators that `text` starts with.
std::string_view TakeParameters(std::string_view& text) {
  const std::string_view parameters = text.substr(0, text.find_first_not_of("0123456789;:"));
  text.remove_prefix(parameters.size());
  return parameters;
}

std::optional<Answer> ReadCsiAnswer(std::string_view body) {
  using enum OpKind;
  constexpr std::pair<std::string_view, OpKind> kForms[] = {
      {"n", kDsr},     {"R", kCpr},      {"?R", kDecxcpr},   {"t", kReportSize},
      {"$y", kRqm},    {"?$y", kDecrqm}, {"?c", kDa1},       {">c", kDa2},
      {"?n", kDecdsr}, {"*{", kDecdsr},  {">m", kXtqmodkeys}};
  const std::string_view marker = body.substr(0, body[0] == '?' || body[0] == '>' ? 1 : 0);
  body.remove_prefix(marker.size());
  const std::string_view parameters = TakeParameters(body);
  const auto* form =
      std::ranges::find(kForms, Cat(marker, body), &std::pair<std::string_view, OpKind>::first);
  if (form == std::end(kForms)) return std::nullopt;

  Answer answer = {.query = form->second, .numbers = NumbersIn(parameters, ';')};
  std::vector<int>& numbers = answer.numbers;
  if (parameters.empty() || std::ranges::count(numbers, -1) > 0) return Answer();
  if (answer.query == kReportSize && numbers[0] != 8) return std::nullopt;
  if (answer.query == kXtqmodkeys && numbers[0] != 4) return std::nullopt;
  if (answer.query == kDecxcpr && numbers.size() == 2) numbers.push_back(1);
  if (answer.query == kRqm || answer.query == kDecrqm) {
    answer.topic = Cat(numbers[0]);
    // Not recognised, or permanently one or the other.
    answer.open = numbers.size() == 2 && (numbers[1] == 0 || numbers[1] == 3 || numbers[1] == 4);
  }
  return answer;
}

Answer ReadSetting(std::string_view text) {
  const std::string_view parameters = TakeParameters(text);
  Answer answer = {.query = OpKind::kDecrqss, .topic = std::string(text)};
  if (text == "m") {
    SelectRendition(std::string(parameters), answer.rendition.emplace());
  } else {
    answer.numbers = NumbersIn(parameters, ';');
  }
  // Two numbers mean the same to DECSCA and to DECSACE.
  if (text == "\"q") std::ranges::replace(answer.numbers, 2, 0);
  if (text == "*x") std::ranges::replace(answer.numbers, 1, 0);
  return answer;
}

// The protection, the right-hand set and the sizes of the sets are left out.
Answer ReadCursorInformation(std::string_view text) {
  const std::vector<std::string> fields = SplitAt(text, ';');
  if (fields.size() != 10) return {};
  return {.query = OpKind::kDeccir,
          .topic = Cat(fields[3], fields[5], fields[9]),
          .numbers = {FieldNumber(fields[0]), FieldNumber(fields[1]), FieldNumber(fields[6])}};
}

std::optional<Answer> ReadDcsAnswer(std::string_view body) {
  using enum OpKind;
  if (body.starts_with(">|")) return body.size() > 2 ? Answer{.query = kXtversion} : Answer();
  const std::string_view parameter = TakeParameters(body);
  const std::string form = Cat(parameter, body.substr(0, 2));
  const std::string_view text = body.substr(std::min<size_t>(2, body.size()));
  if (form == "0$r") return Answer{.query = kDecrqss, .open = true};
  if (form == "1$r") return ReadSetting(text);
  if (form == "1$u") return ReadCursorInformation(text);
  if (form == "2$u") {
    Answer answer = {.query = kDectabsr, .numbers = NumbersIn(text, '/')};
    // No tab leads to the first column, so terminals differ on listing it.
    std::erase_if(answer.numbers, [](int col) { return col == 0 || col == 1; });
    return answer;
  }
  if (!body.starts_with("!~")) return std::nullopt;
  return Answer{
      .query = kDecrqcra, .topic = Cat(FieldNumber(parameter)), .numbers = {FieldNumber(text, 16)}};
}

// The length of the sequence that `bytes` start with, or 0 if they start with no whole one.
size_t AnswerLength(std::string_view bytes) {
  if (bytes.size() < 3 || bytes[0] != '\x1b') return 0;
  const bool csi = bytes[1] == '[';
  size_t end = 2;
  while (end < bytes.size() &&
         (csi ? bytes[end] >= ' ' && bytes[end] < '@' : static_cast<uint8_t>(bytes[end]) >= ' '))
    ++end;
  const std::string_view rest = bytes.substr(end);
  if (csi) return !rest.empty() && rest[0] >= '@' && rest[0] <= '~' ? end + 1 : 0;
  if (bytes[1] == ']' && rest.starts_with('\a')) return end + 1;
  return rest.starts_with("\x1b\\") ? end + 2 : 0;
}

}  // namespace

std::optional<Answer> ReadAnswer(std::string_view sequence) {
  std::optional<Answer> answer;
  if (sequence[1] == '[') answer = ReadCsiAnswer(sequence.substr(2));
  if (sequence[1] == 'P') answer = ReadDcsAnswer(sequence.substr(2, sequence.size() - 4));
  if (answer) answer->bytes = sequence;
  return answer;
}

void AppendAnswers(std::string_view bytes, std::vector<Answer>& answers) {
  while (!bytes.empty()) {
    size_t length = AnswerLength(bytes);
    if (length == 0) {
      length = std::min(bytes.find('\x1b', 1), bytes.size());
      answers.push_back({.bytes = std::string(bytes.substr(0, length))});
    } else if (std::optional<Answer> answer = ReadAnswer(bytes.substr(0, length))) {
      answers.push_back(*std::move(answer));
    }
    bytes.remove_prefix(length);
  }
}

}  // namespace gridcheck
