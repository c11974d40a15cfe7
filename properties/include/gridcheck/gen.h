// rapidcheck generators of ops and cases, and assertions on them.
// See docs/check-your-own-terminal.md.
//
//   RC_GTEST_PROP(Grid, CursorFollowsTheModel, ()) {
//     const gridcheck::Case test_case = *gridcheck::gen::Case(MyCore());
//     RC_ASSERT(gridcheck::Agrees(MyCore(), test_case, gridcheck::Part::kCursor));
//   }
#pragma once

#include <rapidcheck.h>

#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "gridcheck/case.h"
#include "gridcheck/check.h"

namespace gridcheck {

// The core under test, with its policies and waivers. It runs in another process, so its crash or
// hang is a failure like any other. Copies share that process.
class Target {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a core or a name stands for its target.
  Target(check::Core core);
  // Whatever `--subject` takes, such as "core", "xtermjs" or the path of a subject file.
  Target(const char* subject);
  // NOLINTEND(google-explicit-constructor)

  struct Judges;
  Judges& judges() const { return *judges_; }

 private:
  std::shared_ptr<Judges> judges_;
};

namespace gen {

// The cases that a campaign of `property` draws, made only of what the target can take. Below
// rapidcheck's nominal size they are shorter and their grids smaller. If GRIDCHECK_REPLAY in the
// environment is the path of a seed, it gives that case alone.
rc::Gen<gridcheck::Case> Case(const Target& target, const std::string& property = "grid");

// One op that the target can take, aimed at the edges of a grid of this size.
rc::Gen<gridcheck::Op> Op(const Target& target, Size size);

// Gives the values of RC_PARAMS that the environment does not. rapidcheck's own default is a new
// seed in each run. Call it before the first property runs; it returns true, to fill a static.
bool DefaultParams(const std::string& params = "seed=1");

}  // namespace gen

enum class Part : uint8_t {
  kAll,
  kCells,   // Of both screens, with their wrap marks.
  kCursor,  // With the pending wrap, the pen and the saved cursors.
  kModes,   // With the margins, the tab stops and the character sets.
  kHistory,
};

// For RC_ASSERT, which prints the summary.
struct Agreement {
  bool held = false;
  std::string summary;    // The difference, both grids and the command that replays the seed.
  std::string seed_path;  // Under GRIDCHECK_OUT, or else gridcheck-runs/.

  explicit operator bool() const { return held; }
};

// Whether that part of the target's state is the model's after every step. A failing case is saved
// as a seed, which takes the place of the one that it was shrunk from. A case that needs what the
// target lacks is discarded, as by RC_DISCARD.
Agreement Agrees(const Target& target, const Case& test_case, Part part = Part::kAll);
// The same for any property of `gridcheck run`, such as "chunks" or "snapshot".
Agreement Holds(const Target& target, const Case& test_case, const std::string& property);

// The situations that a case reaches, such as "wrap_inside_margins", for RC_TAG and RC_PRE.
std::vector<std::string> SituationsOf(const Case& test_case);

// Ops and cases print as seed text.
std::ostream& operator<<(std::ostream& out, const Op& op);
std::ostream& operator<<(std::ostream& out, const Case& test_case);
std::ostream& operator<<(std::ostream& out, const Agreement& agreement);

}  // namespace gridcheck
