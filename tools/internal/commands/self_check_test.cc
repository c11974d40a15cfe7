// A property of gridcheck itself. Whatever a mock adapter does, and however its campaign is split,
// cut short, killed, resumed and merged: an exit status of 0, or a file that says clean, means that
// the mock never misbehaved; and a right mock is always clean.

#include <gmock/gmock.h>

#include <cstdlib>

#include "model/base/rng.h"
#include "tools/internal/testing/mock.h"

namespace gridcheck {
namespace {

class RandomCampaign {
 public:
  explicit RandomCampaign(uint64_t seed) : rng_(Scramble(seed)) {
    const int from = rng_.Between(2, 14);
    const auto fault = rng_.OneOf<std::string>({"", "", Cat("wrong=", from), Cat("die=", from),
                                                Cat("only=", from), Cat("flaky=", 40 * from)});
    right_ = fault.empty();
    story_ = Cat(fault, rng_.OneIn(2) ? " slow=8" : "");
    WriteMock(shell_, "m", story_ + " log=confessions");
  }

  void Play() {
    const int shards = rng_.Between(1, 3);
    const int cases = rng_.Between(shards, 24);
    const int seed = rng_.Below(1000);
    bool misbehaved = false;
    for (int shard = 1; shard <= shards; ++shard) {
      misbehaved |= PlayShard(Cat("gridcheck run --subject m.subject --seed ", seed, " --cases ",
                                  cases, " --shard ", shard, "/", shards, " --out s/", shard),
                              Cat("s/", shard));
    }
    const std::string out = rng_.OneOf({"s", "s/all", "merged"});
    for (int merges = rng_.Between(1, 2); merges > 0; --merges)
      Check(Do("gridcheck report s --out " + out), out, misbehaved);
  }

 private:
  // Returns whether the mock misbehaved in a case that counts.
  bool PlayShard(const std::string& command, const std::string& folder) {
    // An earlier, clean run must leave nothing behind.
    if (rng_.OneIn(3)) Do("gridcheck run --cases 2 --out " + folder);
    bool misbehaved = false;
    std::string resume;
    for (int more = rng_.Below(3); more >= 0; --more) {
      std::string flags = Cat(resume, " --jobs ", rng_.Between(1, 2));
      if (rng_.OneIn(3)) flags += " --fail-fast";
      if (rng_.OneIn(3)) flags += " --for 0.03s";
      Do("rm -f confessions");
      if (more > 0 && rng_.OneIn(2)) {
        Kill(command + flags, folder, /*fresh=*/resume.empty());
        // What it saw and had not yet counted is judged again.
        if (shell_
                .Run(Cat("grep -qE '\"status\": \"(clean|violated|no_verdict)' ", folder,
                         "/manifest.json"))
                .status == 0)
          misbehaved |= Confessed();
        EXPECT_FALSE(misbehaved && !GreenFiles(shell_, folder).empty()) << story_;
      } else {
        const int status = Do(command + flags);
        misbehaved |= Confessed();
        Check(status, folder, misbehaved);
      }
      resume = " --resume";
    }
    return misbehaved;
  }

  void Kill(const std::string& command, const std::string& folder, bool fresh) {
    const std::string begun = fresh ? Cat("until grep -qsE 'm.subject|mock' ", folder,
                                          "/manifest.json; do sleep 0.01; done; ")
                                    : "";
    Do(Cat(command, " & ", begun, "sleep 0.", absl::Dec(rng_.Below(200), absl::kZeroPad3),
           "; kill -9 $!; wait"));
  }

  int Do(const std::string& command) {
    const ShellResult result = shell_.Run(command);
    story_ += Cat("\n$ ", command, "\n", result.out, result.err);
    return result.status;
  }

  bool Confessed() const { return shell_.Run("test -s confessions").status == 0; }

  void Check(int status, const std::string& folder, bool misbehaved) const {
    const bool green = !GreenFiles(shell_, folder).empty();
    EXPECT_EQ(green, status == 0) << story_;
    EXPECT_FALSE(misbehaved && status == 0) << story_;
    EXPECT_FALSE(right_ && status != 0) << story_;
  }

  Rng rng_;
  Shell shell_;
  bool right_ = true;
  std::string story_;
};

class SelfCheck : public testing::TestWithParam<int> {};

// The nightly label sets GRIDCHECK_NIGHTLY, for many more campaigns.
TEST_P(SelfCheck, GreenMeansThatTheSubjectBehaved) {
  const int rounds = std::getenv("GRIDCHECK_NIGHTLY") != nullptr ? 60 : 1;
  for (int round = 0; round < rounds && !HasFailure(); ++round)
    RandomCampaign(1000 * GetParam() + round).Play();
}

INSTANTIATE_TEST_SUITE_P(Seeds, SelfCheck, testing::Range(1, 5));

}  // namespace
}  // namespace gridcheck
