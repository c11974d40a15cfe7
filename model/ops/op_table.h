// The op table: each op's name, category, bytes and arguments. Seed text, decoding, generation and
// shrinking all follow from its row.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridcheck/case.h"
#include "model/base/enum_set.h"
#include "model/base/words.h"

// A row is the kind, the name in seed files, the id of its rule in docs/rules.md, the OpTraits and
// the wire form (see op_table.cc). Of two ops that show a fault, shrinking prefers the earlier.
// clang-format off
#define GRIDCHECK_AREA kRow, kCol, kRow, kCol
#define GRIDCHECK_OPS(OP)                                                                          \
  OP(kPrint,       "print",      "cell",      kUsual,                 Text("", ""))                \
  OP(kCr,          "cr",         "cr",        kMoves | kUsual,        Fixed("\r"))                 \
  OP(kLf,          "lf",         "index",     kMoves | kUsual,        Fixed("\n"))                 \
  OP(kBs,          "bs",         "move",      kMoves | kUsual,        Fixed("\b"))                 \
  OP(kHt,          "ht",         "tab",       kMoves | kUsual,        Fixed("\t"))                 \
  OP(kInd,         "ind",        "index",     kMoves,                 Fixed("\033D"))              \
  OP(kNel,         "nel",        "next-line", kMoves,                 Fixed("\033E"))              \
  OP(kRi,          "ri",         "index",     kMoves | kScrolls | kUsual, Fixed("\033M"))          \
  OP(kDecsc,       "decsc",      "saved",     kSetsRules | kUsual,    Fixed("\0337"))              \
  OP(kDecrc,       "decrc",      "saved",     kUsual,                 Fixed("\0338"))              \
  OP(kHts,         "hts",        "tab-stops", 0,                      Fixed("\033H"))              \
  OP(kSo,          "so",         "shifts",    kUsual,                 Fixed("\x0e"))               \
  OP(kSi,          "si",         "shifts",    kUsual,                 Fixed("\x0f"))               \
  OP(kDecaln,      "decaln",     "decaln",    0,                      Fixed("\033#8"))             \
  OP(kDecstr,      "decstr",     "decstr",    kUsual,                 Csi("!p"))                   \
  OP(kRis,         "ris",        "ris",       kUsual,                 Fixed("\033c"))              \
  OP(kScosc,       "scosc",      "saved",     0,                      Csi("s"))                    \
  OP(kScorc,       "scorc",      "saved",     0,                      Csi("u"))                    \
  OP(kCpr,         "cpr",        "cpr",       kQuery | kUsual,        Fixed("\x1b[6n"))            \
  OP(kCuu,         "cuu",        "move",      kMoves | kUsual,        Csi<kRowCount>("A"))         \
  OP(kCud,         "cud",        "move",      kMoves | kUsual,        Csi<kRowCount>("B"))         \
  OP(kCuf,         "cuf",        "move",      kMoves | kUsual,        Csi<kColCount>("C"))         \
  OP(kCub,         "cub",        "move",      kMoves | kUsual,        Csi<kColCount>("D"))         \
  OP(kCnl,         "cnl",        "next-line", kMoves,                 Csi<kRowCount>("E"))         \
  OP(kCpl,         "cpl",        "next-line", kMoves,                 Csi<kRowCount>("F"))         \
  OP(kHpr,         "hpr",        "position",  kMoves,                 Csi<kColCount>("a"))         \
  OP(kVpr,         "vpr",        "position",  kMoves,                 Csi<kRowCount>("e"))         \
  OP(kCht,         "cht",        "tab",       kMoves,                 Csi<kColCount>("I"))         \
  OP(kCbt,         "cbt",        "back-tab",  kMoves | kUsual,        Csi<kColCount>("Z"))         \
  OP(kIl,          "il",         "lines",     kScrolls | kUsual,      Csi<kRowCount>("L"))         \
  OP(kDl,          "dl",         "lines",     kScrolls | kUsual,      Csi<kRowCount>("M"))         \
  OP(kSu,          "su",         "scroll",    kScrolls | kUsual,      Csi<kRowCount>("S"))         \
  OP(kSd,          "sd",         "scroll",    kScrolls | kUsual,      Csi<kRowCount>("T"))         \
  OP(kIch,         "ich",        "shift",     kEdits | kUsual,        Csi<kColCount>("@"))         \
  OP(kDch,         "dch",        "shift",     kEdits | kUsual,        Csi<kColCount>("P"))         \
  OP(kEch,         "ech",        "erase",     kEdits | kUsual,        Csi<kColCount>("X"))         \
  OP(kRep,         "rep",        "rep",       kUsual,                 Csi<kColCount>("b"))         \
  OP(kCup,         "cup",        "position",  kMoves | kUsual,        Csi<kRow, kCol>("H"))        \
  OP(kCha,         "cha",        "position",  kMoves | kUsual,        Csi<kCol>("G"))              \
  OP(kHpa,         "hpa",        "position",  kMoves,                 Csi<kCol>("`"))              \
  OP(kVpa,         "vpa",        "position",  kMoves | kUsual,        Csi<kRow>("d"))              \
  OP(kDecstbm,     "decstbm",    "margins",   kSetsRules | kUsual,    Csi<kRow, kRow>("r"))        \
  OP(kDecslrm,     "decslrm",    "margins",   kSetsRules,             Csi<kCol, kCol>("s"))        \
  OP(kEl,          "el",         "erase",     kEdits | kUsual,        Selector("K", 2))            \
  OP(kEd,          "ed",         "erase",     kEdits | kUsual,        Selector("J", 3))            \
  OP(kTbc,         "tbc",        "tab-stops", 0,                      Selector("g", 3))            \
  OP(kDecawm,      "decawm",     "wrap",      kSetsRules | kUsual,    Switch("\x1b[?7"))           \
  OP(kDecom,       "decom",      "margins",   kSetsRules,             Switch("\x1b[?6"))           \
  OP(kDeclrmm,     "declrmm",    "side-margins", kSetsRules,             Switch("\x1b[?69"))       \
  OP(kIrm,         "irm",        "shift",     kSetsRules | kUsual,    Switch("\x1b[4"))            \
  OP(kLnm,         "lnm",        "next-line", kSetsRules,             Switch("\x1b[20"))           \
  OP(kReverseWrap, "reverse-wrap", "reverse-wrap", kSetsRules,             Switch("\x1b[?45"))     \
  OP(kGraphemes,   "graphemes",  "graphemes", kSetsRules,             Switch("\x1b[?2027"))        \
  OP(kAlt47,       "alt47",      "screens",   kSetsRules,             Switch("\x1b[?47"))          \
  OP(kAlt1047,     "alt1047",    "screens",   kSetsRules,             Switch("\x1b[?1047"))        \
  OP(kSave1048,    "save1048",   "saved",     kSetsRules,             Switch("\x1b[?1048"))        \
  OP(kAlt1049,     "alt1049",    "screens",   kSetsRules | kUsual,    Switch("\x1b[?1049"))        \
  OP(kG0,          "g0",         "charsets",  kSetsRules | kUsual,    Switch("\033(", "B0"))       \
  OP(kG1,          "g1",         "charsets",  kSetsRules | kUsual,    Switch("\033)", "B0"))       \
  OP(kSgr,         "sgr",        "sgr",       kSetsRules | kUsual,    Text("\x1b[", "m"))          \
  OP(kLink,        "link",       "link",      kSetsRules | kUsual,    Text("\x1b]8;", "\033\\"))   \
  OP(kDecset,      "decset",     "modes",     kSetting | kUsual,      Numbers<kMode>("\x1b[?", "h")) \
  OP(kDecrst,      "decrst",     "modes",     kSetting | kUsual,      Numbers<kMode>("\x1b[?", "l")) \
  OP(kDeckpam,     "deckpam",    "keypad",    kSetting | kUsual,      Fixed("\033="))              \
  OP(kDeckpnm,     "deckpnm",    "keypad",    kSetting | kUsual,      Fixed("\033>"))              \
  OP(kDecscusr,    "decscusr",   "shape",     kSetting | kUsual,      Selector(" q", 6))           \
  OP(kTitle,       "title",      "title",     kSetting | kUsual,      Text("\x1b]2;", "\033\\"))   \
  OP(kDecfra,      "decfra",     "decfra",    kExtended | kEdits,     Csi<kCharacter, GRIDCHECK_AREA>("$x")) \
  OP(kDecera,      "decera",     "decera",    kExtended | kEdits,     Csi<GRIDCHECK_AREA>("$z"))   \
  OP(kDecsera,     "decsera",    "decsera",   kExtended | kEdits,     Csi<GRIDCHECK_AREA>("${"))   \
  OP(kDeccra,      "deccra",     "deccra",    kExtended | kEdits,     Csi<GRIDCHECK_AREA, kPage, kRow, kCol, kPage>("$v")) \
  OP(kDeccara,     "deccara",    "deccara",   kExtended | kEdits,     Csi<GRIDCHECK_AREA, kRendition, kRendition>("$r")) \
  OP(kDecrara,     "decrara",    "decrara",   kExtended | kEdits,     Csi<GRIDCHECK_AREA, kRendition, kRendition>("$t")) \
  OP(kDecsace,     "decsace",    "extent",    kExtended | kSetsRules, Selector("*x", 2))           \
  OP(kDecic,       "decic",      "columns",   kExtended | kEdits,     Csi<kColCount>("'}"))        \
  OP(kDecdc,       "decdc",      "columns",   kExtended | kEdits,     Csi<kColCount>("'~"))        \
  OP(kSl,          "sl",         "pan",       kExtended | kEdits,     Csi<kColCount>(" @"))        \
  OP(kSr,          "sr",         "pan",       kExtended | kEdits,     Csi<kColCount>(" A"))        \
  OP(kDecbi,       "decbi",      "decbi",     kExtended | kMoves,     Fixed("\0336"))              \
  OP(kDecfi,       "decfi",      "decfi",     kExtended | kMoves,     Fixed("\0339"))              \
  OP(kDecsca,      "decsca",     "protection", kExtended | kSetsRules, Selector("\"q", 2))         \
  OP(kSpa,         "spa",        "protection", kExtended | kSetsRules, Fixed("\033V"))             \
  OP(kEpa,         "epa",        "protection", kExtended | kSetsRules, Fixed("\033W"))             \
  OP(kDecsel,      "decsel",     "erase",     kExtended | kEdits,     Selector("K", 2, "\x1b[?"))  \
  OP(kDecsed,      "decsed",     "erase",     kExtended | kEdits,     Selector("J", 3, "\x1b[?"))  \
  OP(kG2,          "g2",         "charsets",  kExtended | kSetsRules, Switch("\033*", "B0"))       \
  OP(kG3,          "g3",         "charsets",  kExtended | kSetsRules, Switch("\033+", "B0"))       \
  OP(kG0Uk,        "g0-uk",      "charsets",  kExtended | kSetsRules, Fixed("\033(A"))             \
  OP(kG1Uk,        "g1-uk",      "charsets",  kExtended | kSetsRules, Fixed("\033)A"))             \
  OP(kG2Uk,        "g2-uk",      "charsets",  kExtended | kSetsRules, Fixed("\033*A"))             \
  OP(kG3Uk,        "g3-uk",      "charsets",  kExtended | kSetsRules, Fixed("\033+A"))             \
  OP(kSs2,         "ss2",        "shifts",    kExtended | kSetsRules, Fixed("\033N"))              \
  OP(kSs3,         "ss3",        "shifts",    kExtended | kSetsRules, Fixed("\033O"))              \
  OP(kLs2,         "ls2",        "shifts",    kExtended | kSetsRules, Fixed("\033n"))              \
  OP(kLs3,         "ls3",        "shifts",    kExtended | kSetsRules, Fixed("\033o"))              \
  OP(kDeccolm,     "deccolm",    "deccolm",   kExtended | kSetsRules, Switch("\x1b[?3"))           \
  OP(kAllowColumns, "allow-deccolm", "deccolm",   kExtended | kSetsRules, Switch("\x1b[?40"))      \
  OP(kTabWrap,     "tab-wrap",   "tab-wrap",  kExtended | kSetsRules, Switch("\x1b[?41"))          \
  OP(kDecncsm,     "decncsm",    "deccolm",   kExtended | kSetsRules, Switch("\x1b[?95"))          \
  OP(kXtsave,      "xtsave",     "xtsave",    kExtended | kSetsRules, Numbers<kAnyMode>("\x1b[?", "s")) \
  OP(kXtrestore,   "xtrestore",  "xtsave",    kExtended | kSetsRules, Numbers<kAnyMode>("\x1b[?", "r")) \
  OP(kDecscl,      "decscl",     "level",     kExtended | kSetsRules, Csi<kLevel>(";1\"p"))        \
  OP(kKam,         "kam",        "modes",     kExtended | kSetting,   Switch("\x1b[2"))            \
  OP(kSrm,         "srm",        "modes",     kExtended | kSetting,   Switch("\x1b[12"))           \
  OP(kPushTitle,   "push-title", "title",     kExtended | kSetting | kUsual, Selector("t", 2, "\x1b[22;")) \
  OP(kPopTitle,    "pop-title",  "title",     kExtended | kSetting | kUsual, Selector("t", 2, "\x1b[23;")) \
  OP(kOtherKeys,   "other-keys", "other-keys", kExtended | kSetting | kUsual, Selector("m", 3, "\x1b[>4;")) \
  OP(kKittyPush,   "kitty-push", "kitty",     kExtended | kSetting,   Selector("u", 31, "\x1b[>")) \
  OP(kKittyPop,    "kitty-pop",  "kitty",     kExtended | kSetting,   Selector("u", 3, "\x1b[<"))  \
  OP(kKittySet,    "kitty-set",  "kitty",     kExtended | kSetting,   Numbers<kKeyFlags, kKeyChange>("\x1b[=", "u")) \
  OP(kDsr,         "dsr",        "dsr",       kExtended | kQuery,     Fixed("\x1b[5n"))            \
  OP(kDecxcpr,     "decxcpr",    "cpr",       kExtended | kQuery,     Fixed("\x1b[?6n"))           \
  OP(kDecdsr,      "decdsr",     "answers",   kExtended | kQuery,     Numbers<kDevice>("\x1b[?", "n")) \
  OP(kReportSize,  "report-size", "size",      kExtended | kQuery,     Fixed("\x1b[18t"))          \
  OP(kRqm,         "rqm",        "decrqm",    kExtended | kQuery,     Csi<kAnsiMode>("$p"))        \
  OP(kDecrqm,      "decrqm",     "decrqm",    kExtended | kQuery,     Numbers<kAnyMode>("\x1b[?", "$p")) \
  OP(kDecrqss,     "decrqss",    "decrqss",   kExtended | kQuery,     Text("\033P$q", "\033\\"))   \
  OP(kDecrqcra,    "decrqcra",   "checksum",  kExtended | kQuery,     Csi<kPage, kPage, GRIDCHECK_AREA>("*y")) \
  OP(kDeccir,      "deccir",     "deccir",    kExtended | kQuery,     Fixed("\x1b[1$w"))           \
  OP(kDectabsr,    "dectabsr",   "dectabsr",  kExtended | kQuery,     Fixed("\x1b[2$w"))           \
  OP(kXtqmodkeys,  "xtqmodkeys", "key-report", kExtended | kQuery | kUsual, Fixed("\x1b[?4m"))     \
  OP(kDa1,         "da1",        "answers",   kExtended | kQuery | kUsual, Fixed("\x1b[c"))        \
  OP(kDa2,         "da2",        "answers",   kExtended | kQuery | kUsual, Fixed("\x1b[>c"))       \
  OP(kXtversion,   "xtversion",  "answers",   kExtended | kQuery | kUsual, Fixed("\x1b[>q"))       \
  OP(kUnknown,     "unknown",    "unknown",   kBesideGrid,            Text("", ""))                \
  OP(kBytes,       "bytes",      "parsing",   kNotAControl | kUsual,  Text("", ""))                \
  OP(kResize,      "resize",     "reflow",    kUnsent | kSetsRules | kUsual, Numbers<kGridCols, kGridRows>("", "")) \
  OP(kCut,         "cut",        "writes",    kUnsent | kUsual,       Fixed(""))                   \
  OP(kSnapshot,    "snapshot",   "snapshot",  kUnsent | kUsual,       Fixed(""))                   \
  OP(kPlace,       "place",      "places",    kUnsent | kUsual,       Numbers<kRow, kCol>("", "")) \
  OP(kScrollBack,  "scroll-back", "viewport",  kUnsent | kUsual,       Numbers<kRowCount>("", ""))
