#include "properties/internal/subjects/catalog.h"

#include "model/internal/cat.h"
#include "model/internal/text.h"
#include "properties/internal/subjects/core_subject.h"
#include "properties/internal/subjects/model_subject.h"

namespace gridcheck {

absl::StatusOr<OpenedSubject> OpenSubject(const std::string& name) {
  if (name == "core") return OpenedSubject{MakeCoreSubject()};
  if (name == "model") return OpenedSubject{MakeModelSubject()};
  return BadInput("unknown subject ", Quote(name));
}

}  // namespace gridcheck
