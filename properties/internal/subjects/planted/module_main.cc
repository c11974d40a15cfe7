// The one entry of a module that holds a faulty copy of the core.

#include "properties/internal/subjects/core/core_subject.h"

extern "C" gridcheck::Subject* GridcheckFaultyCore(const char* name) {
  return gridcheck::MakeCoreSubject(name).release();
}
