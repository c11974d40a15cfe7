#include <gmock/gmock.h>

#include "properties/internal/catalog/catalog.h"
#include "tools/internal/bench/formats.h"
#include "tools/internal/bench/measure.h"
#include "tools/internal/testing/shell.h"
#include "tools/internal/upkeep/bench_page.h"

namespace gridcheck {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// Claims a speed, and shows a blank screen or breaks down.
class IdlePeer final : public Contender {
 public:
  IdlePeer(std::string name, bool breaks) : info_{std::move(name), "1"}, breaks_(breaks) {}

  const SubjectInfo& info() const override { return info_; }
  absl::Status Restart() override { return absl::OkStatus(); }
  absl::StatusOr<Timing> Feed(const FeedJob& job) override {
    if (breaks_) return absl::AbortedError("it crashed");
    return Timing{static_cast<double>(job.bytes.size()) / (++runs_ * 10e6)};
  }
  absl::StatusOr<std::vector<std::string>> ScreenText() override {
    return std::vector<std::string>(24);
  }
  std::optional<double> TimeSnapshot() override { return std::nullopt; }
  std::optional<double> TimeReflow(Size /*size*/) override { return std::nullopt; }

 private:
  SubjectInfo info_;
  bool breaks_;
  int runs_ = 0;
};

TEST(Bench, TheSyntheticWorkloadsKeepTheirBytes) {
  const ShellResult sums = Shell().Run(
      "gridcheck bench --mib 1 --export . && sha256sum ascii.vt sgr.vt unicode.vt cursor.vt "
      "region.vt | cut -c1-16");
  EXPECT_EQ(
      sums.out,
      "e3d802dabbabcdb4\na3181b4e5f480382\n3c76dcac09e5293f\ne31c1f90a621e87e\n8b5131ec2979b992\n")
      << sums;
}

TEST(Bench, APeerThatDoesLessOrBreaksDownIsNamed) {
  std::vector<std::unique_ptr<Contender>> contenders;
  contenders.push_back(OpenContender("core").value());
  contenders.push_back(std::make_unique<IdlePeer>("idle", false));
  contenders.push_back(std::make_unique<IdlePeer>("<frail>", true));
  const Workload workload = {
      "hello", {}, [](size_t) { return std::string(9999, '\r') + "\nhello"; }};
  const BenchResults results = Measure({&workload, 1}, contenders, 1, 3).value();

  const std::string tables = BenchTables(results);
  EXPECT_THAT(tables, ContainsRegex(R"(idle 1 +\| +20 \(100%\))"));
  EXPECT_THAT(tables, HasSubstr("hello: the screen differs on idle (first in row 2)"));
  EXPECT_THAT(tables, HasSubstr("hello: &lt;frail\\> failed: it crashed"));
  EXPECT_THAT(BenchJson(results), HasSubstr("\"screen_agrees\": false"));
  EXPECT_THAT(BenchChart(results), HasSubstr("&lt;frail&gt;"));
}

TEST(Bench, MeasuresARecordingAndUpdatesAPage) {
  const Shell shell;
  shell.Write("mine.raw", "one line\r\n");
  shell.Write("page.md", "Intro\n<!-- bench begin -->\nold\n<!-- bench end -->\nOutro\n");
  const ShellResult result = shell.Run(
      "gridcheck bench mine.raw --subject core --mib 1 --runs 1 --judge-ms 20 --format json --page "
      "page.md");
  EXPECT_THAT(result.out,
              ContainsRegex(R"("ops_judged_per_cpu_second": [1-9].*"adapter_share": 0)"));
  EXPECT_THAT(result.out,
              ContainsRegex(R"("workload": "mine.raw",.*"subject": "core",.*"mb_per_s": [1-9])"))
      << result;
  EXPECT_THAT(shell.Read("page.md"),
              ContainsRegex("^Intro\n<!-- bench begin -->\n1 run .*mine.raw.*end -->\nOutro\n$"));
  EXPECT_THAT(shell.Read("page.svg"), HasSubstr("mine.raw"));
}

TEST(Bench, TwoBuildsOfOneCoreGoByTheNamesThatChoseThem) {
  if (!DescribeSubject("libvterm").ok()) GTEST_SKIP() << "libvterm is not installed";
  const Shell shell;
  shell.Write("other.subject", "gridcheck-subject 1\ncommand ${adapters}/libvterm\n");
  const ShellResult result = shell.Run(
      "gridcheck bench --workload vim --subject libvterm --subject other.subject --mib 1 --runs 1 "
      "--judge-ms 1 | sed -n '/The grid campaign/,$s/^| \\([a-z.]*\\) .*/\\1/p'");
  EXPECT_EQ(result.out, "core\nlibvterm\nother.subject\n") << result;
}

TEST(Bench, RefusesBadArguments) {
  const Shell shell;
  for (const std::string arguments : {"--mib 0", "--runs 0", "--workload nope", "--subject nope",
                                      "missing.raw", "--page missing.md"}) {
    const ShellResult result = shell.Run("gridcheck bench " + arguments);
    EXPECT_EQ(result.status, 1) << arguments;
    EXPECT_NE(result.err, "") << arguments;
  }
}

}  // namespace
}  // namespace gridcheck