// clang-format on

namespace gridcheck {

#define GRIDCHECK_OP_KIND(kind, ...) kind,
enum class OpKind : uint8_t { GRIDCHECK_OPS(GRIDCHECK_OP_KIND) };
#define GRIDCHECK_OP_ONE(...) 1,
inline constexpr size_t kOpKindCount = std::size({GRIDCHECK_OPS(GRIDCHECK_OP_ONE)});

using OpSet = EnumSet<OpKind, kOpKindCount>;

enum OpTrait : uint16_t {
  kMoves = 1U << 0U,  // It is sent to put the cursor somewhere.
  kEdits = 1U << 1U,  // It erases or shifts cells in place.
  kScrolls = 1U << 2U,
  // It changes what later ops do, as opposed to setting the stage with text or a position.
  kSetsRules = 1U << 3U,
  kBesideGrid = 1U << 4U,             // No cell and no cursor depends on it.
  kNotAControl = 1U << 5U,            // A step that is neither text nor one control function.
  kUnsent = kNotAControl | 1U << 6U,  // It has no bytes.
  kQuery = 1U << 7U,                  // It asks for an answer, and changes nothing.
  kSetting = kSetsRules | kBesideGrid,
  // Many terminals lack it, so a subject that does not take it is to ignore it in raw bytes.
  kExtended = 1U << 8U,
  // Our recordings of real programs have it, or terminfo gives it to full-screen programs.
  kUsual = 1U << 9U,
};

// What an argument means, which tells generators and shrinkers the values worth trying.
enum class ArgType : uint8_t {
  kRow,  // A position.
  kCol,
  kRowCount,  // A distance or a number of rows.
  kColCount,
  kSelector,   // From 0 to WireForm::max_selector; terminals ignore other values.
  kCharacter,  // A code point.
  kRendition,  // An SGR code.
  kPage,       // Or any other number that changes nothing.
  kAnyMode,    // A private mode.
  kAnsiMode,
  kLevel,   // Of DECSCL.
  kDevice,  // What a DEC status report is about.
  kKeyFlags,
  kKeyChange,  // Whether flags replace the old ones, are added or are taken away.
  // The rest are never missing.
  kSwitch,  // 0 or 1.
  kMode,    // A private mode that has no op of its own.
  kGridCols,
  kGridRows,
};

// The prefix, the arguments or the text, the suffix. A switch has two finals in its suffix, the
// first for 0 and the second for 1.
struct WireForm {
  std::string_view prefix;
  std::string_view suffix;
  std::span<const ArgType> args;
  bool has_text = false;
  int max_selector = 0;
};

struct OpSpec : WireForm {
  OpKind kind;
  std::string_view name;
  std::string_view rule;
  unsigned traits;

