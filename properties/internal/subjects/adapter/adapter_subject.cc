#include "properties/internal/subjects/adapter/adapter_subject.h"

#include <algorithm>
#include <chrono>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/process/long_work.h"
#include "properties/internal/process/memory.h"

namespace gridcheck {
namespace {

using Event = ChildProcess::Event;

// Requests sent ahead of the replies.
constexpr size_t kWindow = 256;
// Reads among them, at first. Those after a read that ends the script are wasted, so there are more
// only as the script goes on.
constexpr size_t kFirstReadsAhead = 8;
// A long write or a large grid earns more time, at the rate of a very slow core.
constexpr double kSlowestBytesPerSecond = 50'000;
constexpr double kSlowestCellsPerSecond = 200'000;
constexpr double kIdleFactor = 3;
constexpr double kBenchmarkSeconds = 600;

std::string WhyNoLine(Event event, const ChildProcess& child) {
  if (event == Event::kEnded) return child.ending();
  if (event == Event::kBusy) return "kept computing and did not answer";
  if (event == Event::kIdle) return "went silent (is each line flushed?)";
  return Cat("wrote a line of more than ", kMaxLineBytes, " bytes");
}

// The very last line is often only advice, such as how to get a backtrace.
std::string LastLinesOf(const std::string& text) {
  constexpr size_t kMostLines = 4;
  std::vector<std::string> lines = absl::StrSplit(text, '\n', absl::SkipWhitespace());
  lines.erase(lines.begin(), lines.end() - std::ptrdiff_t(std::min(lines.size(), kMostLines)));
  for (std::string& line : lines) line = Printable(line.substr(0, 160));
  return lines.empty() ? "" : Cat(": ", absl::StrJoin(lines, " / "));
}

bool EndsInHugeCount(std::string_view bytes) {
  constexpr size_t kDigits = 6;
  return bytes.size() > kDigits && bytes[0] == '\x1b' &&
         std::ranges::all_of(bytes.substr(bytes.size() - 1 - kDigits, kDigits),
                             absl::ascii_isdigit);
}

}  // namespace

// One script's requests and replies. Request 0 is `new`, and request N is action N - 1.
class AdapterSubject::Conversation {
 public:
  Conversation(AdapterSubject& subject, const Script& script, OnRead on_read)
      : subject_(subject), script_(script), on_read_(on_read) {}

  // Plays the script from its start with up to `window` requests unanswered. Reads that an earlier
  // call has delivered are not delivered again.
  RunResult Play(size_t window) {
    RETURN_IF_ERROR(subject_.EnsureStarted());
    subject_.child_->ForgetErrors();
    subject_.size_ = script_.config().size;
    sent_ = answered_ = reads_answered_ = 0;
    unsent_ = due_ = script_.actions().begin();
    while (answered_ == 0 || due_ != script_.actions().end()) {
      SendAhead(window);
      std::string_view line;
      const Event event = subject_.child_->Await(Allowance(SeveralAreDue()), line);
      if (event == Event::kLineTooLong) return subject_.Broken(WhyNoLine(event, *subject_.child_));
      if (event != Event::kLine) return Lost(event);
      const absl::StatusOr<Reply> reply = Understand(line);
      if (!reply.ok()) {
        return subject_.Broken(Cat("broke the protocol: ", reply.status().message()));
      }
      std::optional<Breakdown> breakdown;
      if (reply->thrown) breakdown = {Step(), false, *reply->thrown};
      const bool go_on = !breakdown && Deliver();
      reads_answered_ += IsDue(Action::Kind::kRead) ? 1 : 0;
      Advance();
      if (go_on) continue;
      DiscardReplies();
      return breakdown;
    }
    return std::nullopt;
  }

  bool IsFinished() const { return due_ == script_.actions().end(); }

  // An adapter may hold replies back, so which of several requests it was lost on is not known.
  bool SeveralAreDue() const { return sent_ - answered_ > 1; }

 private:
  bool IsDue(Action::Kind kind) const { return answered_ > 0 && (*due_).kind == kind; }
  int Step() const { return answered_ == 0 ? -1 : (*due_).step; }
  void Advance() {
    if (answered_++ > 0) ++due_;
  }

  Breakdown Lost(Event event) {
    const std::string_view bytes = answered_ > 0 ? script_.BytesOf(*due_) : "";
    if (event != Event::kEnded && !SeveralAreDue() && bytes.starts_with('\x1b') && !MayHang(bytes))
      subject_.hung_on_ += bytes.back();
    return subject_.Lost(event, Step());
  }

  // Such a write is sent by itself, so that a hang need not be waited for again to be located.
  bool MayHang(std::string_view bytes) const {
    return bytes.starts_with('\x1b') &&
           (EndsInHugeCount(bytes) || absl::StrContains(subject_.hung_on_, bytes.back()));
  }

