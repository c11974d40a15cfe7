#include "properties/internal/subjects/live/survey.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "properties/internal/subjects/live/readback.h"

namespace gridcheck {
namespace {

// Ops that a reset does not undo everywhere, that stop or echo answers, or that change the size are
// left out. So are raw bytes, which could spell any of them.
OpSet OpsForTerminals(bool borrowed) {
  using enum OpKind;
  const OpSet ops = OpSet::All()
                        .Without(KindsThat(kBesideGrid))
                        .Without(KindsThat(kNotAControl))
                        .Without({kLink, kDeccolm, kAllowColumns, kDecncsm, kTabWrap, kXtsave,
                                  kXtrestore, kDecscl, kDa1, kDecdsr});
  if (!borrowed) return ops;
  // DECRQM would tell of the alternate screen, and of modes that the user's own programs have set.
  return ops.Without(KindsThat(kExtended).Without(KindsThat(kQuery)))
      .Without({kRis, kDecstr, kHts, kTbc, kAlt47, kAlt1047, kAlt1049, kDecrqm});
}

class Surveyor {
 public:
  Surveyor(TtyLink& link, Size size, Habits& habits, SubjectInfo& info)
      : link_(link), size_(size), habits_(habits), info_(info), can_(info.abilities) {}

  absl::Status Run() {
    habits_.scope = {Field::kCursor, Field::kPendingWrap, Field::kCursorReport, Field::kReplies};
    can_.ops = OpsForTerminals(habits_.borrowed);
    can_.reflow = can_.history_limit = false;
    RETURN_IF_ERROR(TryQueries());
    RETURN_IF_ERROR(TryCursorReports());
    RETURN_IF_ERROR(TryModes());
    RETURN_IF_ERROR(TryRegisters());
    RETURN_IF_ERROR(TryScreen());
    info_.scope = habits_.scope;
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<Batch> After(std::string_view bytes) {
    return link_.Ask(Cat(ResetBytes(habits_, size_), bytes));
  }

  absl::StatusOr<bool> Answers(std::string_view bytes, OpKind query,
                               const std::vector<int>& numbers) {
    ASSIGN_OR_RETURN(const Batch batch, After(bytes));
    const std::vector<Answer> answers = AnswersIn(batch, query);
    return answers.size() == 1 && answers[0].numbers == numbers;
  }

  // A query that gets no answer is not generated.
  absl::Status TryQueries() {
    for (const OpSpec& spec : AllOps()) {
      if (!spec.Is(kQuery) || !can_.ops.Has(spec.kind)) continue;
      Op query = spec.has_text ? Op::WithText(spec.kind, "r") : Op::Of(spec.kind);
      for (size_t i = 0; i < spec.args.size(); ++i) query.args.Set(i, 1);
      ASSIGN_OR_RETURN(const Batch batch, After(WireBytes(query)));
      const std::vector<Answer> answers = AnswersIn(batch, spec.kind);
      can_.ops.Set(spec.kind, answers.size() == 1);
      if (spec.kind == OpKind::kXtversion && answers.size() == 1) {
        const std::string& bytes = answers[0].bytes;
        info_.version = Printable(bytes.substr(4, std::min<size_t>(bytes.size() - 6, 60)));
      }
    }
    return absl::OkStatus();
  }

  absl::Status TryCursorReports() {
    ASSIGN_OR_RETURN(const Batch filled, After(std::string(size_.cols, 'x')));
    habits_.reports_next_row = filled.reported == Position{1, 0};
    ASSIGN_OR_RETURN(const Batch inside, After("\x1b[3;4r\x1b[?6h\x1b[2;1H"));
    habits_.reports_from_origin = inside.reported.row == 1;
    ASSIGN_OR_RETURN(const Batch outside, After("\x1b[3;4r\x1b[4;1H"));
    habits_.reports_from_top = outside.reported.row == 1;
    ASSIGN_OR_RETURN(const Batch stopped, After("\x1b[?69h\x1b[2;4s\x1b[?6h\x1b[1;8H"));
    habits_.has_side_margins = stopped.reported.col < 4;
    if (!habits_.has_side_margins)
      can_.ops = can_.ops.Without({OpKind::kDeclrmm, OpKind::kDecslrm});
    return absl::OkStatus();
  }

  absl::Status TryModes() {
    for (const ShownMode& mode : kShownModes) {
      const std::string csi = Cat("\x1b[", mode.number);
      ASSIGN_OR_RETURN(const Batch batch, After(Cat(csi, "h", csi, "$p", csi, "l", csi, "$p")));
      habits_.scope.Set(mode.field, batch.replies == std::vector{csi + ";1$y", csi + ";2$y"});
    }
    can_.ops.Set(OpKind::kGraphemes, habits_.scope.Has(Field::kGraphemeMode));
    return absl::OkStatus();
  }

  absl::Status TryRegisters() {
    ASSIGN_OR_RETURN(const bool margins,
                     Answers("\x1b[2;3r\x1bP$qr\x1b\\", OpKind::kDecrqss, {2, 3}));
    habits_.scope.Set(Field::kMargins, margins);
    ASSIGN_OR_RETURN(habits_.tells_side_margins,
                     Answers("\x1b[?69h\x1b[2;3s\x1bP$qs\x1b\\", OpKind::kDecrqss, {2, 3}));
    ASSIGN_OR_RETURN(habits_.cursor_information,
                     Answers("\x1b[2;3r\x1b[?6hx\x1b[1$w", OpKind::kDeccir, {2, 2, 0}));
    habits_.scope.Set(Field::kCharsets, habits_.cursor_information);
    if (habits_.borrowed) return absl::OkStatus();
    ASSIGN_OR_RETURN(const bool tab_stops,
                     Answers("\x1b[3gxx\x1bH\x1b[2$w", OpKind::kDectabsr, {3}));
    habits_.scope.Set(Field::kTabStops, tab_stops);
    return absl::OkStatus();
  }

  // The first two rows, with a newline between them.
  absl::StatusOr<std::string> ScreenAfter(std::string_view bytes) {
    ASSIGN_OR_RETURN(const Batch batch, After(bytes));
    Sight sight;
    RETURN_IF_ERROR(ReadWhole(habits_, link_, batch.reported, FreshRegisters(size_), sight));
    return Cat(RowText(sight.seen.screen[0]), "\n", RowText(sight.seen.screen[1]));
  }

  absl::Status ChooseScreen() {
    using enum Habits::Screen;
    const bool given = habits_.screen != kUnseen;
    std::vector<Habits::Screen> ways = {habits_.screen};
    if (!given) {
      ways.assign(can_.ops.Has(OpKind::kDecrqcra) ? 2 : 0, kChecksums);
      // Someone's own kitty might ask them for permission.
      if (info_.version.starts_with("kitty") && !habits_.borrowed) ways.push_back(kKitty);
    }
    for (const Habits::Screen way : ways) {
      habits_.screen = way;
      habits_.negates_checksums = !habits_.negates_checksums;
      ASSIGN_OR_RETURN(const std::string text, ScreenAfter("a b\r\n c"));
      if (text == "a b\n c") return absl::OkStatus();
      if (given) return BadInput("the terminal's dump shows ", Quote(text), " for \"a b\\n c\"");
    }
    habits_.screen = kUnseen;
    return absl::OkStatus();
  }

  // What would garble the screen's read-back is not generated.
  absl::Status TryScreen() {
    using enum OpKind;
    RETURN_IF_ERROR(ChooseScreen());
    if (habits_.screen == Habits::Screen::kUnseen) {
      // The extended ops would leave no trace.
      can_.ops = can_.ops.Without(KindsThat(kExtended).Without(KindsThat(kQuery)));
      return absl::OkStatus();
    }
    habits_.scope.Set(Field::kText);
    if (habits_.screen == Habits::Screen::kXterm) {
      for (const Field field : {Field::kWidth, Field::kSoftWrap, Field::kHistory, Field::kBold,
                                Field::kUnderline, Field::kBlink, Field::kInverse}) {
        habits_.scope.Set(field);
      }
    }
    ASSIGN_OR_RETURN(const std::string wide, ScreenAfter("ж中a"));
    can_.wide = wide == "ж中a\n";
    ASSIGN_OR_RETURN(const std::string marked, ScreenAfter("q\u0301a"));
    can_.combining = marked == "q\u0301a\n";
    ASSIGN_OR_RETURN(const std::string drawn, ScreenAfter("\x1b(0q"));
    if (drawn != "─\n") can_.ops = can_.ops.Without({kG0, kG1, kG2, kG3});
    if (!can_.wide) can_.ops = can_.ops.Without({kG0Uk, kG1Uk, kG2Uk, kG3Uk, kDecfra});
    ASSIGN_OR_RETURN(const std::string styled, ScreenAfter("\x1b[1;4;31ma\x1b[8mb"));
    if (styled != "ab\n") can_.ops = can_.ops.Without({kSgr, kDeccara, kDecrara});
    return absl::OkStatus();
  }

  TtyLink& link_;
  Size size_;
  Habits& habits_;
  SubjectInfo& info_;
  Abilities& can_;
};

}  // namespace

absl::Status Survey(TtyLink& link, Size size, Habits& habits, SubjectInfo& info) {
  if (size.cols < kLeastSurveySize.cols || size.rows < kLeastSurveySize.rows) {
    return BadInput("the terminal needs at least ", kLeastSurveySize.cols, " columns and ",
                    kLeastSurveySize.rows, " rows");
  }
  return Surveyor(link, size, habits, info).Run();
}

}  // namespace gridcheck
