#include "properties/internal/catalog/subject_file.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/base/words.h"
#include "properties/internal/bookkeeping/unicode_versions.h"
#include "properties/internal/probes/policies.h"
#include "seeds/internal/files.h"
#include "seeds/internal/lines.h"
#include "seeds/internal/seed.h"

namespace gridcheck {
namespace {

// Text pasted from a page has no-break spaces, and a file may start with a byte order mark.
constexpr std::string_view kPastedSpace = "\u00A0";
constexpr std::string_view kLeadingBlanks[] = {" ", "\t", kPastedSpace, kByteOrderMark};

// What the path of a difference can start with.
std::vector<std::string_view> PathRoots() {
  std::vector<std::string_view> roots = {"graphemes"};
  for (const auto& [area, name] : kAreaNames) {
    if (!name.empty()) roots.push_back(name);
  }
  for (const Flaw flaw : {Flaw::kInvariant, Flaw::kCrash, Flaw::kHang, Flaw::kRedrawn,
                          Flaw::kRedrawnLater, Flaw::kPlace, Flaw::kViewport, Flaw::kLeak}) {
    roots.push_back(NameIn(kFlawNames, flaw));
  }
  for (const std::string_view name : NamesOf(FieldsOf<Registers, Settings>()))
    roots.push_back(name);
  return roots;
}

std::string_view Trimmed(std::string_view line) {
  for (size_t before = 0; before != line.size();) {
    before = line.size();
    for (const std::string_view blank : kLeadingBlanks) {
      if (line.starts_with(blank)) line.remove_prefix(blank.size());
    }
  }
  const absl::string_view trimmed = absl::StripAsciiWhitespace(ForAbseil(line));
  return {trimmed.data(), trimmed.size()};
}

absl::StatusOr<double> ParseAmount(Words words, std::string_view unit, double most) {
  std::string text;
  for (const Word& word : words) text += word.text;
  double amount = 0;
  if (text.ends_with(unit) &&
      absl::SimpleAtod(text.substr(0, text.size() - unit.size()), &amount) && amount > 0 &&
      amount <= most) {
    return amount;
  }
  return BadInput("expected more than 0", unit, " and at most ", most, unit, ", not ",
                  Mention({text}));
}

std::vector<Word> AsOneWord(std::string_view prose) { return {Word{Printable(prose)}}; }

// `names` are in the order of the enum's values.
template <typename Enum>
absl::Status ReadChoice(std::string_view what, const Word& word,
                        const std::vector<std::string_view>& names, Enum& choice) {
  const auto found = std::ranges::find(names, Keyword(word));
  if (found == names.end()) return UnknownWord(what, word, names);
  choice = static_cast<Enum>(found - names.begin());
  return absl::OkStatus();
}

class SubjectFileParser {
 public:
  absl::Status Line(std::string_view line, int number) {
    const auto [keyword, rest] = SplitKeyword(line);
    if (keyword.empty() || keyword[0] == '#') return absl::OkStatus();
    if (!IsValidUtf8(line) || line.find('\0') != std::string_view::npos) {
      return BadInput("the line is not UTF-8 text");
    }
    // Prose is taken as it stands, so it needs no quotes.
    const bool prose = keyword == "reason" || keyword == "install";
    absl::StatusOr<std::vector<Word>> words = prose ? AsOneWord(rest) : SplitWords(rest);
    if (!words.ok()) return words.status();
    if (!std::exchange(greeted_, true)) return Header(keyword, *words);

    const auto* directive = std::ranges::find(kDirectives, keyword, &Directive::keyword);
    if (directive == std::end(kDirectives)) {
      std::vector<std::string_view> keywords;
      for (const Directive& known : kDirectives) keywords.push_back(known.keyword);
      return UnknownWord("keyword", {keyword}, keywords);
    }
    if (directive->of_waiver && file_.waivers.empty()) {
      return BadInput("`", keyword, "` belongs under a `waiver` line");
    }
    if (words->size() < directive->least_words || words->size() > directive->most_words) {
      return BadInput("expected `", keyword, directive->usage, "`");
    }
    const size_t owner = directive->of_waiver ? file_.waivers.size() : 0;
    if (!directive->repeats && !seen_.emplace(owner, keyword).second) {
      return BadInput("`", keyword, "` is given twice");
    }
    if (keyword == "waiver") waiver_lines_.push_back(number);
    for (const char* of_terminal : {"terminal", "display", "dump", "sizes", "version"}) {
      if (keyword == of_terminal && terminal_line_ == 0) terminal_line_ = number;
    }
    return (this->*directive->read)(*words);
  }

