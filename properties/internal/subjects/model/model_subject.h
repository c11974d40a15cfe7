#pragma once

#include <memory>

#include "properties/internal/subject/subject.h"

namespace gridcheck {

// The model behind its decoder, so that it takes bytes as any subject does.
std::unique_ptr<Subject> MakeModelSubject();

}  // namespace gridcheck
