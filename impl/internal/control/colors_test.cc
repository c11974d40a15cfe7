#include "impl/internal/testing.h"

namespace gridcheck::core {
namespace {

uint32_t AfterSetting(const std::string& name) {
  return Fed(2, 2, "\033]4;1;" + name + "\a").color(1);
}

TEST(Colors, AreReadAsXReadsThem) {
  EXPECT_EQ(AfterSetting("#f80"), 0xF08000);
  EXPECT_EQ(AfterSetting("#aaabbbccc"), 0xAABBCC);
  EXPECT_EQ(AfterSetting("RGB:f/80/1234"), 0xFF8012);
  for (const char* name :
       {"", "#", "#12", "#12345g", "rgb:1/2", "rgb:1//3", "rgb:1/2/00003", "red"}) {
    EXPECT_EQ(AfterSetting(name), Theme().named[1]) << name;
  }
}

TEST(Colors, AnswersComeFromTheThemeAndEndAsTheQuestionDid) {
  EXPECT_EQ(RepliesTo("\033]11;?\a", {.theme = {.background = 0x102030}}),
            "\033]11;rgb:1010/2020/3030\a");
  EXPECT_EQ(RepliesTo("\033]4;110;?;233;?;256;?\033\\"),
            "\033]4;110;rgb:8787/afaf/d7d7\033\\\033]4;233;rgb:1212/1212/1212\033\\");
  EXPECT_EQ(RepliesTo("\033]10;#111;#222\a\033]10;;?\a"), "\033]11;rgb:2020/2020/2020\a");
}

TEST(Colors, ResetsReachWhatTheyName) {
  const auto left_by = [](const std::string& reset) {
    const Terminal terminal = Fed(2, 2, "\033]4;1;#111;2;#222\a\033]11;#333\a" + reset);
    std::vector<int> numbers;
    for (const auto& [number, rgb] : terminal.state().colors) numbers.push_back(number);
    return numbers;
  };
  EXPECT_THAT(left_by("\033]104;1\a"), testing::ElementsAre(2, kBackgroundColor));
  EXPECT_THAT(left_by("\033]104\a"), testing::ElementsAre(kBackgroundColor));
  EXPECT_THAT(left_by("\033c"), testing::ElementsAre(kBackgroundColor));
  EXPECT_THAT(left_by("\033]111\a"), testing::ElementsAre(1, 2));
}

TEST(Colors, ChangeEveryRow) {
  for (const char* bytes : {"\033[?5h", "\033]11;#123\a", "\033]104\a", "\033[!p"}) {
    Terminal terminal = Fed(2, 2, "\033]4;1;#111\a");
    terminal.TakeChangedRows();
    terminal.Feed(bytes);
    EXPECT_THAT(terminal.TakeChangedRows(), testing::ElementsAre(0, 1)) << bytes + 1;
  }
}

}  // namespace
}  // namespace gridcheck::core
