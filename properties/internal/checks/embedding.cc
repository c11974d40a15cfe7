// embedding: the subject keeps the promises of its own interface, such as what a copy does.

#include "model/base/status.h"
#include "properties/internal/checks/twins.h"
#include "properties/internal/subject/core_extras.h"

namespace gridcheck {
namespace {

class InterfaceAudit final : public Property {
 public:
  explicit InterfaceAudit(Subject& subject) : subject_(subject) {}

  Scope scope() const override { return subject_.info().scope; }

  absl::StatusOr<Verdict> Judge(const Case& test_case, Evidence& evidence) override {
    script_.Begin(test_case.config);
    for (int step = 0; const Op& op : test_case.steps) script_.Add(op, step++);
    ASSIGN_OR_RETURN(const std::optional<Witness> audit, subject_.extras()->Audit(script_));
    const std::optional<Witness>& witness = audit;
    const Verdict verdict = witness ? Verdict{Outcome::kViolated, *witness} : Verdict();
    evidence.ops_judged = StepsJudged(verdict, test_case);
    return verdict;
  }

 private:
  Subject& subject_;
  Script script_;
};

absl::StatusOr<std::unique_ptr<Property>> MakeEmbedding(const Pairing& pairing) {
  if (pairing.subject->extras() == nullptr) {
    return Unfit(pairing, "embedding", "it is about our own core's interface");
  }
  return std::make_unique<InterfaceAudit>(*pairing.subject);
}

}  // namespace

PropertySpec EmbeddingProperty() {
  return {
      .name = "embedding",
      .make = MakeEmbedding,
      .recipe = {.rotas = {{"limits", 25, 24}},
                 .sources = {{"marks", 20},
                             {"mixed", 10},
                             {"host", 30},
                             {"queries", 35},
                             {"bytes", 15},
                             {"reflow", 5}}},
      .smoke_cases = 2'000,
  };
}

}  // namespace gridcheck
