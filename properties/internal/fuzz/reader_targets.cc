// The targets that read text which a person or another program wrote.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/extensions/answer_reader.h"
#include "model/reference/reference.h"
#include "properties/internal/catalog/subject_edits.h"
#include "properties/internal/catalog/subject_file.h"
#include "properties/internal/fuzz/targets.h"
#include "properties/internal/subjects/adapter/protocol.h"
#include "properties/internal/subjects/live/readback.h"
#include "properties/internal/subjects/live/screen_dumps.h"
#include "seeds/internal/seed.h"

namespace gridcheck {
namespace {

constexpr Size kFuzzedSize = {4, 2};

absl::Status CheckMessage(const std::string& message, size_t longest) {
  if (message.size() > longest) return absl::InternalError(Cat("too long: ", Printable(message)));
  if (IsPlainText(message)) return absl::OkStatus();
  return absl::InternalError(Cat("holds a control or invalid UTF-8: ", Printable(message)));
}

absl::Status CheckDifference(const std::optional<Difference>& difference) {
  constexpr size_t kLongest = 4096;
  if (!difference) return absl::OkStatus();
  return CheckMessage(Cat(difference->Path(), " ", difference->actual), kLongest);
}

// `read` gives a StatusOr, and `same` says whether two of its values are equal.
template <typename Read, typename Same>
absl::Status CheckTwice(Read read, Same same) {
  const auto first = read();
  const auto second = read();
  if (first.status() != second.status() || (first.ok() && !same(*first, *second))) {
    return absl::InternalError("reading it twice gave two results");
  }
  return CheckRefusal(first.status());
}

State FreshFuzzedState() {
  Reference reference;
  reference.Reset({.size = kFuzzedSize});
  return reference.state();
}

// What an adapter sent is compared and shown, however wrong it is.
absl::Status CheckStateReply(std::string_view line) {
  const Scope scope = Scope::All();
  State reused = FreshFuzzedState();
  const auto read = [&]() -> absl::StatusOr<State> {
    RETURN_IF_ERROR(ParseStateReply(line, kFuzzedSize, scope, reused).status());
    return reused;
  };
  absl::Status status = CheckTwice(read, [&](auto& a, auto& b) { return Same(a, b, scope); });
  if (const absl::StatusOr<State> state = read(); state.ok()) {
    status.Update(CheckDifference(Verify(*state, scope)));
    for (const Difference& difference : Diff(FreshFuzzedState(), *state, scope)) {
      status.Update(CheckDifference(difference));
    }
  }
  return status;
}

}  // namespace

absl::Status CheckRefusal(const absl::Status& status) {
  constexpr size_t kLongest = 400;
  if (status.ok()) return status;
  if (!absl::IsInvalidArgument(status)) {
    return absl::InternalError(Cat("not typed as bad input: ", Printable(status.ToString())));
  }
  return CheckMessage(std::string(status.message()), kLongest);
}

absl::Status FuzzSeedFile(std::string_view input) {
  const auto read = [&] { return ParseSeed(input, "input"); };
  absl::Status status = CheckTwice(read, std::equal_to<>());
  const absl::StatusOr<Seed> seed = read();
  if (!seed.ok()) return status;
  ASSIGN_OR_RETURN(const Seed again, ParseSeed(FormatSeed(*seed), "written"));
  if (again != *seed) return absl::InternalError("writing and reading it changed the seed");
  const State state = FreshFuzzedState();
  for (const Expectation& expectation : seed->expectations) {
    status.Update(CheckDifference(Unmet(expectation, state)));
  }
  return status;
}

absl::Status FuzzSubjectFile(std::string_view input) {
  const auto read = [&] { return ParseSubjectFile(input, "input"); };
  const auto same = [](const SubjectFile& a, const SubjectFile& b) {
    return a.launch.command == b.launch.command && a.policy == b.policy &&
           std::ranges::equal(a.waivers, b.waivers, {}, &Waiver::name, &Waiver::name);
  };
  absl::Status status = CheckTwice(read, same);
  absl::StatusOr<SubjectFile> file = read();
  if (!file.ok()) return status;
  // `probe` rewrites the file like this.
  file->policy.sd_zero_scrolls = !file->policy.sd_zero_scrolls;
  ASSIGN_OR_RETURN(const auto rewritten,
                   ParseSubjectFile(WithPolicy(input, file->policy), "written"));
  if (!same(rewritten, *file)) return absl::InternalError("a new policy changed something else");
  return status;
}

absl::Status FuzzAdapterReply(std::string_view input) {
  absl::Status status = CheckStateReply(input);
  status.Update(CheckTwice([&] { return ParseReply(input); },
                           [](const Reply& a, const Reply& b) { return a.thrown == b.thrown; }));
  status.Update(CheckTwice([&] { return ParseGreeting(input); },
                           [](const Greeting& a, const Greeting& b) {
                             return a.info.name == b.info.name && a.info.scope == b.info.scope &&
                                    a.info.abilities.ops == b.info.abilities.ops;
                           }));
  return status;
}

absl::Status FuzzTerminalReplies(std::string_view input) {
  ReplyStream whole;
  whole.Feed(input);
  ReplyStream dripped;
  for (const char& byte : input) dripped.Feed({&byte, 1});
  if (whole.batches() != dripped.batches()) {
    return absl::InternalError("the batches depend on how the bytes were read");
  }
  State state = FreshFuzzedState();
  std::vector<std::string> lines = DumpedLines(input, kFuzzedSize.rows);
  for (const Batch& batch : whole.batches()) {
    ReadRegisters(batch, state);
    for (const std::string& reply : batch.replies) {
      AppendAnswers(reply, state.replies);
      if (const std::optional<std::string> text = TextFromKitty(reply)) lines.push_back(*text);
    }
  }
  for (const std::string& line : lines) {
    const std::string rows = absl::StrJoin(LaidOut(line, kFuzzedSize.cols), "\n");
    if (rows.find('\t') != std::string::npos) return absl::InternalError("a tab was left in a row");
    if (CouldBe(line + "a", rows + "b")) return absl::InternalError("other text fits a dump");
  }
  absl::Status status = CheckRefusal(ReadXtermPrint(input, state));
  status.Update(CheckDifference(Verify(state, Scope::All())));
  for (const Difference& difference : Diff(FreshFuzzedState(), state, Scope::All())) {
    status.Update(CheckDifference(difference));
  }
  return status;
}

}  // namespace gridcheck
