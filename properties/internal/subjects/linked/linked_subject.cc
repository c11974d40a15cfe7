#include "properties/internal/subjects/linked/linked_subject.h"

#include <algorithm>
#include <stdexcept>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/extensions/answer_reader.h"
#include "properties/internal/subject/shown_state.h"
#include "properties/internal/subjects/adapter/protocol.h"

namespace gridcheck {
namespace {

// A View has a function for each of these, and SetFlag() for every true-or-false field.
Scope FieldsInView() {
  Scope scope = FieldsOf<Cell, Row, Style>();
  for (const Field field : {Field::kHistory, Field::kCursor, Field::kPen, Field::kMargins,
                            Field::kReplies, Field::kTitle, Field::kCursorShape,
                            Field::kPrivateModes, Field::kModifyOtherKeys, Field::kKeyboardFlags})
    scope.Set(field);
  const Registers any;
  ForEachHolder(any, [&]<typename Holder>(const Holder& holder) {
    ForEachField<Holder>([&](Field field, auto reach) {
      if (std::is_same_v<decltype(Get(holder, reach)), const bool&>) scope.Set(field);
    });
  });
  return scope;
}

Color LinkedColor(check::Color color) {
  if (color < 0) return {};
  return Color::Of(color < 256 ? Color::Kind::kPalette : Color::Kind::kRgb, color & 0xFFFFFF);
}

class StateView final : public check::View {
 public:
  void Reset(Size size) {
    ResetAllButRows(size, state_);
    BlankRows(size, state_.screen);
    state_.history.clear();
    state_.replies = earlier_replies_;
  }
  // A restore replaces the terminal, and the next one knows nothing of what this one answered.
  void KeepReplies() { earlier_replies_ = state_.replies; }
  void ForgetReplies() { earlier_replies_.clear(); }

  const State& state() const { return state_; }

  void SetHistorySize(int rows) override {
    if (rows < 0 || rows > static_cast<int>(kMaxReplyCells / state_.size.cols)) {
      throw std::out_of_range(Cat("View: a history of ", rows, " rows"));
    }
    state_.history.assign(rows, {std::vector<Cell>(state_.size.cols)});
  }

  void SetRow(int row, std::string_view text) override {
    Row& target = RowAt(row);
    const Wrap wrap = target.wrap;
    RowFiller filler(target);
    filler.LayOutText(text, state_.size.cols);
    filler.Finish(state_.size.cols);
    target.wrap = wrap;
  }

  void SetCell(int row, int col, std::string_view text, int width,
               const check::Style& style) override {
    if (col < 0 || col >= state_.size.cols) throw std::out_of_range(Cat("View: no column ", col));
    std::vector<Cell>& cells = RowAt(row).cells;
    cells[col] =
        MakeCell(ToCodePoints(text), width, StyleOf(style), col > 0 ? &cells[col - 1] : nullptr);
  }

  void SetWrapped(int row) override { RowAt(row).wrap = Wrap::kPlain; }
  void SetCursor(int row, int col) override { state_.cursor.at = {row, col}; }
  void SetPen(const check::Style& style) override { state_.cursor.pen = StyleOf(style); }
  void SetMargins(int top, int bottom, int left, int right) override {
    state_.margins = {top, bottom, left, right};
  }

  void SetFlag(std::string_view name, bool on) override { SetField("flag", name, on); }
  void SetNumber(std::string_view name, int value) override { SetField("number", name, value); }
  void SetTitle(std::string_view title) override { state_.settings.title = title; }
  void SetPrivateModes(std::vector<int> modes) override {
    std::ranges::sort(modes);
    state_.settings.private_modes = std::move(modes);
  }
  void SetReplies(std::string_view bytes) override {
    state_.replies = earlier_replies_;
    AppendAnswers(bytes, state_.replies);
  }

 private:
  template <typename Given>
  void SetField(std::string_view type, std::string_view name, Given given) {
    bool known = false;
    ForEachHolder<Registers>(state_, [&](auto& holder) {
      UpdateByKey(holder, name, [&]<typename Value>(Value& value) {
        if constexpr (std::is_same_v<Value, Given>) {
          value = given;
          known = true;
        }
      });
    });
    if (!known) throw std::invalid_argument(Cat("View: no ", type, " ", Quote(name)));
  }

