#include "properties/internal/subjects/live/live_subject.h"

#include <poll.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/extensions/answer_reader.h"
#include "properties/internal/subjects/live/readback.h"
#include "properties/internal/subjects/live/survey.h"
#include "properties/internal/subjects/live/take.h"
#include "properties/internal/subjects/live/terminal_source.h"

namespace gridcheck {
namespace {

constexpr Size kSmallestUsualSize = {4, 3};
constexpr Size kUsualTerminalSizes[] = {{10, 5}, kSmallestUsualSize, {7, 4}, {20, 3}};
// Some terminals drop answers once a few thousand bytes of them wait.
constexpr size_t kMostFencesDue = 48;
// A loss is mostly followed by its shrinking, which would otherwise pay for each one twice.
constexpr int kCarefulRunsAfterLoss = 16;
constexpr std::string_view kToFarCorner = "\x1b[9999;9999H";

bool IsLoss(const absl::Status& status) {
  return absl::IsAborted(status) || absl::IsDeadlineExceeded(status);
}

Size SizeFromCorner(Position corner) { return {corner.col + 1, corner.row + 1}; }

// The first word that looks like one.
std::string VersionIn(std::string_view text) {
  for (absl::string_view word : absl::StrSplit(ForAbseil(text), absl::ByAnyChar(" ()"))) {
    if (word.size() > 1 && word[0] == 'v') word.remove_prefix(1);
    if (!word.empty() && absl::ascii_isdigit(word[0])) return Printable(std::string(word));
  }
  return "";
}

std::string VersionFrom(const std::vector<std::string>& command, const std::string& folder) {
  // Some say it on standard error, which a shell merges.
  std::vector<std::string> merged = {"sh", "-c", "DISPLAY= WAYLAND_DISPLAY= exec \"$@\" 2>&1",
                                     "sh"};
  merged.insert(merged.end(), command.begin(), command.end());
  const auto child = ChildProcess::Start(merged, folder);
  std::string_view line;
  const bool spoke = child.ok() && (*child)->Await({10, 10}, line) == ChildProcess::Event::kLine;
  return spoke ? VersionIn(line.substr(0, 200)) : "";
}

class LiveSubject final : public Subject {
 public:
  LiveSubject(std::unique_ptr<TerminalSource> source, Habits habits, SubjectInfo info,
              double hang_seconds)
      : source_(std::move(source)),
        habits_(habits),
        info_(std::move(info)),
        hang_seconds_(hang_seconds) {
    info_.in_process = false;
    info_.costs = {.whole_reads_replay = true,
                   .keeps_writes_apart = false,
                   .lasts_through_crashes = true,
                   .shrink_evaluations = 300};
  }

  const SubjectInfo& info() const override { return info_; }
  SubjectInfo& mutable_info() { return info_; }

  // The usual sizes, each made at least as large as the smallest grid that the terminal gives.
  absl::Status ChooseSizes() {
    ASSIGN_OR_RETURN(TtyLink* const link, source_->Take(kSmallestUsualSize));
    const absl::Cleanup release = [&] { source_->Release(); };
    const absl::StatusOr<Size> least = SettledSize(*link, kSmallestUsualSize);
    RETURN_IF_ERROR(ExplainEarlyLoss(least.status()));
    if (least->cols > kMaxCols || least->rows > kMaxRows)
      return BadInput("the terminal is too large");
    Abilities& can = info_.abilities;
    if (*least != kSmallestUsualSize) can.min_size = *least;
    for (const Size usual : kUsualTerminalSizes) {
      const Size size = can.Nearest(usual);
      if (std::ranges::count(can.sizes, size) == 0) can.sizes.push_back(size);
    }
    return absl::OkStatus();
  }

