// The guided campaign on our own core, whose corpus is seeds/core.corpus.

#include "properties/internal/api/linked_runner.h"

gridcheck::check::Result GridcheckGuidedCampaign(gridcheck::check::Fuzzer& fuzzer) {
  return RunGuidedOn(gridcheck::OpenerOf("core"), fuzzer,
                     {.name = "core", .subject_file = GRIDCHECK_SEEDS "/core"}, {});
}