  absl::StatusOr<SubjectFile> Finish(std::string_view name) && {
    if (!greeted_) return BadInput(Printable(name), ":1: ", Header("", {}).message());
    const bool live = !file_.terminal.command.empty();
    if (live && !file_.launch.command.empty()) {
      return BadInput(Printable(name), ":", terminal_line_,
                      ": give either `command` or `terminal`, not both");
    }
    if (terminal_line_ > 0 && !live) {
      return BadInput(Printable(name), ":", terminal_line_, ": this needs a `terminal` line");
    }
    if (live && !seen_.contains({0, "display"})) {
      return BadInput(Printable(name), ":", terminal_line_,
                      ": a terminal needs a line `display x11`, `wayland`, `pty` or `none`");
    }
    for (size_t i = 0; i < file_.waivers.size(); ++i) {
      Waiver& waiver = file_.waivers[i];
      if (!waiver.intended.empty() && waiver.max_share == 0) waiver.max_share = 1;
      if (pins_.contains(i)) {
        absl::StatusOr<Seed> seed = ParseSeed(pins_[i], "its `pin` lines");
        if (seed.ok() && !waiver.seed_path.empty())
          seed = BadInput("give `seed` or `pin`, not both");
        if (!seed.ok())
          return BadInput(Printable(name), ":", waiver_lines_[i], ": ", seed.status().message());
        waiver.property = seed->property;
        waiver.pinned = std::move(seed->test_case);
      }
      const std::pair<std::string_view, bool> parts[] = {
          {"reason", waiver.reason.empty()},
          {"when", waiver.conditions.empty()},
          {"paths", waiver.paths.empty()},
          {"share", waiver.max_share == 0},
          {"seed", waiver.seed_path.empty() && !pins_.contains(i)}};
      for (const auto& [part, missing] : parts) {
        if (!missing) continue;
        return BadInput(Printable(name), ":", waiver_lines_[i], ": the waiver has no `", part, "`");
      }
    }
    return std::move(file_);
  }

  static bool IsOfWaiver(std::string_view keyword) {
    const auto* directive = std::ranges::find(kDirectives, keyword, &Directive::keyword);
    return directive != std::end(kDirectives) && directive->of_waiver;
  }

 private:
  struct Directive {
    std::string_view keyword;
    std::string_view usage;
    absl::Status (SubjectFileParser::*read)(Words);
    size_t least_words;
    size_t most_words;
    bool of_waiver;
    bool repeats;
  };

  static absl::Status Header(std::string_view keyword, Words words) {
    if (keyword != kSubjectFileHeader || words.size() != 1) {
      return BadInput("a subject file starts with `", kSubjectFileHeader, " ", kSubjectFileVersion,
                      "`");
    }
    const absl::StatusOr<uint64_t> version = ParseNumber(words[0], "the version", 1, 1'000'000);
    if (!version.ok() || *version == kSubjectFileVersion) return version.status();
    return BadInput("this is version ", *version, " of the subject file format, and this gridcheck",
                    " reads version ", kSubjectFileVersion);
  }

  absl::Status ReadCommand(Words words) {
    for (const Word& word : words) file_.launch.command.push_back(word.text);
    return absl::OkStatus();
  }

  absl::Status ReadTerminal(Words words) {
    for (const Word& word : words) file_.terminal.command.push_back(word.text);
    if (std::ranges::none_of(words, [](const Word& word) {
          return word.text.find("${agent}") != std::string::npos;
        })) {
      return BadInput("the terminal has to run ${agent}, as in `terminal xterm -e ${agent}`");
    }
    return absl::OkStatus();
  }