  Row& RowAt(int row) {
    if (row < -std::ssize(state_.history) || row >= state_.size.rows) {
      throw std::out_of_range(Cat("View: no row ", row));
    }
    return row < 0 ? state_.history.end()[row] : state_.screen[row];
  }

  static Style StyleOf(const check::Style& from) {
    Style style = {.foreground = LinkedColor(from.foreground),
                   .background = LinkedColor(from.background),
                   .underline_color = LinkedColor(from.underline_color)};
    style.link = from.link;
    style.underline = static_cast<Underline>(std::clamp(from.underline, 0, 5));
    const std::pair<bool, Attribute> attributes[] = {
        {from.bold, kBold},     {from.dim, kDim},           {from.italic, kItalic},
        {from.blink, kBlink},   {from.inverse, kInverse},   {from.invisible, kInvisible},
        {from.strike, kStrike}, {from.overline, kOverline}, {from.is_protected, kProtected}};
    for (const auto& [set, bit] : attributes) style.attributes |= set ? bit : 0;
    return style;
  }

  State state_;
  std::vector<Answer> earlier_replies_;
};

class LinkedSubject final : public Subject {
 public:
  LinkedSubject(check::Core core, SubjectInfo info)
      : core_(std::move(core)), info_(std::move(info)) {}

  const SubjectInfo& info() const override { return info_; }

  RunResult Run(const Script& script, OnRead on_read) override {
    int step = -1;
    view_.ForgetReplies();
    try {
      Config config = script.config();
      Reading reading(view_.state(), host_);
      std::unique_ptr<check::Terminal> terminal = Make(config);
      for (const Action& action : script.actions()) {
        step = action.step;
        Perform(script, action, config, terminal);
        if (action.kind == Action::Kind::kRead && !on_read(step, reading)) break;
      }
    } catch (const std::exception& error) {
      return Breakdown{step, false, Printable(std::string_view(error.what()).substr(0, 200))};
    }
    return std::nullopt;
  }

 private:
  std::unique_ptr<check::Terminal> Make(const Config& config) const {
    auto terminal = core_.make(config.size.cols, config.size.rows, config.history_limit);
    if (terminal == nullptr) throw std::runtime_error("Core::make gave no terminal");
    return terminal;
  }

  void Perform(const Script& script, const Action& action, Config& config,
               std::unique_ptr<check::Terminal>& terminal) {
    switch (action.kind) {
      case Action::Kind::kWrite:
        return terminal->Write(script.BytesOf(action));
      case Action::Kind::kResize:
        config.size = action.size;
        return terminal->Resize(action.size.cols, action.size.rows);
      case Action::Kind::kRestore: {
        if (info_.scope.Has(Field::kReplies)) {
          Perform(script, {.kind = Action::Kind::kRead, .step = action.step}, config, terminal);
          view_.KeepReplies();
        }
        const std::string snapshot = terminal->Snapshot();
        terminal = Make(config);
        return terminal->Write(snapshot);
      }
      case Action::Kind::kRequest:
        return AskHost(*terminal, info_, action, host_);
      case Action::Kind::kRead:
        view_.Reset(config.size);
        return terminal->Read(view_);
    }
  }

  check::Core core_;
  SubjectInfo info_;
  StateView view_;
  HostView host_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Subject>> MakeLinkedSubject(const check::Core& core) {
  if (!core.make) return BadInput("Core::make is not set");
  absl::StatusOr<Greeting> greeting = ParseGreeting(GreetingOf(core));
  if (!greeting.ok()) return BadInput("in the Core, ", greeting.status().message());
  SubjectInfo& info = greeting->info;
  if (const auto unseen = NamesOf(info.scope.Without(FieldsInView())); !unseen.empty()) {
    return BadInput("in the Core, only an adapter can show ", unseen[0]);
  }
  info.in_process = true;
  return std::make_unique<LinkedSubject>(core, std::move(info));
}

}  // namespace gridcheck
