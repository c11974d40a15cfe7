#include "tools/internal/recording_check/cases.h"

#include <algorithm>
#include <utility>

#include "model/base/text.h"
#include "model/ops/decoder.h"
#include "model/ops/op_table.h"
#include "shrinkers/internal/long_case.h"

namespace gridcheck {
namespace {

// A string's payload is left out: it differs each time, and may be private.
std::string SequenceKind(std::string_view bytes) {
  constexpr size_t kLongest = 24;
  size_t kept = kLongest;
  if (bytes.starts_with("\x1b]")) {
    kept = std::min(kLongest, bytes.find_first_not_of("0123456789", 2));
  } else if (bytes.size() > 2 && bytes[0] == '\x1b' &&
             std::string_view("P_^X").find(bytes[1]) != std::string_view::npos) {
    kept = 4;
  }
  return Printable(bytes.substr(0, kept)) + (bytes.size() > kept ? "..." : "");
}

// Replaces the characters that the subject cannot take.
std::string TakeableText(const std::string& text, const Abilities& abilities,
                         SequenceCounts& unsupported) {
  if (abilities.wide && abilities.combining) return text;
  std::u32string kept;
  for (const char32_t code_point : ToCodePoints(text)) {
    const int width = WidthOf(code_point);
    if (abilities.Takes(code_point)) {
      kept += code_point;
    } else {
      ++unsupported[width == 0 ? "combining marks" : "text beyond ASCII"];
      kept.append(width, U'?');
    }
  }
  return ToUtf8(kept);
}

// Splits a stream where a control or a sequence starts or ends.
class StepSplitter {
 public:
  StepSplitter(const Abilities& abilities, Packed& steps) : abilities_(abilities), steps_(steps) {}

  void Feed(std::string_view bytes) {
    for (const char& byte : bytes) {
      const bool control = static_cast<unsigned char>(byte) < 0x20;
      const bool was_inside = decoder_.InsideSequence();
      if (control && !was_inside) EndStep();
      pending_ += byte;
      ignored_.clear();
      decoder_.Feed({&byte, 1}, ignored_);
      if ((control || was_inside) && !decoder_.InsideSequence()) EndStep();
    }
  }

  // The step is an op where that op is sent as these very bytes.
  void EndStep() {
    if (pending_.empty()) return;
    std::vector<Op> ops;
    if (started_outside_) Decoder().Feed(pending_, ops);
    const bool exact = ops.size() == 1 && abilities_.ops.Has(ops[0].kind) &&
                       ops[0].kind != OpKind::kUnknown && WireBytes(ops[0]) == pending_;
    steps_.Add(exact ? ops[0] : Op::WithText(OpKind::kBytes, pending_));
    pending_.clear();
    started_outside_ = !decoder_.InsideSequence() && !decoder_.InsideCharacter();
  }

 private:
  const Abilities& abilities_;
  Packed& steps_;
  Decoder decoder_;
  std::vector<Op> ignored_;
  std::string pending_;
  bool started_outside_ = true;
};

}  // namespace

void Packed::Add(Op op) {
  std::vector<Op>& steps = test_case.steps;
  if (ops++ % size == 0 || !JoinStep(op, steps.back())) steps.push_back(std::move(op));
}

size_t PackSizeFor(const Case& recording) {
  // Each control starts at most an op and a run of text.
  size_t most_ops = recording.steps.size();
  for (const Op& event : recording.steps) {
    most_ops +=
        2 * std::ranges::count_if(event.text, [](unsigned char byte) { return byte < ' '; });
  }
  return most_ops / kMostUnpackedSteps + 1;
}

Case Unpack(Case packed, size_t first, const Abilities& abilities) {
  const std::vector<Op> tail(packed.steps.begin() + static_cast<ptrdiff_t>(first),
                             packed.steps.end());
  packed.steps.resize(first);
  Packed unpacked = {std::move(packed)};
  StepSplitter splitter(abilities, unpacked);
  for (const Op& step : tail) {
    splitter.Feed(WireBytes(step));
    if (!SpecOf(step.kind).Is(kUnsent)) continue;
    splitter.EndStep();
    unpacked.Add(step);
  }
  splitter.EndStep();
  return std::move(unpacked.test_case);
}

KnownPart KnownOps(const Case& recording, const Abilities& abilities, size_t pack_size) {
  KnownPart part = {{{recording.config}, pack_size}};
  Decoder decoder(abilities.lacking());
  std::vector<Op> ops;
  for (const Op& event : recording.steps) {
    ops.clear();
    if (event.kind == OpKind::kResize) ops.push_back(event);
    decoder.Feed(event.text, ops);
    for (Op& op : ops) {
      if (op.kind == OpKind::kUnknown) {
        ++part.unknown[SequenceKind(op.text)];
      } else if (!abilities.ops.Has(op.kind)) {
        ++part.unsupported[std::string(NameOf(op.kind))];
      } else {
        if (op.kind == OpKind::kPrint) op.text = TakeableText(op.text, abilities, part.unsupported);
        if (op.kind != OpKind::kPrint || !op.text.empty()) part.Add(std::move(op));
      }
    }
  }
  return part;
}

Packed ExactSteps(const Case& recording, const Abilities& abilities, bool cuts, size_t pack_size) {
  Packed exact = {{recording.config}, pack_size};
  StepSplitter splitter(abilities, exact);
  for (const Op& event : recording.steps) {
    splitter.Feed(event.text);
    const bool resize = event.kind == OpKind::kResize && abilities.ops.Has(event.kind);
    if (cuts || resize) {
      splitter.EndStep();
      exact.Add(resize ? event : Op::Of(OpKind::kCut));
    }
  }
  splitter.EndStep();
  return exact;
}

Case WithSnapshots(const Case& test_case, size_t count, bool at_any_byte) {
  const auto units_of = [&](const Op& op) {
    return at_any_byte && !SpecOf(op.kind).Is(kUnsent) ? WireBytes(op).size() : 1;
  };
  size_t units = 0;
  for (const Op& op : test_case.steps) units += units_of(op);
  const size_t stride = std::max<size_t>(1, (units + count - 1) / count);

  Case hidden = {test_case.config};
  size_t until_next = stride;
  for (Op op : test_case.steps) {
    size_t left = units_of(op);
    for (; left > until_next; left -= std::exchange(until_next, stride)) {
      const std::string bytes = WireBytes(op);
      hidden.steps.push_back(Op::WithText(OpKind::kBytes, bytes.substr(0, until_next)));
      hidden.steps.push_back(Op::Of(OpKind::kSnapshot));
      op = Op::WithText(OpKind::kBytes, bytes.substr(until_next));
    }
    hidden.steps.push_back(std::move(op));
    until_next -= left;
    if (until_next > 0) continue;
    hidden.steps.push_back(Op::Of(OpKind::kSnapshot));
    until_next = stride;
  }
  if (until_next != stride) hidden.steps.push_back(Op::Of(OpKind::kSnapshot));
  return hidden;
}

}  // namespace gridcheck
