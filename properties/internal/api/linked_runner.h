#pragma once

#include "gridcheck/check.h"
#include "properties/internal/catalog/catalog.h"

namespace gridcheck::check {

// As RunGuided(), for any subject of this process. `core` only names it and its corpus.
Result RunGuidedOn(const SubjectOpener& subject, Fuzzer& fuzzer, const Core& core,
                   GuidedOptions options);

}  // namespace gridcheck::check
