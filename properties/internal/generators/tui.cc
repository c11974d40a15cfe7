// Streams like those of coding agents and other programs that redraw their own output.

#include <array>
#include <string_view>

#include "model/base/cat.h"
#include "model/ops/op_table.h"
#include "properties/internal/generators/op_maker.h"
#include "properties/internal/generators/sources.h"

namespace gridcheck {
namespace {

class TuiWriter {
 public:
  TuiWriter(Rng& rng, const Abilities& abilities, Case& test_case)
      : rng_(rng), unicode_(abilities.wide), maker_(rng, abilities, test_case) {}

  void WriteEpisode() {
    constexpr std::array kEpisodes = {
        &TuiWriter::Paragraph,  &TuiWriter::Paragraph,      &TuiWriter::Spinner,
        &TuiWriter::Repaint,    &TuiWriter::EraseInWrapped, &TuiWriter::Detour,
        &TuiWriter::FullScreen, &TuiWriter::Reference,      &TuiWriter::StatusLine,
    };
    (this->*rng_.Pick(kEpisodes))();
  }

 private:
  void Do(OpKind kind, Arg first = kMissing, Arg second = kMissing) {
    maker_.Push(kind, first, second);
  }
  void Say(std::string text) { maker_.Print(std::move(text)); }
  void Sgr(const char* parameters) { maker_.PushText(OpKind::kSgr, parameters); }
  void NewLine() {
    Do(OpKind::kCr);
    Do(OpKind::kLf);
  }
  int cols() const { return maker_.size().cols; }

  std::string Words(int bytes) {
    static constexpr auto kAscii = std::to_array<std::string_view>(
        {"read", "src/main.cc", "the", "tests", "pass", "edit", "12", "-"});
    static constexpr auto kOthers =
        std::to_array<std::string_view>({"編集", "テスト", "✓", "🚀", "→", "naïve", "│"});
    std::string text;
    while (std::cmp_less(text.size(), bytes)) {
      text += unicode_ && rng_.OneIn(6) ? rng_.Pick(kOthers) : rng_.Pick(kAscii);
      text += ' ';
    }
    return text + Cat(++serial_);
  }

  void Paragraph() {
    for (int lines = rng_.Between(1, 8); lines > 0; --lines) {
      Say(Words(rng_.Between(1, 2 * cols())));
      NewLine();
    }
  }

  void Spinner() {
    static constexpr auto kDots = std::to_array<std::string_view>({"⠋", "⠙", "⠹", "⠸"});
    static constexpr auto kBars = std::to_array<std::string_view>({"|", "/", "-", "\\"});
    Do(OpKind::kDecrst, 25);
    for (int frames = rng_.Between(1, 4); frames > 0; --frames) {
      Do(OpKind::kCr);
      Sgr("36");
      Say(std::string(rng_.Pick(unicode_ ? kDots : kBars)));
      Sgr("39");
      Say(" " + Words(12));
      Do(OpKind::kEl);
    }
    if (rng_.OneIn(2)) Do(OpKind::kDecset, 25);
  }

  void StatusLine() {
    Sgr("2");
    Say(Words(10));
    Sgr("22");
    Sgr(rng_.OneOf({"1", "1;38;5;208", "1;48;2;30;30;60", "7"}));
    Say(Words(10));
    if (rng_.OneIn(2)) Do(OpKind::kEl);
    Sgr(rng_.OneOf({"0", "22", ""}));
    NewLine();
  }

  void Repaint() {
    const int lines = rng_.Between(1, 3);
    Do(OpKind::kDecset, 2026);
    for (int line = 0; line < lines; ++line) {
      Do(OpKind::kEl, 2);
      Do(OpKind::kCuu, 1);
    }
    Do(OpKind::kCha);
    if (rng_.OneIn(2)) Do(OpKind::kEd);
    for (int line = 0; line < lines; ++line) {
      Say(rng_.OneIn(3) ? std::string(cols(), '=') : Words(cols() / 2));
      NewLine();
    }
    Do(OpKind::kDecrst, 2026);
  }

  void EraseInWrapped() {
    Say(Words(cols() + rng_.Between(1, cols())));
    NewLine();
    Do(OpKind::kCuu, rng_.Between(1, 2));
    Do(OpKind::kCha, rng_.Between(1, cols()));
    maker_.Add(rng_.OneOf({OpKind::kEl, OpKind::kEl, OpKind::kEch, OpKind::kDch}));
    Do(OpKind::kCnl, 2);
  }

  void Detour() {
    Do(OpKind::kDecsc);
    Do(OpKind::kCup, rng_.OneOf({1, maker_.size().rows}), 1);
    Sgr("7");
    Say(Words(cols() / 2));
    Do(OpKind::kDecrc);
  }

  void FullScreen() {
    const int rows = maker_.size().rows;
    Do(OpKind::kAlt1049, 1);
    Do(OpKind::kDecstbm, 2, rows - 1);
    for (int lines = rng_.Between(1, 4); lines > 0; --lines) {
      Do(OpKind::kCup, rng_.OneOf({1, 2, rows - 1, rows}), 1);
      maker_.Add(rng_.OneOf({OpKind::kLf, OpKind::kRi, OpKind::kSgr}));
      Say(Words(rng_.Between(1, cols())));
    }
    Do(OpKind::kDecstbm);
    if (!rng_.OneIn(4)) Do(OpKind::kAlt1049, 0);
  }

  void Reference() {
    maker_.PushText(OpKind::kLink, Cat(";https://example.com/", ++serial_));
    Sgr("4;34");
    Say(Words(rng_.Between(4, cols())));
    Sgr("24;39");
    maker_.PushText(OpKind::kLink, ";");
  }

  Rng& rng_;
  bool unicode_;
  OpMaker maker_;
  int serial_ = 0;
};

}  // namespace

void TuiSource(Rng& rng, const Abilities& abilities, Case& test_case) {
  test_case.config.size = rng.OneOf<Size>({{40, 8}, {40, 8}, {80, 24}, {120, 12}});
  TuiWriter writer(rng, abilities, test_case);
  for (int episodes = rng.Between(2, 9); episodes > 0; --episodes) writer.WriteEpisode();
}

}  // namespace gridcheck
