#include <gridcheck/gen.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "my_core.h"

const bool kSeeded = gridcheck::gen::DefaultParams("seed=1");

RC_GTEST_PROP(MyCore, FollowsTheModelOnTheAlternateScreen, ()) {
  gridcheck::Case test_case = *gridcheck::gen::Case(MyCore());
  test_case.steps.insert(test_case.steps.begin(), *gridcheck::ParseOp("alt1049 on"));
  RC_ASSERT(gridcheck::Agrees(MyCore(), test_case, gridcheck::Part::kCells));
}
