// widths: every code point takes the cells that the model gives it, and joins the same clusters.

#include <algorithm>
#include <string>
#include <vector>

#include "model/base/status.h"
#include "model/base/text.h"
#include "model/base/unicode.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

class WidthsLockstep final : public Lockstep {
 public:
  using Lockstep::Lockstep;

  // Each text whose width is open is tried on a fresh terminal, and the rest beside the model.
  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    Case exact = test_case;
    for (int step = 0; step < std::ssize(exact.steps); ++step) {
      Op& op = exact.steps[step];
      if (op.kind != OpKind::kPrint || !HasOpenWidth(op.text)) continue;
      ASSIGN_OR_RETURN(Verdict verdict, KeepsText(test_case.config, op.text, step));
      op.text = "?";
      if (!verdict.violated()) continue;
      evidence.ops_judged = step + 1;
      return verdict;
    }
    return Lockstep::Judge(exact, evidence);
  }

  // A failure ends its case, so each line that is printed outside mode 2027 is measured on its own.
  absl::StatusOr<std::vector<WrongWidth>> Survey(const Case& test_case) override {
    std::vector<WrongWidth> wrong;
    for (const Op& op : test_case.steps) {
      if (op.kind == OpKind::kGraphemes) break;
      if (op.kind != OpKind::kPrint || HasOpenWidth(op.text)) continue;
      const std::u32string line = ToCodePoints(op.text);
      ASSIGN_OR_RETURN(const std::vector<int> whole, Advances(test_case.config, {line}));
      int expected = 0;
      std::vector<std::u32string> each;
      for (const char32_t code_point : line) {
        expected += WidthOf(code_point);
        each.push_back({code_point});
      }
      if (whole.empty() || whole[0] == expected) continue;
      ASSIGN_OR_RETURN(const std::vector<int> widths, Advances(test_case.config, each));
      for (size_t i = 0; i < widths.size(); ++i) {
        const int code = static_cast<int>(line[i]);
        if (widths[i] != WidthOf(line[i]))
          wrong.push_back({code, code, WidthOf(line[i]), widths[i]});
      }
    }
    return Coalesced(std::move(wrong));
  }

 private:
  // Terminals rightly differ on the soft hyphen and, without mode 2027, on emoji sequences.
  bool HasOpenWidth(const std::string& text) const {
    Subject& subject = *pairing().subject;
    if (subject.extras() != nullptr) return false;
    const std::u32string points = ToCodePoints(text);
    const auto has = [&](std::u32string_view any) {
      return points.find_first_of(any) != std::u32string::npos;
    };
    return has(U"\u00AD") ||
           (!subject.info().abilities.ops.Has(OpKind::kGraphemes) && has(U"\uFE0E\uFE0F\u200D") &&
            std::ranges::any_of(points, IsPictographic));
  }

  // Its letters, and the first character of all, must show in their order. A terminal that makes
  // clusters may keep only the start of one.
  absl::StatusOr<Verdict> KeepsText(const Config& config, const std::string& text, int step) {
    const std::u32string sent = ToCodePoints(text);
    const bool fits = 2 * std::ssize(sent) < config.size.cols && scope().Has(Field::kText);
    Script script;
    script.Begin(config);
    script.Write(text, step);
    script.Read(step);
    return Play(*pairing().subject, script, [&](int, Reading& reading) -> std::optional<Witness> {
      if (!fits) return std::nullopt;
      const std::string row = RowText(reading.state().screen.at(0));
      const std::u32string shown = ToCodePoints(row);
      for (size_t i = 0, at = 0; i < sent.size(); ++i) {
        if (sent[i] >= 0x80 && (i > 0 || !IsPictographic(sent[i]) || IsVacant(sent[i]))) continue;
        if (sent[i] == ' ' || (at = shown.find(sent[i], at) + 1) > 0) continue;
        return Witness{step,
                       {{.flaw = Flaw::kLostText, .expected = Quote(text), .actual = Quote(row)}}};
      }
      return std::nullopt;
    });
  }

  // How far each text moves the cursor after a letter, up to one that breaks the subject down.
  absl::StatusOr<std::vector<int>> Advances(const Config& config,
                                            const std::vector<std::u32string>& texts) {
    Script script;
    script.Begin(config);
    for (const std::u32string& text : texts) {
      script.Write("\rx" + ToUtf8(text), 0);
      script.Read(0);
    }
    std::vector<int> advances;
    RETURN_IF_ERROR(Play(*pairing().subject, script, [&](int /*step*/, Reading& reading) {
                      advances.push_back(std::max(reading.state().cursor.at.col - 1, -1));
                      return std::optional<Witness>();
                    }).status());
    return advances;
  }
};

absl::StatusOr<std::unique_ptr<Property>> MakeWidths(const Pairing& pairing) {
  const SubjectInfo& info = pairing.subject->info();
  if (!info.abilities.wide) return Unfit(pairing, "widths", "it takes only ASCII");
  if (!info.scope.Has(Field::kCursor)) return Unfit(pairing, "widths", "it shows no cursor");
  if (!info.abilities.ops.HasAll({OpKind::kCr, OpKind::kLf})) {
    return Unfit(pairing, "widths", "it lacks CR or LF");
  }
  return std::make_unique<WidthsLockstep>(pairing);
}

}  // namespace

PropertySpec WidthsProperty() {
  return {
      .name = "widths",
      .make = MakeWidths,
      .oracle = Oracle::kModel,
      .recipe = {.sources = {{"sweep"}}},
      .smoke_cases = 1000,
      .blames_step = true,
      .situations = {Situation::kMarkJoinsTarget, Situation::kClusterJoined,
                     Situation::kClusterWidened},
  };
}

}  // namespace gridcheck