  absl::Status ReadDisplay(Words words) {
    return ReadChoice("display", words[0], {"x11", "wayland", "pty", "none"},
                      file_.terminal.display);
  }

  absl::Status ReadDump(Words words) {
    return ReadChoice("dump", words[0], {"auto", "print", "ask", "joined", "xterm"},
                      file_.terminal.dump);
  }

  absl::Status ReadSizes(Words words) {
    for (const Word& word : words) {
      ASSIGN_OR_RETURN(const Size size, ParseSize({&word, 1}));
      file_.terminal.sizes.push_back(size);
    }
    return absl::OkStatus();
  }

  absl::Status ReadVersion(Words words) {
    for (const Word& word : words) file_.terminal.version_command.push_back(word.text);
    return absl::OkStatus();
  }

  absl::Status ReadFolder(Words words) {
    file_.launch.folder = words[0].text;
    return absl::OkStatus();
  }

  absl::Status ReadWaiversOf(Words words) {
    file_.lender = words[0].text;
    for (const Word& word : words.subspan(1)) file_.not_borrowed.push_back(WaiverNameOf(word.text));
    return absl::OkStatus();
  }

  absl::Status ReadFamily(Words words) {
    file_.family = words[0].text;
    return absl::OkStatus();
  }

  absl::Status ReadInstall(Words words) {
    file_.install = words[0].text;
    return absl::OkStatus();
  }

  absl::Status ReadHangAfter(Words words) {
    const absl::StatusOr<double> seconds = ParseAmount(words, "s", 3600);
    if (seconds.ok()) file_.launch.hang_seconds = *seconds;
    return seconds.status();
  }

  absl::Status ReadMinJudged(Words words) {
    ASSIGN_OR_RETURN(file_.min_judged,
                     ParseMinJudged(words[0].text + (words.size() > 1 ? words[1].text : "")));
    return absl::OkStatus();
  }

  absl::Status ReadUnicode(Words words) {
    file_.unicode = ParseUnicodeVersion(words[0].text).value_or(0);
    if (file_.unicode != 0) return absl::OkStatus();
    return BadInput("expected ", kUnicodeVersionForm, ", but got ", Mention(words[0]));
  }

  absl::Status ReadPolicy(Words words) {
    ASSIGN_OR_RETURN(const PolicySpec* spec, PolicyNamed(words[0]));
    ASSIGN_OR_RETURN(const bool on, words.size() > 1 ? ParseSwitch(words[1]) : true);
    file_.policy.*spec->member = on;
    file_.policy_off.*spec->member = !on;
    return absl::OkStatus();
  }

  absl::Status ReadUnimplemented(Words words) {
    for (const Word& word : words) {
      ASSIGN_OR_RETURN(const OpKind kind, OpNamed(word));
      if (kind == OpKind::kPrint) return BadInput("every core implements `print`");
      file_.unimplemented.Set(kind);
    }
    return absl::OkStatus();
  }

  absl::Status ReadRecordPath(Words words) {
    file_.record = words[0].text;
    return absl::OkStatus();
  }

  absl::Status ReadLearned(Words /*words*/) {
    file_.learned.push_back(file_.waivers.back().name);
    return absl::OkStatus();
  }

  absl::Status ReadIntended(Words words) {
    file_.waivers.back().intended = Keyword(words[0]);
    return absl::OkStatus();
  }

  absl::Status ReadPin(Words words) {
    std::string& text =
        pins_.try_emplace(file_.waivers.size() - 1, "gridcheck-seed 1\n").first->second;
    for (const Word& word : words) text += Cat(word.quoted ? Quote(word.text) : word.text, " ");
    text += "\n";
    return absl::OkStatus();
  }

  absl::Status ReadWaiver(Words words) {
    const std::string name = WaiverNameOf(words[0].text);
    if (!waiver_names_.insert(name).second) {
      return BadInput("there is already a waiver ", Mention(words[0]));
    }
    file_.waivers.push_back({name});
    return absl::OkStatus();
  }

  absl::Status ReadReason(Words words) {
    std::string& reason = file_.waivers.back().reason;
    reason += (reason.empty() ? "" : " ") + words[0].text;
    return absl::OkStatus();
  }

