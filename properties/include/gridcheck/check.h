// Checks a terminal core that is linked into the caller, with the runner of `gridcheck run`.
// See docs/check-your-own-terminal.md.
//
//   TEST(MyCore, FollowsTheModel) {
//     const gridcheck::check::Result result = gridcheck::check::Run(MyCore(), {.cases = 1000});
//     EXPECT_TRUE(result.clean()) << result.summary;
//   }
//
// Run() and Replay() fork, so a core that crashes or hangs there gives a finding like any other.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridcheck/host.h"

namespace gridcheck::check {

// A palette index from 0 to 255, Rgb(), or kDefaultColor.
using Color = int32_t;
inline constexpr Color kDefaultColor = -1;
constexpr Color Rgb(uint8_t red, uint8_t green, uint8_t blue) {
  return 1 << 24 | red << 16 | green << 8 | blue;
}

struct Style {
  Color foreground = kDefaultColor;
  Color background = kDefaultColor;
  Color underline_color = kDefaultColor;
  bool bold = false;
  bool dim = false;
  bool italic = false;
  bool blink = false;
  bool inverse = false;
  bool invisible = false;
  bool strike = false;
  bool overline = false;
  int underline = 0;           // As in SGR 4:N.
  std::string_view link = {};  // "ID;URI".
  bool is_protected = false;   // By DECSCA or SPA.
};

// What a terminal says of itself. It starts as a fresh terminal's state. Text is UTF-8.
//
// Coordinates count from 0. History rows are negative, and -1 is the newest. Setting a row or a
// cell that does not exist throws, which is reported as a crash.
class View {
 public:
  // Call this before setting history rows.
  virtual void SetHistorySize(int rows) = 0;
  // Either a row's whole text, or its cells. A wide character is a cell of width 2 and then one of
  // width 0 with no text.
  virtual void SetRow(int row, std::string_view text) = 0;
  virtual void SetCell(int row, int col, std::string_view text, int width, const Style& style) = 0;
  // The row goes on in the next one.
  virtual void SetWrapped(int row) = 0;
  // While a wrap is pending, the cursor is on the last column.
  virtual void SetCursor(int row, int col) = 0;
  virtual void SetPen(const Style& style) = 0;
  // Inclusive.
  virtual void SetMargins(int top, int bottom, int left, int right) = 0;
  // A true-or-false field of docs/adapter-protocol.md, such as "pending_wrap" or "autowrap".
  virtual void SetFlag(std::string_view name, bool on) = 0;
  // "cursor_shape", "modify_other_keys" or "keyboard_flags".
  virtual void SetNumber(std::string_view /*name*/, int /*value*/) {}
  virtual void SetTitle(std::string_view /*title*/) {}
  // Those that are set, of the modes that docs/adapter-protocol.md lists for "private_modes".
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the real view keeps it.
  virtual void SetPrivateModes(std::vector<int> /*modes*/) {}
  // All that this terminal has answered so far.
  virtual void SetReplies(std::string_view /*bytes*/) {}

