#include "properties/internal/catalog/subject_edits.h"

#include <algorithm>
#include <filesystem>

#include "model/base/cat.h"
#include "model/base/words.h"
#include "properties/internal/catalog/subject_file.h"
#include "properties/internal/probes/policies.h"
#include "seeds/internal/lines.h"

namespace gridcheck {
namespace {

struct FileLine {
  std::string text;  // Without its end.
  std::string keyword;
  std::string first_word;  // After the keyword.
  bool says_off;
};

// Lines that are added get the line ends of those that are there.
class FileLines {
 public:
  explicit FileLines(std::string_view text)
      : lines_(Split(text)), end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {}

  std::vector<FileLine>& lines() { return lines_; }

  void Insert(size_t place, std::string_view text) {
    const std::vector<FileLine> added = Split(text);
    lines_.insert(lines_.begin() + static_cast<ptrdiff_t>(place), added.begin(), added.end());
  }

  // The place after the last line that has one of these keywords, or else after the header.
  size_t After(std::initializer_list<std::string_view> keywords) const {
    size_t place = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const std::string& keyword = lines_[i].keyword;
      if (keyword == kSubjectFileHeader || std::ranges::count(keywords, keyword) > 0) place = i + 1;
    }
    return place;
  }

  // The places of the waiver's own lines, without the comments among them.
  std::vector<size_t> OfWaiver(std::string_view name) const {
    std::vector<size_t> places;
    bool inside = false;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const bool starts = lines_[i].keyword == "waiver";
      if (starts) inside = WaiverNameOf(lines_[i].first_word) == name;
      if (inside && (starts || IsWaiverKeyword(lines_[i].keyword))) places.push_back(i);
    }
    return places;
  }

  std::string Text() const {
    std::string text;
    for (const FileLine& line : lines_) text += Cat(line.text, end_);
    return text;
  }

 private:
  static std::vector<FileLine> Split(std::string_view text) {
    std::vector<FileLine> lines;
    while (!text.empty()) {
      const std::string_view line = WithoutLineEnd(PopLine(text));
      const auto [keyword, rest] = SplitKeyword(line);
      const std::vector<Word> words = SplitWords(rest).value_or(std::vector<Word>());
      lines.push_back({std::string(line), keyword, words.empty() ? "" : words[0].text,
                       words.size() > 1 && !ParseSwitch(words[1]).value_or(true)});
    }
    return lines;
  }

  std::vector<FileLine> lines_;
  std::string_view end_;
};

// The line that lets a file at `path` find what is in `folder`.
std::string FolderLine(const std::string& path, const std::string& folder) {
  const std::string relative = std::filesystem::path(folder).lexically_proximate(FolderOf(path));
  return relative == "." ? "" : Cat("folder ", AsWord(relative), "\n");
}

}  // namespace

std::string FolderOf(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored).parent_path(),
                                           ignored);
}

std::string NewSubjectText(const std::string& path, const std::vector<std::string>& command) {
  std::string text = Cat(kSubjectFileHeader, " ", kSubjectFileVersion, "\n");
  if (command.empty()) return text;
  text += Cat(FolderLine(path, FolderOf("here")), "command");
  for (const std::string& word : command) text += " " + AsWord(word);
  return text + "\n";
}

std::string MovedTo(const std::string& path, std::string_view text, const std::string& folder) {
  FileLines file(WithLines(text, "folder", ""));
  file.Insert(file.After({}), FolderLine(path, folder));
  return file.Text();
}

std::string WithPolicy(std::string_view text, const Policy& policy) {
  FileLines file(text);
  std::string added;
  for (const PolicySpec& known : AllPolicies()) {
    const auto names_it = [&](const FileLine& line) {
      return line.keyword == "policy" && Keyword({line.first_word}) == known.name;
    };
    const bool on = policy.*known.member;
    std::erase_if(file.lines(),
                  [&](const FileLine& line) { return names_it(line) && line.says_off == on; });
    if (on && std::ranges::none_of(file.lines(), names_it)) {
      added += Cat("policy ", known.name, "\n");
    }
  }
  file.Insert(file.After({"command", "terminal", "display", "policy"}), added);
  return file.Text();
}

std::string WithLines(std::string_view text, std::string_view keyword, std::string_view lines) {
  FileLines file(text);
  std::erase_if(file.lines(), [&](const FileLine& line) { return line.keyword == keyword; });
  file.Insert(file.After({"command", "terminal", "display", "policy", "unimplemented"}), lines);
  return file.Text();
}

std::string WithoutWaiver(std::string_view text, std::string_view name) {
  FileLines file(text);
  std::vector<size_t> places = file.OfWaiver(name);
  if (file.lines()[places[0] - 1].keyword.empty()) places.insert(places.begin(), places[0] - 1);
  for (auto place = places.rbegin(); place != places.rend(); ++place) {
    file.lines().erase(file.lines().begin() + static_cast<ptrdiff_t>(*place));
  }
  return file.Text();
}

std::string WithWaiverAsComment(std::string_view text, std::string_view name) {
  FileLines file(text);
  for (const size_t place : file.OfWaiver(name)) file.lines()[place].text.insert(0, "# ");
  return file.Text();
}

}  // namespace gridcheck