  absl::Status ReadWhen(Words words) {
    ASSIGN_OR_RETURN(Condition condition, Condition::Parse(words));
    file_.waivers.back().conditions.push_back(std::move(condition));
    return absl::OkStatus();
  }

  absl::Status ReadPaths(Words words) {
    for (const Word& word : words) {
      const std::string path = absl::AsciiStrToLower(word.text);
      const std::string root = path.substr(0, path.find_first_of(".["));
      if (std::ranges::count(PathRoots(), root) == 0)
        return UnknownWord("path", {root}, PathRoots());
      file_.waivers.back().paths.push_back(path);
    }
    return absl::OkStatus();
  }

  absl::Status ReadLatent(Words /*words*/) {
    file_.waivers.back().latent = true;
    return absl::OkStatus();
  }

  absl::Status ReadShare(Words words) {
    const absl::StatusOr<double> percent = ParseAmount(words, "%", 100);
    if (percent.ok()) file_.waivers.back().max_share = *percent / 100;
    return percent.status();
  }

  absl::Status ReadPinnedSeed(Words words) {
    file_.waivers.back().seed_path = words[0].text;
    return absl::OkStatus();
  }

  using Self = SubjectFileParser;
  static constexpr size_t kMany = 1024;
  static constexpr Directive kDirectives[] = {
      {"command", " PROGRAM [ARGUMENT...]", &Self::ReadCommand, 1, kMany, false, false},
      {"terminal", " PROGRAM [ARGUMENT...]", &Self::ReadTerminal, 1, kMany, false, false},
      {"display", " x11|wayland|pty|none", &Self::ReadDisplay, 1, 1, false, false},
      {"dump", " auto|print|ask|xterm", &Self::ReadDump, 1, 1, false, false},
      {"sizes", " 10x5...", &Self::ReadSizes, 1, kMostTerminalSizes, false, false},
      {"version", " PROGRAM [ARGUMENT...]", &Self::ReadVersion, 1, kMany, false, false},
      {"folder", " PATH", &Self::ReadFolder, 1, 1, false, false},
      {"install", " TEXT", &Self::ReadInstall, 1, 1, false, false},
      {"family", " NAME", &Self::ReadFamily, 1, 1, false, false},
      {"hang-after", " 2s", &Self::ReadHangAfter, 1, 2, false, false},
      {"min-judged", " 50%", &Self::ReadMinJudged, 1, 2, false, false},
      {"unicode", " 15.1", &Self::ReadUnicode, 1, 1, false, false},
      {"policy", " NAME [off]", &Self::ReadPolicy, 1, 2, false, true},
      {"unimplemented", " OP...", &Self::ReadUnimplemented, 1, kMany, false, true},
      {"record", " PATH", &Self::ReadRecordPath, 1, 1, false, false},
      {"waivers-of", " PATH [NAME...]", &Self::ReadWaiversOf, 1, kMany, false, false},
      {"waiver", " NAME", &Self::ReadWaiver, 1, 1, false, true},
      {"reason", " TEXT", &Self::ReadReason, 1, 1, true, true},
      {"when", " OP... [if CONDITION]", &Self::ReadWhen, 1, kMany, true, true},
      {"paths", " PATH...", &Self::ReadPaths, 1, kMany, true, true},
      {"learned", "", &Self::ReadLearned, 0, 0, true, false},
      {"intended", " HASH", &Self::ReadIntended, 1, 1, true, false},
      {"pin", " LINE OF A SEED", &Self::ReadPin, 1, kMany, true, true},
      {"latent", "", &Self::ReadLatent, 0, 0, true, false},
      {"share", " 5%", &Self::ReadShare, 1, 2, true, false},
      {"seed", " PATH", &Self::ReadPinnedSeed, 1, 1, true, false},
  };