 protected:
  ~View() = default;
};

class Terminal : public HostCalls {
 public:
  // `bytes` may end inside a sequence or a character.
  virtual void Write(std::string_view bytes) = 0;
  virtual void Read(View& view) = 0;
  // These are called only if Core::can has "resize" and "snapshot".
  virtual void Resize(int /*cols*/, int /*rows*/) {}
  virtual std::string Snapshot() { return {}; }
};

// The lists hold the names of the greeting in docs/adapter-protocol.md.
struct Core {
  std::string name = {};
  std::string version = "unknown";
  std::function<std::unique_ptr<Terminal>(int cols, int rows, int history)> make = {};
  std::vector<std::string> shows = {"text", "cursor"};
  std::vector<std::string> can = {};
  std::vector<std::string> ops = {};  // Empty for all that it is seen to have.
  std::vector<std::string> lacks = {};
  int min_cols = 1;
  int min_rows = 1;
  std::string subject_file = {};  // The path of its policies and waivers, if it has any.
  int vocabulary = 1;             // 2 claims every op but those in `lacks`.
  int max_cols = 4096;
  int max_rows = 1024;
  std::string unicode = {};                    // The version of its width tables, such as "15.1".
  std::vector<std::string> damage_modes = {};  // If it has several ways to say what to redraw.
};

// GRIDCHECK_SEED, GRIDCHECK_START and GRIDCHECK_CASES in the environment override their fields.
// With GRIDCHECK_OUT, results go to PROPERTY-NAME in that folder.
struct Options {
  std::string property = {};  // By default grid; with a baseline, all that the core can take.
  uint64_t seed = 1;
  uint64_t start = 0;
  uint64_t cases = 1000;
  int jobs = 0;  // 0 for one on each processor.
  bool waivers = true;
  std::string out =
      {};  // For the manifest, reports and seeds; gridcheck-runs/PROPERTY-NAME if empty.
  // The least share of the ops, from 0 to 1, that waivers must leave to be judged. By default it is
  // what the subject file says, or a half.
  std::optional<double> min_judged = {};
};

struct Result {
  int status = 1;  // As the command exits: 0 clean, 2 violated, 1 no verdict.
  std::string summary = {};
  std::vector<std::string> seed_paths = {};  // Of the findings.

  bool clean() const { return status == 0; }
};

// A campaign. If GRIDCHECK_REPLAY in the environment is the path of a seed, replays that instead.
// If GRIDCHECK_BASELINE is a number of seconds, it is Baseline() for that long.
Result Run(const Core& core, const Options& options = {});

struct BaselineOptions {
  std::string property = {};  // By default, all that the core can take.
  double seconds = 240;       // It takes no longer than this,
  uint64_t cases = 0;         // and records about so many cases; 0 for 3,000, or as many as before.
};

// As `gridcheck baseline --update`: records the core beside Core::subject_file, on generated cases
// and on its corpus, so that Run() is clean until the core changes for the worse. See docs/gate.md.
Result Baseline(const Core& core, const BaselineOptions& options = {});

// GRIDCHECK_SEED, GRIDCHECK_CASES and GRIDCHECK_SECONDS in the environment override their fields,
// and GRIDCHECK_OUT and GRIDCHECK_REPLAY work as for Run().
struct GuidedOptions {
  std::string property = {};            // By default, all that the core can take but footprint.
  uint64_t seconds = 600;               // 0 for no limit.
  uint64_t cases = uint64_t{1} << 48U;  // With 0, only the corpus is played.
  uint64_t seed = 1;
};

// GRIDCHECK_GUIDED(core) or GRIDCHECK_GUIDED(core, {.seconds = 3600}), once in a program and
// outside any namespace, is the campaign that the GUIDED of gridcheck_add_tests() builds. Its
// corpus is the folder NAME.corpus beside Core::subject_file or, without one, in the working
// folder.
#define GRIDCHECK_GUIDED(...)                                                              \
  ::gridcheck::check::Result GridcheckGuidedCampaign(::gridcheck::check::Fuzzer& fuzzer) { \
    return ::gridcheck::check::RunGuided(fuzzer, __VA_ARGS__);                             \
  }                                                                                        \
  static_assert(true)

class Fuzzer;
Result RunGuided(Fuzzer& fuzzer, const Core& core, const GuidedOptions& options = {});

// One seed file, with no waivers.
Result Replay(const Core& core, const std::string& seed_path);

// As `gridcheck subjects --check`: whether the core shows what it says that it does.
Result CheckView(const Core& core);

// As `gridcheck probe`: the summary is a subject file with the core's policies.
Result Probe(const Core& core);

}  // namespace gridcheck::check

gridcheck::check::Result GridcheckGuidedCampaign(gridcheck::check::Fuzzer& fuzzer);
