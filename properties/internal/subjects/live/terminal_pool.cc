// Few terminals resize quickly, so one of each size is kept running.

#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <list>
#include <utility>

#include "absl/strings/str_replace.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/process/program_folder.h"
#include "properties/internal/subjects/live/agent.h"
#include "properties/internal/subjects/live/private_display.h"
#include "properties/internal/subjects/live/terminal_source.h"

namespace gridcheck {
namespace {

class TerminalPool final : public TerminalSource {
 public:
  TerminalPool(TerminalLaunch launch, std::string folder)
      : launch_(std::move(launch)), folder_(std::move(folder)) {}

  absl::StatusOr<TtyLink*> Take(Size size) override {
    const auto found = std::ranges::find(running_, size, &Running::size);
    if (found != running_.end()) {
      running_.splice(running_.begin(), running_, found);
      return running_.front().link.get();
    }
    if (running_.size() > std::max<size_t>(launch_.sizes.size(), 4)) running_.pop_back();
    ASSIGN_OR_RETURN(Running started, Start(size));
    return running_.emplace_front(std::move(started)).link.get();
  }

  absl::StatusOr<std::string> Bury(const absl::Status& loss) override {
    constexpr int kEndingMilliseconds = 1000;
    const std::optional<KeptProgram::Ending> ending =
        running_.front().program->AwaitEnd(absl::IsAborted(loss) ? kEndingMilliseconds : 0);
    running_.pop_front();
    // A multiplexer's client ends well when its server dies.
    return ending && ending->failed ? ending->how : std::string(loss.message());
  }

  void Renew() override { running_.clear(); }

 private:
  struct Running {
    Size size;
    std::shared_ptr<PrivateDisplay> display;
    std::unique_ptr<KeptProgram> program;
    std::unique_ptr<TtyLink> link;
  };

  ProgramPlan PlanFor(Size size, const std::string& home) const {
    ProgramPlan plan = {launch_.command, PrivateEnvironment(home), folder_, home};
    for (std::string& word : plan.command) {
      word = absl::StrReplaceAll(word, {{"${cols}", Cat(size.cols)},
                                        {"${rows}", Cat(size.rows)},
                                        {"${agent}", Cat(home, "/", kAgentName)},
                                        {"${dump}", Cat(home, "/dump")},
                                        {"${ask}", Cat(home, "/ask")}});
    }
    plan.environment.insert(plan.environment.end(), display_->environment.begin(),
                            display_->environment.end());
    if (launch_.display == TerminalLaunch::Display::kPty) plan.pty = size;
    return plan;
  }

  absl::StatusOr<Running> Start(Size size) {
    // Under Wayland no program can choose which window gets a key, so each has a display to itself.
    if (!display_ || launch_.display == TerminalLaunch::Display::kWayland) {
      ASSIGN_OR_RETURN(PrivateDisplay display, PrivateDisplay::Start(launch_.display));
      display_ = std::make_shared<PrivateDisplay>(std::move(display));
    }
    ASSIGN_OR_RETURN(const std::string home, MakePrivateFolder());
    // Held open both ways, a FIFO neither blocks its other user nor ends.
    const auto fifo = [&](const char* name) {
      const std::string path = Cat(home, "/", name);
      mkfifo(path.c_str(), 0600);
      return open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    };
    TtyLink::Ends ends = {.dump = fifo("dump"), .ask = fifo("ask")};
    std::error_code ignored;
    std::filesystem::create_symlink(BesideProgram("bin/gridcheck"), Cat(home, "/", kAgentName),
                                    ignored);
    absl::StatusOr<std::unique_ptr<KeptProgram>> program = KeptProgram::Start(PlanFor(size, home));
    absl::Status status = program.status();
    if (status.ok()) {
      ends.keeper = (*program)->keeper();
      const std::string tty = Cat(home, "/", kAgentsTtyName);
      status = AwaitStart(Cat("the terminal ", launch_.command[0]), **program, [&] {
        return (ends.tty = open(tty.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) >= 0;
      });
    }
    auto link = std::make_unique<TtyLink>(ends);
    RETURN_IF_ERROR(status);
    termios settings = {};
    tcgetattr(ends.tty, &settings);
    cfmakeraw(&settings);
    tcsetattr(ends.tty, TCSANOW, &settings);
    return Running{size, display_, *std::move(program), std::move(link)};
  }

  TerminalLaunch launch_;
  std::string folder_;
  std::shared_ptr<PrivateDisplay> display_;
  std::list<Running> running_;  // The one taken last is first.
};

}  // namespace

std::unique_ptr<TerminalSource> MakeTerminalPool(TerminalLaunch launch, std::string folder) {
  return std::make_unique<TerminalPool>(std::move(launch), std::move(folder));
}

}  // namespace gridcheck
