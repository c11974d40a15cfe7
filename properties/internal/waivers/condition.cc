#include "properties/internal/waivers/condition.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/waivers/sgr_codes.h"

namespace gridcheck {
namespace {

constexpr size_t kMaxConditionTokens = 256;  // Also bounds the parser's depth and any sum.
constexpr uint64_t kLargestNumber = uint64_t{1} << 40U;

bool IsNameLetter(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '.'; }
bool IsComparisonLetter(char c) { return c == '<' || c == '>' || c == '=' || c == '!'; }

// Parts names from operators and brackets, which need no blanks around them.
std::vector<Word> Tokenize(Words words) {
  std::vector<Word> tokens;
  for (const Word& word : words) {
    if (word.quoted) {
      tokens.push_back(word);
      continue;
    }
    for (auto start = word.text.begin(), end = start; start != word.text.end(); start = end) {
      const auto same_class = IsNameLetter(*start) ? IsNameLetter : IsComparisonLetter;
      end = same_class(*start) ? std::find_if_not(start, word.text.end(), same_class) : start + 1;
      tokens.push_back({absl::AsciiStrToLower(std::string(start, end))});
      if (tokens.size() > kMaxConditionTokens) return tokens;
    }
  }
  return tokens;
}

// The facts, then the situations.
std::vector<std::string_view> FactNames() {
  std::vector<std::string_view> names;
  for (const Fact& fact : AllFacts()) names.push_back(fact.name);
  for (size_t i = 0; i < kSituationCount; ++i) names.push_back(NameOf(static_cast<Situation>(i)));
  return names;
}

}  // namespace

// Precedence climbing. Each function appends its part of the expression to the terms.
class Condition::Parser {
 public:
  Parser(std::vector<Word> tokens, std::vector<Term>& terms)
      : tokens_(std::move(tokens)), terms_(terms) {}

  absl::Status Run() {
    if (tokens_.size() > kMaxConditionTokens) {
      return BadInput("a condition has at most ", kMaxConditionTokens, " parts");
    }
    if (absl::Status status = Expression(0); !status.ok() || next_ == tokens_.size()) return status;
    return BadInput("expected an operator such as `and` or `==`, not ", Mention(tokens_[next_]));
  }

 private:
  struct Operator {
    std::string_view name;
    Code code;
    int precedence;
  };
  static constexpr int kComparison = 3;
  static constexpr Operator kOperators[] = {{"or", Code::kOr, 1},    {"and", Code::kAnd, 2},
                                            {"==", Code::kEqual, 3}, {"!=", Code::kUnequal, 3},
                                            {"<", Code::kLess, 3},   {"<=", Code::kAtMost, 3},
                                            {">", Code::kMore, 3},   {">=", Code::kAtLeast, 3},
                                            {"+", Code::kPlus, 4},   {"-", Code::kMinus, 4}};

