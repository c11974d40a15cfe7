// What users stored with a release opens, whole, in every later one. The files below seeds/released
// were written by, or for, the commit that names their folder, and never change.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "properties/internal/catalog/subject_file.h"
#include "properties/internal/record/record.h"
#include "reports/internal/manifest.h"
#include "tools/internal/testing/shell.h"

namespace gridcheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kReleased = "seeds/released/9f893ce/";

std::string Stored(const std::string& name) {
  return ReadFile(kReleased + name, 1U << 20U).value();
}

TEST(StoredFiles, ASeedWithEveryOpAndExpectationComesBackAndHolds) {
  EXPECT_EQ(FormatSeed(ReadSeed(kReleased + "every-op.seed").value()), Stored("every-op.seed"));
  const ShellResult replayed =
      Shell().Run("gridcheck replay --quiet \"$TOP\"/" + kReleased + "every-op.seed");
  EXPECT_EQ(replayed.status, 0) << replayed;
}

TEST(StoredFiles, ASubjectFileKeepsEveryLine) {
  const SubjectFile file = ReadSubjectFile(kReleased + "mine.subject").value();
  EXPECT_THAT(file.launch.command, ElementsAre("python3", "my adapter.py"));
  EXPECT_EQ(file.launch.hang_seconds, 0.5);
  EXPECT_EQ(file.install, "run make");
  EXPECT_EQ(file.policy, (Policy{.erase_keeps_pending_wrap = true, .sd_zero_scrolls = true}));
  ASSERT_EQ(file.waivers.size(), 2);
  const Waiver& waiver = file.waivers[1];
  EXPECT_EQ(waiver.name, "wide-cut");
  EXPECT_EQ(waiver.reason, "An edit leaves half of a wide character.");
  EXPECT_EQ(waiver.conditions.size(), 2);
  EXPECT_THAT(waiver.paths, ElementsAre("screen[][].style", "invariant.screen[][].width",
                                        "saved_pen", "tab_stops", "crash"));
  EXPECT_TRUE(waiver.latent);
  EXPECT_EQ(waiver.max_share, 0.025);
  EXPECT_EQ(waiver.pinned, ReadSeed(kReleased + "every-op.seed")->test_case);
}

// That it still gates is a test of the peers, since it takes the core.
TEST(StoredFiles, ALearnedSubjectOpensWithItsWholeRecord) {
  const SubjectFile file = ReadSubjectFile("seeds/released/3d7b1b4/avt.subject").value();
  EXPECT_EQ(file.learned.size(), 32);
  const Record record = ReadRecord(file.record).value();
  EXPECT_EQ(record.tapes.size(), 263);
  size_t departures = 0;
  for (const Tape& tape : record.tapes) departures += tape.departures.size();
  EXPECT_EQ(departures, 290);
}

TEST(StoredFiles, AManifestLosesNoValue) {
  const std::string stored = Stored("run/manifest.json");
  const auto again = nlohmann::json::parse(FormatManifest(ParseManifest(stored, "stored").value()));
  for (const auto& change : nlohmann::json::diff(nlohmann::json::parse(stored), again)) {
    EXPECT_EQ(change["op"], "add") << change;
  }
}

TEST(StoredFiles, AManifestStillMakesAReport) {
  const ShellResult merged =
      Shell().Run("gridcheck report --out out \"$TOP\"/" + kReleased + "run && ls out/seeds");
  EXPECT_EQ(merged.status, 2) << merged;
  EXPECT_THAT(merged.out, HasSubstr("the subject crashed"));
  EXPECT_THAT(merged.out, HasSubstr("cursor.pending_wrap is true"));
}

}  // namespace
}  // namespace gridcheck