  // Without sizes, the terminal has the one that it has.
  absl::Status Open() {
    std::vector<Size>& sizes = info_.abilities.sizes;
    Size size = sizes.empty() ? Size() : sizes[0];
    if (!sizes.empty()) {
      size = {std::max(size.cols, kLeastSurveySize.cols),
              std::max(size.rows, kLeastSurveySize.rows)};
    }
    ASSIGN_OR_RETURN(TtyLink* const link, source_->Take(size));
    const absl::Cleanup release = [&] { source_->Release(); };
    absl::Status status;
    if (sizes.empty()) {
      const absl::StatusOr<Batch> far = link->Ask(Cat(ResetBytes(habits_, {}), kToFarCorner));
      status = far.status();
      if (far.ok()) size = SizeFromCorner(far->reported);
      if (size.cols > kMaxCols || size.rows > kMaxRows)
        return BadInput("the terminal is too large");
      sizes = {size};
      info_.abilities.other_sizes = false;
      only_size_ = true;
    } else {
      status = AwaitSize(*link, size);
    }
    if (status.ok()) status = Survey(*link, size, habits_, info_);
    return ExplainEarlyLoss(status);
  }

  RunResult Run(const Script& script, OnRead on_read) override {
    reads_done_ = 0;
    const bool careful = careful_runs_ > 0 || wait() >= Wait::kHangLikely;
    if (careful_runs_ > 0) --careful_runs_;
    ASSIGN_OR_RETURN(const std::optional<Breakdown> first, Play(script, careful, on_read));
    if (!first || careful) return first;
    // A dying terminal loses the answers that it owed, so the step is not yet known.
    stopped_ = false;
    ASSIGN_OR_RETURN(const std::optional<Breakdown> located, Play(script, true, on_read));
    return located || stopped_ ? located : first;
  }

  absl::Status Restart() override {
    source_->Renew();
    return absl::OkStatus();
  }

 private:
  absl::Status ExplainEarlyLoss(const absl::Status& status) {
    if (!IsLoss(status)) return status;
    ASSIGN_OR_RETURN(const std::string how, source_->Bury(status));
    return absl::UnavailableError(
        Cat("the terminal ", how, " when first asked; it has to answer CPR and DA1"));
  }

  // A window takes some time to get its size, and some have to be asked again.
  absl::StatusOr<Size> SettledSize(TtyLink& link, Size size) {
    constexpr int kTries = 250;
    constexpr int kTriesToARequest = 25;
    // PuTTY reads nothing for seconds after it is asked for a size that it cannot have.
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    Size found;
    for (int tries = 1; tries <= (only_size_ ? 1 : kTries); ++tries) {
      if (tries % kTriesToARequest == 0) link.Send(Cat("\x1b[8;", size.rows, ";", size.cols, "t"));
      ASSIGN_OR_RETURN(const Batch far, link.Ask(Cat(ResetBytes(habits_, size), kToFarCorner)));
      found = SizeFromCorner(far.reported);
      if (found == size || (tries >= kTriesToARequest && std::chrono::steady_clock::now() > end))
        break;
      poll(nullptr, 0, 10);
    }
    return found;
  }

  absl::Status AwaitSize(TtyLink& link, Size size) {
    ASSIGN_OR_RETURN(const Size found, SettledSize(link, size));
    if (found == size) return absl::OkStatus();
    return absl::FailedPreconditionError(
        Cat("the terminal is ", found.cols, "x", found.rows, ", not ", size.cols, "x", size.rows,
            only_size_ ? "" : "; a `sizes` line can name the sizes that it takes"));
  }

  Patience PatienceFor(size_t bytes) const {
    constexpr double kSlowestTerminalBytesPerSecond = 20'000;
    // A whole terminal has other things to do, such as drawing.
    const double share = std::min(1.0, 3 * ShareOfFullWait(wait(), has_hung_));
    const double seconds =
        hang_seconds_ * share + static_cast<double>(bytes) / kSlowestTerminalBytesPerSecond;
    return {seconds, 3 * seconds};
  }

