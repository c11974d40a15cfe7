#include "tools/internal/playback/playback.h"

#include <iostream>

#include "gridcheck/core/stream_log.h"
#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "model/reference/reference.h"
#include "properties/internal/catalog/catalog.h"
#include "properties/internal/checks/log_text.h"
#include "properties/internal/subjects/core/core_state.h"
#include "properties/internal/subjects/core/core_subject.h"

namespace gridcheck {
namespace {

absl::Status PlayAndWarn(const RecordingRequest& request, RecordingSink& sink) {
  ASSIGN_OR_RETURN(const std::vector<std::string> warnings, PlayRecording(request, sink));
  for (const std::string& warning : warnings) {
    std::cerr << "gridcheck: warning: " << warning << "\n";
  }
  return absl::OkStatus();
}

struct CoreSink : RecordingSink {
  absl::Status Begin(Size size) override {
    config.size = size;
    return terminal.Reset(OptionsFor(config, policy));
  }
  absl::Status Write(std::string_view bytes) override {
    terminal.Feed(bytes);
    return absl::OkStatus();
  }
  absl::Status Resize(Size size) override { return terminal.Resize(size.cols, size.rows); }

  Config config;
  Policy policy;
  core::Terminal terminal;
};

// Rows are held back, so that the log is exact whatever resizes come. Only when the recording is
// being made as it is read are they written sooner, so that the log can be followed.
class LogSink : public RecordingSink {
 public:
  LogSink(const LogStyle& style, std::ostream& out) : style_(style), out_(out) {}

  absl::Status Begin(Size size) override {
    RETURN_IF_ERROR(terminal_.Reset(OptionsFor({size}, PlaybackPolicy(style_.erase_as_xterm))));
    const auto write = [this](std::string_view text) {
      out_ << text;
      empty_ = empty_ && text.find_first_not_of('\n') == std::string_view::npos;
    };
    log_ = core::StreamLog::Attach(terminal_, write,
                                   {.hold = true, .drop_repainted = style_.drop_repainted});
    return log_.status();
  }
  absl::Status Write(std::string_view bytes) override {
    log_->Feed(bytes);
    return out_.flush() ? absl::OkStatus() : absl::UnavailableError("cannot write the log");
  }
  absl::Status Resize(Size size) override { return log_->Resize(size.cols, size.rows); }
  absl::Status Idle() override {
    if (!style_.drop_repainted) log_->Flush();
    return Write("");
  }
  void Finish() {
    if (log_.ok()) log_->Finish();
    if (empty_ && AlternateScreenWasUsed()) {
      std::cerr << "gridcheck: warning: the log is empty, since the program drew only on the "
                   "alternate screen, which a log leaves out; `gridcheck render` prints the last "
                   "screen\n";
    }
  }

 private:
  bool AlternateScreenWasUsed() const {
    for (int row = 0; row < terminal_.state().rows; ++row) {
      if (terminal_.row(core::Screen::kAlternate, row).TextEnd() > 0) return true;
    }
    return terminal_.state().screen == core::Screen::kAlternate;
  }

  LogStyle style_;
  std::ostream& out_;
  bool empty_ = true;
  core::Terminal terminal_;
  absl::StatusOr<core::StreamLog> log_;
};

// Turns a recording into steps.
struct StepSink : RecordingSink {
  virtual absl::Status Take(Op step) = 0;

  absl::Status Write(std::string_view bytes) final {
    return Take(Op::WithText(OpKind::kBytes, std::string(bytes)));
  }
  absl::Status Resize(Size size) final {
    return Take(Op::Of(OpKind::kResize, size.cols, size.rows));
  }
};

struct ModelSink : StepSink {
  absl::Status Begin(Size size) override {
    config.size = size;
    reference.Reset(config, policy);
    return absl::OkStatus();
  }
  absl::Status Take(Op step) override {
    reference.Apply(step);
    return absl::OkStatus();
  }

  Config config;
  Policy policy;
  Reference reference;
};

struct CaseSink : StepSink {
  absl::Status Begin(Size size) override {
    test_case.config.size = size;
    return absl::OkStatus();
  }
  absl::Status Take(Op step) override {
    bytes += std::max<size_t>(step.text.size(), 8);
    if (bytes > max_bytes) {
      return BadInput("the recording has more than ", max_bytes >> 20U,
                      " MiB of output, the limit here; pass its start, as `head -c` gives it");
    }
    test_case.steps.push_back(std::move(step));
    return absl::OkStatus();
  }

  Case test_case;
  size_t bytes = 0;
  size_t max_bytes = 0;
};

absl::StatusOr<Played> PlayOnOther(Subject& subject, const Case& test_case, bool with_styles) {
  Script script;
  script.Begin(test_case.config);
  int step = -1;
  for (const Op& op : test_case.steps) {
    if (op.kind == OpKind::kResize && !subject.info().abilities.ops.Has(op.kind)) {
      return BadInput(subject.info().name, " cannot resize; --cols and --rows fix the size");
    }
    script.Add(op, ++step);
  }
  script.Read(step);
  Played played;
  const RunResult result = subject.Run(script, [&](int /*step*/, Reading& reading) {
    played.rendering = RenderingOf(reading.state(), subject.info().scope, with_styles);
    return true;
  });
  if (!result.ok()) return result.status();
  if (const std::optional<Breakdown>& breakdown = *result) {
    played.breakdown =
        Cat(subject.info().name, breakdown->hang ? " hung: " : " crashed: ", breakdown->message);
  }
  return played;
}

}  // namespace

Policy PlaybackPolicy(bool erase_as_xterm) {
  return erase_as_xterm ? kCorePolicy : LogPolicy(kCorePolicy);
}

absl::StatusOr<core::Terminal> PlayOnCore(const RecordingRequest& request, const Config& config,
                                          const Policy& policy) {
  CoreSink sink;
  sink.policy = policy;
  sink.config = config;
  RETURN_IF_ERROR(PlayAndWarn(request, sink));
  return std::move(sink.terminal);
}

absl::Status PlayIntoLog(const RecordingRequest& request, const LogStyle& style,
                         std::ostream& out) {
  LogSink sink(style, out);
  absl::Status status = PlayAndWarn(request, sink);
  sink.Finish();  // After an error too, so that nothing before it is lost.
  return status;
}

absl::StatusOr<Case> ReadAsCase(const RecordingRequest& request, const Config& config,
                                size_t max_bytes) {
  CaseSink sink;
  sink.max_bytes = max_bytes;
  sink.test_case.config = config;
  RETURN_IF_ERROR(PlayAndWarn(request, sink));
  return std::move(sink.test_case);
}

absl::StatusOr<Played> PlayOnSubject(const std::string& subject, const RecordingRequest& request,
                                     const Config& config, const Policy& policy, bool with_styles) {
  if (subject == "core") {
    ASSIGN_OR_RETURN(const core::Terminal terminal, PlayOnCore(request, config, policy));
    return Played{RenderingOf(terminal, with_styles)};
  }
  if (subject == "model") {
    ModelSink sink;
    sink.policy = policy;
    sink.config = config;
    RETURN_IF_ERROR(PlayAndWarn(request, sink));
    return Played{RenderingOf(sink.reference.state(), Scope::All(), with_styles)};
  }
  ASSIGN_OR_RETURN(const OpenedSubject opened, OpenSubject(subject));
  ASSIGN_OR_RETURN(const Case test_case, ReadAsCase(request, config));
  return PlayOnOther(*opened.subject, test_case, with_styles);
}

}  // namespace gridcheck
