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

// A row is the kind, the name in seed files, the OpTraits and the wire form (see op_table.cc). Of
// two ops that show a fault, shrinking prefers the one in the earlier row.
// clang-format off
#define GRIDCHECK_AREA kRow, kCol, kRow, kCol
#define GRIDCHECK_OPS(OP)                                                                          \
  OP(kPrint,       "print",        0,                        Text("", ""))                         \
  OP(kCr,          "cr",           kMoves,                   Fixed("\r"))                          \
  OP(kLf,          "lf",           kMoves,                   Fixed("\n"))                          \
  OP(kBs,          "bs",           kMoves,                   Fixed("\b"))                          \
  OP(kHt,          "ht",           kMoves,                   Fixed("\t"))                          \
  OP(kInd,         "ind",          kMoves,                   Fixed("\033D"))                       \
  OP(kNel,         "nel",          kMoves,                   Fixed("\033E"))                       \
  OP(kRi,          "ri",           kMoves | kScrolls,        Fixed("\033M"))                       \
  OP(kDecsc,       "decsc",        kSetsRules,               Fixed("\0337"))                       \
  OP(kDecrc,       "decrc",        0,                        Fixed("\0338"))                       \
  OP(kHts,         "hts",          0,                        Fixed("\033H"))                       \
  OP(kSo,          "so",           0,                        Fixed("\x0e"))                        \
  OP(kSi,          "si",           0,                        Fixed("\x0f"))                        \
  OP(kDecaln,      "decaln",       0,                        Fixed("\033#8"))                      \
  OP(kDecstr,      "decstr",       0,                        Csi("!p"))                            \
  OP(kRis,         "ris",          0,                        Fixed("\033c"))                       \
  OP(kScosc,       "scosc",        0,                        Csi("s"))                             \
  OP(kScorc,       "scorc",        0,                        Csi("u"))                             \
  OP(kCpr,         "cpr",          kQuery,                   Fixed("\x1b[6n"))                     \
  OP(kCuu,         "cuu",          kMoves,                   Csi<kRowCount>("A"))                  \
  OP(kCud,         "cud",          kMoves,                   Csi<kRowCount>("B"))                  \
  OP(kCuf,         "cuf",          kMoves,                   Csi<kColCount>("C"))                  \
  OP(kCub,         "cub",          kMoves,                   Csi<kColCount>("D"))                  \
  OP(kCnl,         "cnl",          kMoves,                   Csi<kRowCount>("E"))                  \
  OP(kCpl,         "cpl",          kMoves,                   Csi<kRowCount>("F"))                  \
  OP(kHpr,         "hpr",          kMoves,                   Csi<kColCount>("a"))                  \
  OP(kVpr,         "vpr",          kMoves,                   Csi<kRowCount>("e"))                  \
  OP(kCht,         "cht",          kMoves,                   Csi<kColCount>("I"))                  \
  OP(kCbt,         "cbt",          kMoves,                   Csi<kColCount>("Z"))                  \
  OP(kIl,          "il",           kScrolls,                 Csi<kRowCount>("L"))                  \
  OP(kDl,          "dl",           kScrolls,                 Csi<kRowCount>("M"))                  \
  OP(kSu,          "su",           kScrolls,                 Csi<kRowCount>("S"))                  \
  OP(kSd,          "sd",           kScrolls,                 Csi<kRowCount>("T"))                  \
  OP(kIch,         "ich",          kEdits,                   Csi<kColCount>("@"))                  \
  OP(kDch,         "dch",          kEdits,                   Csi<kColCount>("P"))                  \
  OP(kEch,         "ech",          kEdits,                   Csi<kColCount>("X"))                  \
  OP(kRep,         "rep",          0,                        Csi<kColCount>("b"))                  \
  OP(kCup,         "cup",          kMoves,                   Csi<kRow, kCol>("H"))                 \
  OP(kCha,         "cha",          kMoves,                   Csi<kCol>("G"))                       \
  OP(kHpa,         "hpa",          kMoves,                   Csi<kCol>("`"))                       \
  OP(kVpa,         "vpa",          kMoves,                   Csi<kRow>("d"))                       \
  OP(kDecstbm,     "decstbm",      kSetsRules,               Csi<kRow, kRow>("r"))                 \
  OP(kDecslrm,     "decslrm",      kSetsRules,               Csi<kCol, kCol>("s"))                 \
  OP(kEl,          "el",           kEdits,                   Selector("K", 2))                     \
  OP(kEd,          "ed",           kEdits,                   Selector("J", 3))                     \
  OP(kTbc,         "tbc",          0,                        Selector("g", 3))                     \
  OP(kDecawm,      "decawm",       kSetsRules,               Switch("\x1b[?7"))                    \
  OP(kDecom,       "decom",        kSetsRules,               Switch("\x1b[?6"))                    \
  OP(kDeclrmm,     "declrmm",      kSetsRules,               Switch("\x1b[?69"))                   \
  OP(kIrm,         "irm",          kSetsRules,               Switch("\x1b[4"))                     \
  OP(kLnm,         "lnm",          kSetsRules,               Switch("\x1b[20"))                    \
  OP(kReverseWrap, "reverse-wrap", kSetsRules,               Switch("\x1b[?45"))                   \
  OP(kGraphemes,   "graphemes",    kSetsRules,               Switch("\x1b[?2027"))                 \
  OP(kAlt47,       "alt47",        kSetsRules,               Switch("\x1b[?47"))                   \
  OP(kAlt1047,     "alt1047",      kSetsRules,               Switch("\x1b[?1047"))                 \
  OP(kSave1048,    "save1048",     kSetsRules,               Switch("\x1b[?1048"))                 \
  OP(kAlt1049,     "alt1049",      kSetsRules,               Switch("\x1b[?1049"))                 \
  OP(kG0,          "g0",           kSetsRules,               Switch("\033(", "B0"))                \
  OP(kG1,          "g1",           kSetsRules,               Switch("\033)", "B0"))                \
  OP(kSgr,         "sgr",          kSetsRules,               Text("\x1b[", "m"))                   \
  OP(kLink,        "link",         kSetsRules,               Text("\x1b]8;", "\033\\"))            \
  OP(kDecset,      "decset",       kSetting,                 Numbers<kMode>("\x1b[?", "h"))        \
  OP(kDecrst,      "decrst",       kSetting,                 Numbers<kMode>("\x1b[?", "l"))        \
  OP(kDeckpam,     "deckpam",      kSetting,                 Fixed("\033="))                       \
  OP(kDeckpnm,     "deckpnm",      kSetting,                 Fixed("\033>"))                       \
  OP(kDecscusr,    "decscusr",     kSetting,                 Selector(" q", 6))                    \
  OP(kTitle,       "title",        kSetting,                 Text("\x1b]2;", "\033\\"))            \
  OP(kDecfra,      "decfra",       kExtended | kEdits,       Csi<kCharacter, GRIDCHECK_AREA>("$x")) \
  OP(kDecera,      "decera",       kExtended | kEdits,       Csi<GRIDCHECK_AREA>("$z"))            \
  OP(kDecsera,     "decsera",      kExtended | kEdits,       Csi<GRIDCHECK_AREA>("${"))            \
  OP(kDeccra,      "deccra",       kExtended | kEdits,       Csi<GRIDCHECK_AREA, kPage, kRow, kCol, kPage>("$v")) \
  OP(kDeccara,     "deccara",      kExtended | kEdits,       Csi<GRIDCHECK_AREA, kRendition, kRendition>("$r")) \
  OP(kDecrara,     "decrara",      kExtended | kEdits,       Csi<GRIDCHECK_AREA, kRendition, kRendition>("$t")) \
  OP(kDecsace,     "decsace",      kExtended | kSetsRules,   Selector("*x", 2))                    \
  OP(kDecic,       "decic",        kExtended | kEdits,       Csi<kColCount>("'}"))                 \
  OP(kDecdc,       "decdc",        kExtended | kEdits,       Csi<kColCount>("'~"))                 \
  OP(kSl,          "sl",           kExtended | kEdits,       Csi<kColCount>(" @"))                 \
  OP(kSr,          "sr",           kExtended | kEdits,       Csi<kColCount>(" A"))                 \
  OP(kDecbi,       "decbi",        kExtended | kMoves,       Fixed("\0336"))                       \
  OP(kDecfi,       "decfi",        kExtended | kMoves,       Fixed("\0339"))                       \
  OP(kDecsca,      "decsca",       kExtended | kSetsRules,   Selector("\"q", 2))                   \
  OP(kSpa,         "spa",          kExtended | kSetsRules,   Fixed("\033V"))                       \
  OP(kEpa,         "epa",          kExtended | kSetsRules,   Fixed("\033W"))                       \
  OP(kDecsel,      "decsel",       kExtended | kEdits,       Selector("K", 2, "\x1b[?"))           \
  OP(kDecsed,      "decsed",       kExtended | kEdits,       Selector("J", 3, "\x1b[?"))           \
  OP(kG2,          "g2",           kExtended | kSetsRules,   Switch("\033*", "B0"))                \
  OP(kG3,          "g3",           kExtended | kSetsRules,   Switch("\033+", "B0"))                \
  OP(kG0Uk,        "g0-uk",        kExtended | kSetsRules,   Fixed("\033(A"))                      \
  OP(kG1Uk,        "g1-uk",        kExtended | kSetsRules,   Fixed("\033)A"))                      \
  OP(kG2Uk,        "g2-uk",        kExtended | kSetsRules,   Fixed("\033*A"))                      \
  OP(kG3Uk,        "g3-uk",        kExtended | kSetsRules,   Fixed("\033+A"))                      \
  OP(kSs2,         "ss2",          kExtended | kSetsRules,   Fixed("\033N"))                       \
  OP(kSs3,         "ss3",          kExtended | kSetsRules,   Fixed("\033O"))                       \
  OP(kLs2,         "ls2",          kExtended | kSetsRules,   Fixed("\033n"))                       \
  OP(kLs3,         "ls3",          kExtended | kSetsRules,   Fixed("\033o"))                       \
  OP(kDeccolm,     "deccolm",      kExtended | kSetsRules,   Switch("\x1b[?3"))                    \
  OP(kAllowColumns, "allow-deccolm", kExtended | kSetsRules,   Switch("\x1b[?40"))                 \
  OP(kTabWrap,     "tab-wrap",     kExtended | kSetsRules,   Switch("\x1b[?41"))                   \
  OP(kDecncsm,     "decncsm",      kExtended | kSetsRules,   Switch("\x1b[?95"))                   \
  OP(kXtsave,      "xtsave",       kExtended | kSetsRules,   Numbers<kAnyMode>("\x1b[?", "s"))     \
  OP(kXtrestore,   "xtrestore",    kExtended | kSetsRules,   Numbers<kAnyMode>("\x1b[?", "r"))     \
  OP(kDecscl,      "decscl",       kExtended | kSetsRules,   Csi<kLevel>(";1\"p"))                 \
  OP(kKam,         "kam",          kExtended | kSetting,     Switch("\x1b[2"))                     \
  OP(kSrm,         "srm",          kExtended | kSetting,     Switch("\x1b[12"))                    \
  OP(kPushTitle,   "push-title",   kExtended | kSetting,     Selector("t", 2, "\x1b[22;"))         \
  OP(kPopTitle,    "pop-title",    kExtended | kSetting,     Selector("t", 2, "\x1b[23;"))         \
  OP(kOtherKeys,   "other-keys",   kExtended | kSetting,     Selector("m", 3, "\x1b[>4;"))         \
  OP(kKittyPush,   "kitty-push",   kExtended | kSetting,     Selector("u", 31, "\x1b[>"))          \
  OP(kKittyPop,    "kitty-pop",    kExtended | kSetting,     Selector("u", 3, "\x1b[<"))           \
  OP(kKittySet,    "kitty-set",    kExtended | kSetting,     Numbers<kKeyFlags, kKeyChange>("\x1b[=", "u")) \
  OP(kDsr,         "dsr",          kExtended | kQuery,       Fixed("\x1b[5n"))                     \
  OP(kDecxcpr,     "decxcpr",      kExtended | kQuery,       Fixed("\x1b[?6n"))                    \
  OP(kDecdsr,      "decdsr",       kExtended | kQuery,       Numbers<kDevice>("\x1b[?", "n"))      \
  OP(kReportSize,  "report-size",  kExtended | kQuery,       Fixed("\x1b[18t"))                    \
  OP(kRqm,         "rqm",          kExtended | kQuery,       Csi<kAnsiMode>("$p"))                 \
  OP(kDecrqm,      "decrqm",       kExtended | kQuery,       Numbers<kAnyMode>("\x1b[?", "$p"))    \
  OP(kDecrqss,     "decrqss",      kExtended | kQuery,       Text("\033P$q", "\033\\"))            \
  OP(kDecrqcra,    "decrqcra",     kExtended | kQuery,       Csi<kPage, kPage, GRIDCHECK_AREA>("*y")) \
  OP(kDeccir,      "deccir",       kExtended | kQuery,       Fixed("\x1b[1$w"))                    \
  OP(kDectabsr,    "dectabsr",     kExtended | kQuery,       Fixed("\x1b[2$w"))                    \
  OP(kXtqmodkeys,  "xtqmodkeys",   kExtended | kQuery,       Fixed("\x1b[?4m"))                    \
  OP(kDa1,         "da1",          kExtended | kQuery,       Fixed("\x1b[c"))                      \
  OP(kDa2,         "da2",          kExtended | kQuery,       Fixed("\x1b[>c"))                     \
  OP(kXtversion,   "xtversion",    kExtended | kQuery,       Fixed("\x1b[>q"))                     \
  OP(kUnknown,     "unknown",      kBesideGrid,              Text("", ""))                         \
  OP(kBytes,       "bytes",        kNotAControl,             Text("", ""))                         \
  OP(kResize,      "resize",       kUnsent | kSetsRules,     Numbers<kGridCols, kGridRows>("", "")) \
  OP(kCut,         "cut",          kUnsent,                  Fixed(""))                            \
  OP(kSnapshot,    "snapshot",     kUnsent,                  Fixed(""))                            \
  OP(kPlace,       "place",        kUnsent,                  Numbers<kRow, kCol>("", ""))          \
  OP(kScrollBack,  "scroll-back",  kUnsent,                  Numbers<kRowCount>("", ""))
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