  // If `careful`, each answer is awaited before more is sent.
  RunResult Play(const Script& script, bool careful, OnRead on_read) {
    const Size size = script.config().size;
    bool renewed = habits_.borrowed;
    for (stopped_ = false; !stopped_;) {
      ASSIGN_OR_RETURN(const Take take,
                       PlanTake(script, reads_done_, careful, habits_, info_.abilities.ops));
      // A terminal that cannot be given a size is one and the same for every script.
      ASSIGN_OR_RETURN(TtyLink* const link, source_->Take(only_size_ ? Size() : size));
      const absl::Cleanup release = [&] { source_->Release(); };
      const absl::Status status = PlayTake(*link, size, take, careful, on_read);
      // An earlier case can leave a terminal so that no reset brings it back to its size.
      if (absl::IsFailedPrecondition(status) && !std::exchange(renewed, true)) {
        RETURN_IF_ERROR(source_->Bury(status).status());
        continue;
      }
      if (IsLoss(status)) {
        const bool hang = absl::IsDeadlineExceeded(status);
        has_hung_ |= hang;
        careful_runs_ = kCarefulRunsAfterLoss;
        ASSIGN_OR_RETURN(std::string how, source_->Bury(status));
        return Breakdown{step_, hang, std::move(how)};
      }
      RETURN_IF_ERROR(status);
      if (take.last) break;
    }
    return std::nullopt;
  }

  // The batch of each beat that has bytes, as far as the terminal lasts. If `careful`, they are
  // left to be asked for one at a time.
  absl::StatusOr<std::vector<Batch>> Stream(TtyLink& link, Size size, const Take& take,
                                            bool careful) {
    step_ = -1;
    link.set_patience({20, 20});
    // A step that is sent ahead may hang the terminal before it answers the reset. So it gets its
    // time to start first, and a hang is not waited for as long.
    if (!link.has_answered()) RETURN_IF_ERROR(link.Ask("").status());
    link.Send(Cat(ResetBytes(habits_, size), kToFarCorner, kFence, "\x1b[H"));
    std::vector<const Beat*> beats;
    for (const Beat& beat : take.beats) {
      if (!careful && !beat.bytes.empty()) beats.push_back(&beat);
    }
    size_t sent = 0;
    const auto send_ahead = [&](size_t answered) {
      for (; sent < std::min(beats.size(), answered + kMostFencesDue); ++sent) {
        link.Send(beats[sent]->bytes);
      }
    };
    send_ahead(0);
    if (!careful) link.set_patience(PatienceFor(link.unsent_bytes()));
    ASSIGN_OR_RETURN(const Batch far, link.Receive());
    std::vector<Batch> batches;
    for (const Beat* beat : beats) {
      step_ = beat->step;
      if (sent == batches.size()) send_ahead(sent);
      link.set_patience(PatienceFor(beat->bytes.size()));
      ASSIGN_OR_RETURN(batches.emplace_back(), link.Receive());
    }
    const Size found = SizeFromCorner(far.reported);
    if (found != size) {
      return absl::OutOfRangeError(Cat("the terminal went from ", size.cols, "x", size.rows, " to ",
                                       found.cols, "x", found.rows));
    }
    return batches;
  }

  absl::Status PlayTake(TtyLink& link, Size size, const Take& take, bool careful, OnRead on_read) {
    absl::StatusOr<std::vector<Batch>> batches = Stream(link, size, take, careful);
    for (int tries = 0; absl::IsOutOfRange(batches.status()) && tries < 3; ++tries) {
      RETURN_IF_ERROR(AwaitSize(link, size));
      batches = Stream(link, size, take, careful);
    }
    RETURN_IF_ERROR(batches.status());
    auto next = batches->begin();
    std::vector<std::string> replies;
    for (const Beat& beat : take.beats) {
      step_ = beat.step;
      Batch batch;
      if (!beat.bytes.empty() && careful) {
        link.set_patience(PatienceFor(beat.bytes.size()));
        link.Send(beat.bytes);
        ASSIGN_OR_RETURN(batch, link.Receive());
      } else if (!beat.bytes.empty()) {
        batch = std::move(*next++);
      }
      replies.insert(replies.end(), batch.replies.begin(), batch.replies.end());
      if (beat.read == Beat::Read::kNone) continue;
      Sight sight;
      RETURN_IF_ERROR(Look(link, beat, batch.reported, replies, sight));
      ++reads_done_;
      stopped_ = !on_read(beat.step, sight);
      if (stopped_) break;
    }
    return absl::OkStatus();
  }