  bool Take(std::string_view text) {
    if (next_ == tokens_.size() || tokens_[next_].quoted || tokens_[next_].text != text) {
      return false;
    }
    ++next_;
    return true;
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  absl::Status Expression(int least_precedence) {
    absl::Status status = Operand();
    while (status.ok()) {
      const auto* found = std::ranges::find_if(kOperators, [&](const Operator& candidate) {
        return candidate.precedence >= least_precedence && Take(candidate.name);
      });
      if (found == std::end(kOperators)) break;
      const int64_t left = std::ssize(terms_) - 1;
      status = Expression(found->precedence + 1);
      terms_.push_back({found->code, left});
    }
    return status;
  }

  absl::Status Operand() {
    if (Take("not")) {
      absl::Status status = Expression(kComparison);
      terms_.push_back({Code::kNot});
      return status;
    }
    if (Take("(")) {
      RETURN_IF_ERROR(Expression(0));
      return Take(")") ? absl::OkStatus() : BadInput("a `(` has no `)`");
    }
    const bool contains = Take("contains");
    if (next_ == tokens_.size()) return BadInput("the condition ends too soon");
    const Word& token = tokens_[next_++];
    if (contains != token.quoted) return BadInput("quoted text goes with `contains`");
    if (!contains) return Name(token.text);
    terms_.push_back({Code::kContains, 0, token.text});
    return absl::OkStatus();
  }

  absl::Status Name(const std::string& name) {
    const std::string suffix = name.substr(name.find('.') + 1);
    if (absl::ascii_isdigit(name[0]) || name.starts_with("sgr.")) {
      const bool sgr = name[0] == 's';
      const auto number = ParseNumber({sgr ? suffix : name}, "a number", 0, kLargestNumber);
      if (!number.ok()) return number.status();
      terms_.push_back({sgr ? Code::kSgrCode : Code::kNumber, static_cast<int64_t>(*number)});
      return absl::OkStatus();
    }
    if (name.starts_with("op.")) {
      const absl::StatusOr<OpKind> kind = OpNamed({suffix});
      if (kind.ok()) terms_.push_back({Code::kOp, static_cast<int64_t>(*kind)});
      return kind.status();
    }
    const bool after = name.starts_with("after.");
    const std::vector<std::string_view> names = FactNames();
    const int64_t place = std::ranges::find(names, after ? suffix : name) - names.begin();
    if (place == std::ssize(names)) return UnknownWord("fact", {after ? suffix : name}, names);
    const int64_t facts = std::ssize(AllFacts());
    terms_.push_back(place < facts ? Term{after ? Code::kFactAfter : Code::kFact, place}
                                   : Term{Code::kSituation, place - facts});
    return absl::OkStatus();
  }

  std::vector<Word> tokens_;
  size_t next_ = 0;
  std::vector<Term>& terms_;
};

absl::StatusOr<Condition> Condition::Parse(Words words) {
  Condition condition;
  for (const Word& word : words) {
    condition.text_ += Cat(condition.text_.empty() ? "" : " ",
                           word.quoted ? Quote(word.text) : Printable(word.text));
  }
  const auto clause = std::ranges::find(words, "if", Keyword);
  if (clause == words.begin()) return BadInput("expected the names of ops, then `if ...`");
  for (const Word& word : Words(words.begin(), clause)) {
    if (Keyword(word) == "any") {
      condition.ops_ = OpSet::All();
      continue;
    }
    ASSIGN_OR_RETURN(const OpKind kind, OpNamed(word));
    condition.ops_.Set(kind);
  }
  if (clause == words.end()) return condition;
  RETURN_IF_ERROR(Parser(Tokenize({clause + 1, words.end()}), condition.terms_).Run());
  return condition;
}

std::optional<Condition::Values> Condition::Begin(const Moment& before) const {
  Values values(terms_.size());
  if (!terms_.empty() && Evaluate(terms_.size() - 1, values, before, /*after=*/false) == 0)
    return std::nullopt;
  return values;
}

bool Condition::Holds(Values values, const Moment& after) const {
  return terms_.empty() || Evaluate(terms_.size() - 1, values, after, /*after=*/true) != 0;
}

// The first pass leaves in `values` all that the second can ask of the moment before.
// NOLINTNEXTLINE(misc-no-recursion)
std::optional<int64_t> Condition::Evaluate(size_t index, Values& values, const Moment& now,
                                           bool after) const {
  const auto& [code, operand, text] = terms_[index];
  int64_t& value = values[index];
  switch (code) {
    case Code::kNumber:
      return operand;
    case Code::kOp:
      return now.op.kind == static_cast<OpKind>(operand);
    case Code::kSgrCode:
      return HasSgrCode(now.op, operand);
    case Code::kContains:
      return now.op.text.find(text) != std::string::npos;
    case Code::kFact:
      return after ? value : value = AllFacts()[operand].value(now);
    case Code::kFactAfter:
      return after ? std::optional(AllFacts()[operand].value(now)) : std::nullopt;
    case Code::kSituation:
      value = static_cast<int64_t>(now.situations.counts[operand]) - value;
      return after ? std::optional(value) : std::nullopt;
    case Code::kNot: {
      const std::optional<int64_t> inner = Evaluate(index - 1, values, now, after);
      return inner ? std::optional<int64_t>(*inner == 0) : std::nullopt;
    }
    default:
      break;
  }
  const auto decides = [code = code](std::optional<int64_t> side) {
    return side && (code == Code::kAnd ? *side == 0 : code == Code::kOr && *side != 0);
  };
  const std::optional<int64_t> left = Evaluate(operand, values, now, after);
  if (decides(left)) return code == Code::kOr;
  const std::optional<int64_t> right = Evaluate(index - 1, values, now, after);
  if (decides(right)) return code == Code::kOr;
  return left && right ? std::optional(Combine(code, *left, *right)) : std::nullopt;
}

int64_t Condition::Combine(Code code, int64_t left, int64_t right) {
  // Unsigned, because an argument may be as large as an int64_t.
  const auto a = static_cast<uint64_t>(left);
  const auto b = static_cast<uint64_t>(right);
  // clang-format off
  switch (code) {
    case Code::kAnd:     return left != 0 && right != 0;
    case Code::kOr:      return left != 0 || right != 0;
    case Code::kPlus:    return static_cast<int64_t>(a + b);
    case Code::kMinus:   return static_cast<int64_t>(a - b);
    case Code::kEqual:   return left == right;
    case Code::kUnequal: return left != right;
    case Code::kLess:    return left < right;
    case Code::kAtMost:  return left <= right;
    case Code::kMore:    return left > right;
    default:             return left >= right;
  }
  // clang-format on
}

}  // namespace gridcheck