  // Requests travel together, because waking the adapter costs more than most of them.
  void SendAhead(size_t window) {
    if (sent_ > answered_) return;
    LongWork::Note(Step(), script_.last_step());
    std::string& outbox = subject_.child_->outbox();
    if (sent_ == 0) {
      outbox += NewRequest(script_.config());
      ++sent_;
    }
    size_t reads = script_.unparsed() ? window : kFirstReadsAhead + reads_answered_ / 2;
    for (; unsent_ != script_.actions().end() && sent_ < answered_ + window && reads > 0;
         ++unsent_, ++sent_) {
      const Action action = *unsent_;
      if (MayHang(script_.BytesOf(action))) {
        if (sent_ > answered_) return;
        reads = 0;
      }
      AppendRequest(script_, action, subject_.greeting_, outbox);
      reads -= action.kind == Action::Kind::kRead ? 1 : 0;
      // The process may have to be measured, and must stand still for that.
      if (action.kind == Action::Kind::kRequest && action.request == Request::kFootprint) reads = 0;
    }
  }

  Patience Allowance(bool short_wait) const {
    const Size size = IsDue(Action::Kind::kResize) ? (*due_).size : subject_.size_;
    const size_t bytes = answered_ == 0 ? 0 : (*due_).length;
    const Wait wait = std::max(subject_.wait(), short_wait ? Wait::kShort : Wait::kFull);
    const double seconds =
        subject_.launch_.hang_seconds * ShareOfFullWait(wait, subject_.has_hung_);
    return {seconds + static_cast<double>(bytes) / kSlowestBytesPerSecond +
                size.cols * size.rows / kSlowestCellsPerSecond,
            seconds * kIdleFactor};
  }

  absl::StatusOr<Reply> Understand(std::string_view line) {
    if (IsDue(Action::Kind::kResize)) subject_.size_ = (*due_).size;
    if (IsDue(Action::Kind::kRequest)) return subject_.TakeAnswer(line, (*due_).request);
    if (!IsDue(Action::Kind::kRead)) return ParseReply(line);
    spelling_ = line;
    if (script_.unparsed() && line.find("\"error\"") == std::string_view::npos) return Reply();
    return subject_.TakeState(line, (*due_).recent);
  }

  bool Deliver() {
    if (!IsDue(Action::Kind::kRead) || answered_ <= delivered_) return true;
    delivered_ = answered_;
    Reading reading(subject_.state_, subject_.host_);
    reading.spelling = spelling_;
    return on_read_(Step(), reading);
  }

  // What befalls the child after the script's verdict is no part of it.
  void DiscardReplies() {
    for (std::string_view line; answered_ < sent_; Advance()) {
      const Event event = subject_.child_->Await(Allowance(/*short_wait=*/true), line);
      if (event == Event::kLine) continue;
      subject_.Lost(event, Step());
      sent_ = answered_;
      return;
    }
  }