  bool Is(OpTrait trait) const { return (traits & trait) == trait; }
  bool TakesOnly(ArgType type) const { return args.size() == 1 && args[0] == type; }
};

std::span<const OpSpec> AllOps();
const OpSpec& SpecOf(OpKind kind);
std::vector<std::string_view> OpNames();
std::vector<std::string> NamesOf(const OpSet& ops);
absl::StatusOr<OpKind> OpNamed(const Word& word);
OpSet KindsOf(std::span<const Op> ops);
OpSet KindsThat(OpTrait trait);

// The op that is SM, RM, DECSET or DECRST of `mode`, if that mode has an op of its own.
std::optional<Op> FindModeOp(bool is_private, Arg mode, bool set);

// The size of the grid along such an argument; 0 if it is neither a position nor a count.
inline int ExtentOf(ArgType type, Size size) {
  if (type == ArgType::kRow || type == ArgType::kRowCount) return size.rows;
  return type == ArgType::kCol || type == ArgType::kColCount ? size.cols : 0;
}

// Whether it has a number that no program sends, and over which a core may take very long.
bool IsAbsurd(const Op& op);

// Appends WireBytes(op).
void AppendBytes(const Op& op, std::string& bytes);

// The size that a resize asks for.
inline Size SizeOf(const Op& resize) {
  return {static_cast<int>(resize.args[0]), static_cast<int>(resize.args[1])};
}
// Such as 80x24.
absl::StatusOr<Size> ParseSize(Words words);

}  // namespace gridcheck