  absl::Status Look(TtyLink& link, const Beat& beat, Position reported,
                    const std::vector<std::string>& replies, Sight& sight) const {
    if (beat.read == Beat::Read::kGlance) ReadGlance(habits_, reported, beat.guide, sight);
    if (beat.read != Beat::Read::kWhole) return absl::OkStatus();
    RETURN_IF_ERROR(ReadWhole(habits_, link, reported, beat.guide, sight));
    for (const std::string& reply : replies) {
      AppendAnswers(reply, sight.seen.replies);
      if (const std::optional<Position> at = ReadCursorReport(reply)) sight.seen.cursor_report = at;
    }
    if (beat.unfinished) sight.covered = {};
    return absl::OkStatus();
  }

  std::unique_ptr<TerminalSource> source_;
  Habits habits_;
  SubjectInfo info_;
  double hang_seconds_;
  bool only_size_ = false;
  int careful_runs_ = 0;
  bool has_hung_ = false;

  // Of the script that is being played.
  size_t reads_done_ = 0;
  int step_ = -1;
  bool stopped_ = false;  // A read has ended it.
};

Habits::Screen ScreenOf(TerminalLaunch::Dump dump) {
  if (dump == TerminalLaunch::Dump::kPrint) return Habits::Screen::kPrint;
  if (dump == TerminalLaunch::Dump::kAsk) return Habits::Screen::kAsk;
  if (dump == TerminalLaunch::Dump::kJoined) return Habits::Screen::kJoined;
  return dump == TerminalLaunch::Dump::kXterm ? Habits::Screen::kXterm : Habits::Screen::kUnseen;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Subject>> OpenLiveTerminal(std::string name, TerminalLaunch launch,
                                                          const std::string& folder,
                                                          double hang_seconds) {
  SubjectInfo info = {.name = std::move(name)};
  const bool sized = launch.display == TerminalLaunch::Display::kPty ||
                     std::ranges::any_of(launch.command, [](const std::string& word) {
                       return word.find("${cols}") != std::string::npos;
                     });
  Abilities& can = info.abilities;
  can.sizes = launch.sizes;
  can.min_size = launch.sizes.empty() ? Size{2, 1} : launch.sizes[0];
  for (const Size size : launch.sizes) {
    can.min_size = {std::min(can.min_size.cols, size.cols), std::min(can.min_size.rows, size.rows)};
  }
  auto subject =
      std::make_unique<LiveSubject>(MakeTerminalPool(launch, folder),
                                    Habits{.screen = ScreenOf(launch.dump)}, info, hang_seconds);
  if (sized && can.sizes.empty()) RETURN_IF_ERROR(subject->ChooseSizes());
  RETURN_IF_ERROR(subject->Open());
  std::string& version = subject->mutable_info().version;
  version = launch.version_command.empty() ? VersionIn(version)
                                           : VersionFrom(launch.version_command, folder);
  if (version.empty()) version = "unknown";
  return subject;
}

absl::StatusOr<std::unique_ptr<Subject>> OpenThisTerminal() {
  constexpr double kHangSecondsOverSsh = 5;
  ASSIGN_OR_RETURN(auto source, BorrowThisTerminal());
  auto subject = std::make_unique<LiveSubject>(std::move(source), Habits{.borrowed = true},
                                               SubjectInfo{.name = "here", .version = "unknown"},
                                               kHangSecondsOverSsh);
  RETURN_IF_ERROR(subject->Open());
  return subject;
}

}  // namespace gridcheck