  AdapterSubject& subject_;
  const Script& script_;
  OnRead on_read_;
  ActionIterator unsent_;
  ActionIterator due_;         // The one whose reply comes next, once `new` has been answered.
  std::string_view spelling_;  // Of the latest reply to a read.
  size_t sent_ = 0;
  size_t answered_ = 0;
  size_t delivered_ = 0;
  size_t reads_answered_ = 0;
};

absl::StatusOr<std::unique_ptr<AdapterSubject>> AdapterSubject::Open(Launch launch) {
  std::unique_ptr<AdapterSubject> subject(new AdapterSubject(std::move(launch)));
  RETURN_IF_ERROR(subject->EnsureStarted());
  std::string write;
  AppendWriteRequest("a", write);
  for (const std::string& request : {NewRequest({}), write, std::string(kReadRequest)}) {
    RETURN_IF_ERROR(subject->Demand(request, subject->launch_.start_seconds).status());
  }
  return subject;
}

double AdapterSubject::CpuSeconds() const {
  return (child_ ? child_->CpuSeconds() : 0) + (expendable_ ? expendable_->CpuSeconds() : 0);
}

RunResult AdapterSubject::Run(const Script& script, OnRead on_read) {
  bool risky = false;
  for (const Action& action : script.actions()) risky |= EndsInHugeCount(script.BytesOf(action));
  if (risky) child_.swap(expendable_);
  RunResult result = Converse(script, on_read);
  if (risky) child_.swap(expendable_);
  return result;
}

RunResult AdapterSubject::Converse(const Script& script, OnRead on_read) {
  Conversation conversation(*this, script, on_read);
  const bool lockstep = (lockstep_runs_ > 0 && !script.unparsed()) || wait() >= Wait::kHangLikely;
  if (lockstep_runs_ > 0) --lockstep_runs_;
  const bool short_wait = has_hung_;
  ASSIGN_OR_RETURN(const std::optional<Breakdown> first, conversation.Play(lockstep ? 1 : kWindow));
  if (!conversation.SeveralAreDue()) return first;
  RETURN_IF_ERROR(EnsureStarted());
  const auto begun = std::chrono::steady_clock::now();
  ASSIGN_OR_RETURN(const std::optional<Breakdown> located, conversation.Play(1));
  if (located || !conversation.IsFinished()) return located;
  // It took what earlier scripts left behind, unless it was only slow on many requests together.
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - begun;
  const bool only_slow =
      first && first->hang && (short_wait || took.count() > launch_.hang_seconds / 2);
  return only_slow ? std::nullopt : first;
}

absl::Status AdapterSubject::Restart() {
  expendable_.reset();
  child_.reset();
  return EnsureStarted();
}

absl::Status AdapterSubject::EnsureStarted() {
  if (child_ != nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(auto child, ChildProcess::Start(launch_.command, launch_.folder));
  child_ = std::move(child);
  std::string_view line;
  const Event event = child_->Await({launch_.start_seconds, launch_.start_seconds}, line);
  if (event != Event::kLine) return Broken(Cat("did not start: it ", WhyNoLine(event, *child_)));
  absl::StatusOr<Greeting> greeting = ParseGreeting(line);
  if (!greeting.ok()) {
    return Broken(Cat("broke the protocol in its greeting: ", greeting.status().message()));
  }
  greeting_ = *std::move(greeting);
  greeting_.info.costs.spells_states = true;
  return absl::OkStatus();
}

absl::StatusOr<Reply> AdapterSubject::TakeState(std::string_view line, bool recent) {
  if (line == state_line_ && size_ == state_.size) return Reply();
  state_line_.reset();
  ASSIGN_OR_RETURN(Reply reply, ParseStateReply(line, size_, info().scope, state_));
  const size_t given = state_.history.size() - reply.history_skipped;
  if (reply.history_skipped > 0 && (!recent || given < kRecentRows)) {
    return BadInput("\"history_skipped\" leaves out rows that were asked for");
  }
  if (!reply.thrown && reply.history_skipped == 0) state_line_ = line;
  return reply;
}

absl::StatusOr<Reply> AdapterSubject::TakeAnswer(std::string_view line, Request request) {
  absl::StatusOr<Reply> reply = ParseHostReply(line, request, info().abilities, host_);
  if (request == Request::kFootprint && host_.bytes_are_resident) {
    host_.bytes = ResidentBytesOfFamily(child_->pid());
  }
  return reply;
}

absl::Status AdapterSubject::Broken(std::string_view what) {
  std::string message =
      Cat("the adapter `", Printable(absl::StrJoin(launch_.command, " ")), "` ", what);
  const std::vector<std::string> errors =
      absl::StrSplit(child_->errors(), '\n', absl::SkipWhitespace());
  if (!errors.empty()) message += "\nIts standard error:";
  for (const std::string& line : errors) message += Cat("\n  ", Printable(line));
  child_.reset();
  return absl::UnavailableError(message);
}

Breakdown AdapterSubject::Lost(Event event, int step) {
  Breakdown breakdown = {step, event != Event::kEnded, WhyNoLine(event, *child_)};
  has_hung_ |= breakdown.hang;
  if (!breakdown.hang) breakdown.message += LastLinesOf(child_->errors());
  child_.reset();
  lockstep_runs_ = kLockstepRunsAfterLoss;
  return breakdown;
}

absl::StatusOr<Reply> AdapterSubject::Demand(const std::string& request, double seconds) {
  if (child_ == nullptr) return absl::FailedPreconditionError("the adapter has no terminal");
  child_->outbox() += request;
  const absl::string_view asked = absl::StripAsciiWhitespace(request);
  std::string_view line;
  const Event event = child_->Await({seconds, launch_.hang_seconds * kIdleFactor}, line);
  if (event != Event::kLine) return Broken(Cat(WhyNoLine(event, *child_), " on ", asked));
  absl::StatusOr<Reply> reply =
      request == kReadRequest ? TakeState(line, /*recent=*/false) : ParseReply(line);
  if (!reply.ok()) {
    return Broken(
        Cat("broke the protocol in its reply to ", asked, ": ", reply.status().message()));
  }
  if (reply->thrown) return Broken(Cat("failed on ", asked, ": ", *reply->thrown));
  return reply;
}

absl::StatusOr<Timing> AdapterSubject::Time(const std::string& request) {
  if (!has_timing()) return absl::UnimplementedError(Cat(info().name, " cannot be timed"));
  ASSIGN_OR_RETURN(const Reply reply, Demand(request, kBenchmarkSeconds));
  return reply.timing;
}

absl::StatusOr<Timing> AdapterSubject::TimeFeed(const std::string& absolute_path,
                                                size_t write_size) {
  return Time(TimeFeedRequest(absolute_path, write_size));
}

absl::StatusOr<Timing> AdapterSubject::TimeResize(Size size) {
  size_ = size;
  return Time(TimeResizeRequest(size));
}

absl::StatusOr<Timing> AdapterSubject::TimeSnapshot() { return Time(kTimeSnapshotRequest); }

absl::StatusOr<State> AdapterSubject::ReadState() {
  RETURN_IF_ERROR(Demand(kReadRequest, kBenchmarkSeconds).status());
  return state_;
}

}  // namespace gridcheck
