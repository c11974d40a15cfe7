// widths: every code point takes the cells that the model gives it, and joins the same clusters.

#include <algorithm>
#include <string>
#include <vector>

#include "model/base/status.h"
#include "model/base/text.h"
#include "properties/internal/checks/lockstep.h"

namespace gridcheck {
namespace {

class WidthsLockstep final : public Lockstep {
 public:
  using Lockstep::Lockstep;

  // A failure ends its case, so each line that is printed outside mode 2027 is measured on its own.
  absl::StatusOr<std::vector<WrongWidth>> Survey(const Case& test_case) override {
    std::vector<WrongWidth> wrong;
    for (const Op& op : test_case.steps) {
      if (op.kind == OpKind::kGraphemes) break;
      if (op.kind != OpKind::kPrint) continue;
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
