#include "properties/internal/subjects/adapter/adapter_subject.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "model/base/cat.h"

namespace gridcheck {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::unique_ptr<AdapterSubject> MockThat(const std::string& on_x, double hang_seconds = 5) {
  auto subject = AdapterSubject::Open(
      {{"properties/internal/subjects/adapter/testdata/mock.sh", on_x}, "", hang_seconds});
  EXPECT_TRUE(subject.ok()) << subject.status();
  return *std::move(subject);
}

struct MockRun {
  RunResult result;
  std::vector<int> reads;
};

// A write and a read for each letter, until the read after `last_step`.
MockRun Type(Subject& subject, std::string_view letters, int last_step = -1) {
  Script script;
  script.Begin({{2, 1}});
  for (int step = 0; step < std::ssize(letters); ++step) {
    script.Write(letters.substr(step, 1), step);
    script.Read(step);
  }
  MockRun run;
  run.result = subject.Run(script, [&](int step, Reading& /*reading*/) {
    run.reads.push_back(step);
    return step != last_step;
  });
  return run;
}

void ExpectBreakdownAtX(Subject& subject, bool hang, const std::string& message) {
  const MockRun run = Type(subject, "abXc");
  ASSERT_TRUE(run.result.ok()) << run.result.status();
  ASSERT_TRUE(run.result->has_value());
  EXPECT_EQ((*run.result)->step, 2);
  EXPECT_EQ((*run.result)->hang, hang);
  EXPECT_THAT((*run.result)->message, HasSubstr(message));
  EXPECT_THAT(run.reads, ElementsAre(0, 1));
  EXPECT_THAT(Type(subject, "ab").reads, ElementsAre(0, 1));
}

TEST(Adapter, ADeathIsPutDownToItsStep) {
  ExpectBreakdownAtX(*MockThat("kill -KILL $$"), false, "signal 9");
  ExpectBreakdownAtX(*MockThat("echo oops >&2; exit 3"), false, "status 3: oops");
}

TEST(Adapter, AThrowIsPutDownToItsStep) {
  ExpectBreakdownAtX(*MockThat(R"(reply='{"error":"bad\u001b"}')"), false, R"(bad\e)");
}

TEST(Adapter, ASpinIsAHangEvenInADescendant) {
  ExpectBreakdownAtX(*MockThat("(while :; do :; done)", 0.1), true, "computing");
}

TEST(Adapter, ASleepIsAHang) { ExpectBreakdownAtX(*MockThat("sleep 60", 0.1), true, "silent"); }

// After a hang the first wait is short, and only the full one may give a verdict.
TEST(Adapter, ASlowStepIsNoHangEvenAfterOne) {
  const std::string mended = Cat(testing::TempDir(), "gridcheck-mended-", getpid());
  const auto subject = MockThat(Cat("[ -e '", mended, "' ] && sleep 0.2 || sleep 60"), 0.2);
  ExpectBreakdownAtX(*subject, true, "silent");
  close(creat(mended.c_str(), 0600));
  for (int run = 0; run < AdapterSubject::kLockstepRunsAfterLoss; ++run) Type(*subject, "");
  const MockRun run = Type(*subject, "abXc");
  unlink(mended.c_str());
  ASSERT_TRUE(run.result.ok()) << run.result.status();
  EXPECT_FALSE(run.result->has_value());
  EXPECT_THAT(run.reads, ElementsAre(0, 1, 2, 3));
}

TEST(Adapter, AHugeCountGoesToAnotherProcess) {
  const auto subject = MockThat(R"([ -z "$typed" ] || exit 3; typed=1)");
  EXPECT_FALSE(Type(*subject, "X").result->has_value());
  Script huge;
  huge.Begin({{2, 1}});
  huge.Write("\x1b[1000000A", 0);
  huge.Write("X", 1);
  EXPECT_FALSE(subject->Run(huge, [](int, Reading&) { return true; })->has_value());
  EXPECT_TRUE(Type(*subject, "X").result->has_value());
}

TEST(Adapter, ADeathAfterTheVerdictIsNoPartOfIt) {
  const auto subject = MockThat("exit 1");
  const MockRun run = Type(*subject, "abX", /*last_step=*/0);
  ASSERT_TRUE(run.result.ok());
  EXPECT_FALSE(run.result->has_value());
  EXPECT_THAT(Type(*subject, "ab").reads, ElementsAre(0, 1));
}

TEST(Adapter, ADeathCountsEvenIfANewProcessGetsThrough) {
  const std::string died = Cat(testing::TempDir(), "gridcheck-died-", getpid());
  const MockRun run =
      Type(*MockThat(Cat("[ -e '", died, "' ] || { touch '", died, "'; exit 3; }")), "abXc");
  unlink(died.c_str());
  ASSERT_TRUE(run.result.ok() && run.result->has_value());
  EXPECT_THAT((*run.result)->message, HasSubstr("status 3"));
}

TEST(Adapter, FullPipesDoNotDeadlock) {
  const auto subject = MockThat("head -c 200000 /dev/zero | tee /dev/stderr | tr '\\0' ' '");
  Script script;
  script.Begin({{2, 1}});
  script.Write("X", 0);
  script.Write(std::string(50'000, 'a'), 1);
  const RunResult result = subject->Run(script, [](int, Reading&) { return true; });
  ASSERT_TRUE(result.ok()) << result.status();
  EXPECT_FALSE(result->has_value());
}

TEST(Adapter, AStrayLineIsAnErrorWithItsStandardError) {
  const MockRun run = Type(*MockThat("echo why >&2; echo debugging"), "aX");
  EXPECT_THAT(
      std::string(run.result.status().message()),
      AllOf(HasSubstr("broke the protocol"), HasSubstr("\"debugging\""), HasSubstr("  why")));
}

TEST(Adapter, NoStartIsAnErrorWithItsStandardError) {
  const auto why = [](std::vector<std::string> command) {
    const auto subject =
        AdapterSubject::Open({.command = std::move(command), .start_seconds = 0.2});
    return std::string(subject.status().message());
  };
  EXPECT_THAT(why({"./no-such-adapter"}), HasSubstr("No such file"));
  EXPECT_THAT(why({"sh", "-c", "echo no module >&2; exit 4"}),
              AllOf(HasSubstr("did not start"), HasSubstr("status 4"), HasSubstr("  no module")));
  EXPECT_THAT(why({"sleep", "60"}), HasSubstr("flushed"));
}

// The adapter's own child holds a pipe open for as long as it lives.
TEST(Adapter, NothingOutlivesAKilledParent) {
  const std::string fifo = Cat(testing::TempDir(), "gridcheck-fifo-", getpid());
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  const pid_t parent = fork();
  if (parent == 0) {
    Type(*MockThat(Cat("sleep 60 >'", fifo, "'"), 60), "X");
    _exit(0);
  }
  pollfd reader = {open(fifo.c_str(), O_RDONLY), POLLIN};
  unlink(fifo.c_str());
  EXPECT_EQ(poll(&reader, 1, 0), 0);
  kill(parent, SIGKILL);
  waitpid(parent, nullptr, 0);
  EXPECT_EQ(poll(&reader, 1, 20'000), 1);
  close(reader.fd);
}

}  // namespace
}  // namespace gridcheck
