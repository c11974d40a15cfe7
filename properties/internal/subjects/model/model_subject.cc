#include "properties/internal/subjects/model/model_subject.h"

#include "model/ops/op_table.h"
#include "model/reference/reference.h"

namespace gridcheck {
namespace {

class ModelSubject final : public Subject {
 public:
  ModelSubject() { info_.abilities.ops.Set(OpKind::kSnapshot, false); }

  const SubjectInfo& info() const override { return info_; }

  RunResult Run(const Script& script, OnRead on_read) override {
    reference_.Reset(script.config());
    Reading reading(reference_.state());
    for (const Action& action : script.actions()) {
      switch (action.kind) {
        case Action::Kind::kWrite:
          reference_.Apply(Op::WithText(OpKind::kBytes, std::string(script.BytesOf(action))));
          break;
        case Action::Kind::kResize:
          reference_.Apply(Op::Of(OpKind::kResize, action.size.cols, action.size.rows));
          break;
        case Action::Kind::kRestore:  // A right snapshot changes nothing.
        case Action::Kind::kRequest:
          break;
        case Action::Kind::kRead:
          if (!on_read(action.step, reading)) return std::nullopt;
          break;
      }
    }
    return std::nullopt;
  }

 private:
  SubjectInfo info_ = {.name = "model", .version = GRIDCHECK_VERSION, .scope = Scope::All()};
  Reference reference_;
};

}  // namespace

std::unique_ptr<Subject> MakeModelSubject() { return std::make_unique<ModelSubject>(); }

}  // namespace gridcheck