  SubjectFile file_;
  bool greeted_ = false;
  int terminal_line_ = 0;  // The first that is about a live terminal.
  std::set<std::pair<size_t, std::string>> seen_;
  std::set<std::string> waiver_names_;
  std::vector<int> waiver_lines_;
  std::map<size_t, std::string> pins_;  // The text of each waiver's seed, if it stands in the file.
};

}  // namespace

absl::StatusOr<double> ParseMinJudged(std::string_view text) {
  double percent = 0;
  if (absl::SimpleAtod(absl::StripSuffix(ForAbseil(text), "%"), &percent) && percent >= 0 &&
      percent <= 100)
    return percent / 100;
  return BadInput("expected a share from 0% to 100%, not ", Mention({std::string(text)}));
}

absl::StatusOr<SubjectFile> ParseSubjectFile(std::string_view text, std::string_view name) {
  if (text.size() > kMaxSubjectFileBytes) {
    return BadInput(Printable(name), ":1: a subject file has at most ", kMaxSubjectFileBytes,
                    " bytes");
  }
  SubjectFileParser parser;
  int number = 0;
  while (!text.empty()) {
    const absl::Status status = parser.Line(PopLine(text), ++number);
    if (!status.ok()) return BadInput(Printable(name), ":", number, ": ", status.message());
  }
  return std::move(parser).Finish(name);
}

absl::StatusOr<SubjectFile> ReadSubjectFile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxSubjectFileBytes));
  return LoadSubjectFile(text, path);
}

namespace {

absl::Status BorrowWaivers(const std::string& lender, SubjectFile& file) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(lender, kMaxSubjectFileBytes));
  ASSIGN_OR_RETURN(const SubjectFile parsed, ParseSubjectFile(text, lender));
  if (!parsed.lender.empty()) return BadInput(Printable(lender), " has such a line itself");
  ASSIGN_OR_RETURN(SubjectFile other, LoadSubjectFile(text, lender));
  for (const std::string& name : file.not_borrowed) {
    if (std::erase_if(other.waivers, [&](const Waiver& one) { return one.name == name; }) == 0) {
      return BadInput(Printable(lender), " has no waiver ", name);
    }
  }
  for (Waiver& waiver : other.waivers) {
    if (std::ranges::count(file.waivers, waiver.name, &Waiver::name) > 0) continue;
    file.waivers.push_back(std::move(waiver));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<SubjectFile> LoadSubjectFile(std::string_view text, const std::string& path) {
  ASSIGN_OR_RETURN(SubjectFile file, ParseSubjectFile(text, path));
  std::error_code ignored;
  const std::filesystem::path folder =
      std::filesystem::absolute(path, ignored).parent_path() / file.launch.folder;
  file.launch.folder = std::filesystem::weakly_canonical(folder, ignored);
  if (!file.record.empty()) {
    file.record = std::filesystem::weakly_canonical(folder / file.record, ignored);
  }
  std::erase_if(file.waivers, [&](const Waiver& waiver) {
    return std::ranges::count(file.learned, waiver.name) > 0;
  });
  for (Waiver& waiver : file.waivers) {
    if (waiver.seed_path.empty()) continue;
    waiver.seed_path = std::filesystem::weakly_canonical(folder / waiver.seed_path, ignored);
    absl::StatusOr<Seed> seed = ReadSeed(waiver.seed_path);
    if (!seed.ok()) {
      return BadInput(Printable(path), ": waiver ", waiver.name, ": ", seed.status().message());
    }
    waiver.property = seed->property;
    waiver.pinned = std::move(seed->test_case);
  }
  if (file.lender.empty()) return file;
  if (const absl::Status status = BorrowWaivers(folder / file.lender, file); !status.ok()) {
    return BadInput(Printable(path), ": waivers-of: ", status.message());
  }
  return file;
}

std::pair<std::string, std::string_view> SplitKeyword(std::string_view line) {
  line = Trimmed(line);
  const size_t end = std::min({line.find_first_of(" \t"), line.find(kPastedSpace), line.size()});
  return {Keyword({std::string(line.substr(0, end))}), Trimmed(line.substr(end))};
}

bool IsWaiverKeyword(std::string_view keyword) { return SubjectFileParser::IsOfWaiver(keyword); }

std::string WaiverNameOf(const std::string& word) { return Printable(word.substr(0, 80)); }

}  // namespace gridcheck
