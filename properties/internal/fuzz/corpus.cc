#include "properties/internal/fuzz/corpus.h"

#include <array>

#include "model/base/rng.h"
#include "model/ops/op_table.h"
#include "seeds/internal/seed.h"

namespace gridcheck {
namespace {

constexpr size_t kInputsOfOps = 12;

constexpr std::array kCorpusTexts = {
    "abc",      "lqk x",        "中文",
    "e\u0301",  "❤\uFE0F",      "🇩🇪",
    "👩\u200D👧", "\u1100\u1161", "0123456789abcdefghijklmnopqrstuvwxyz"};
constexpr std::array kCorpusRenditions = {"",           "1;2;22",      "4:3;58:5:9",
                                          "38;2;1;2;3", "48:2::1:2:3", "7;44;91"};
constexpr std::array kCorpusSequences = {
    "\x1b[c",         "\x1b[>c",          "\x1b[?7$p",          "\x1bP$qm\x1b\\",
    "\x1b[18t",       "\x1b[8;3;9t",      "\x1b[1;1;1;1;2;2*y", "\x1b_apc\x1b\\",
    "\x1b]0;title\a", "\x1b[?1002;1006h", "\x1b[3\x18",         "\xF0\x9F\x98"};

Op CorpusOp(const OpSpec& spec, Rng& rng) {
  switch (spec.kind) {
    case OpKind::kSgr:
      return Op::WithText(spec.kind, rng.Pick(kCorpusRenditions));
    case OpKind::kLink:
      return Op::WithText(spec.kind, rng.OneOf({";", "id=a;https://example.com"}));
    case OpKind::kUnknown:
      return Op::WithText(spec.kind, "\a");
    case OpKind::kBytes:
      return Op::WithText(spec.kind, rng.Pick(kCorpusSequences));
    default:
      if (spec.has_text) return Op::WithText(spec.kind, rng.Pick(kCorpusTexts));
  }
  Op op = Op::Of(spec.kind);
  for (size_t i = 0; i < spec.args.size(); ++i) {
    op.args.Set(i, spec.args[i] == ArgType::kSwitch ? rng.Below(2) : rng.Between(1, 3));
  }
  return op;
}

// Input number `index` has its share of the op table, so that the corpus has every op.
std::vector<Op> CorpusOps(size_t index, Rng& rng) {
  std::vector<Op> ops = {Op::WithText(OpKind::kBytes, kCorpusSequences[index])};
  for (size_t kind = index; kind < kOpKindCount; kind += kInputsOfOps) {
    ops.push_back(CorpusOp(SpecOf(OpKind::kPrint), rng));
    ops.push_back(CorpusOp(AllOps()[kind], rng));
    ops.push_back(CorpusOp(rng.Pick(AllOps()), rng));
  }
  ops.push_back(CorpusOp(SpecOf(rng.OneOf({OpKind::kResize, OpKind::kSnapshot})), rng));
  ops.push_back(CorpusOp(SpecOf(OpKind::kSgr), rng));
  ops.push_back(CorpusOp(SpecOf(OpKind::kPrint), rng));
  return ops;
}

}  // namespace

std::vector<std::string> StreamCorpus(uint64_t seed) {
  Rng rng(seed);
  std::vector<std::string> inputs(kInputsOfOps);
  for (size_t index = 0; std::string & input : inputs) {
    for (int i = 0; i < 3; ++i) input += static_cast<char>(rng.Below(256));
    if (index % 2 == 1) AppendBytes(Op::Of(OpKind::kGraphemes, 1), input);
    for (const Op& op : CorpusOps(index++, rng)) {
      AppendBytes(op, input);
      if (op.kind == OpKind::kCut) input += {'\xFF', 'C'};
      if (op.kind == OpKind::kSnapshot) input += {'\xFF', 'S'};
      if (op.kind == OpKind::kResize) {
        input += {'\xFF', 'R', static_cast<char>(op.args[0]), static_cast<char>(op.args[1])};
      }
    }
  }
  return inputs;
}

std::vector<std::string> SeedFileCorpus() {
  Rng rng(4);
  std::vector<std::string> inputs;
  for (size_t index = 0; index < kInputsOfOps; ++index) {
    inputs.push_back(FormatSeed({.test_case = {{.size = {4, 2}}, CorpusOps(index, rng)}}));
  }
  inputs.emplace_back(
      "\uFEFFgridcheck-seed 1\r\n# A comment.\r\nsubject 'a b'\nagainst core\nseed 1\ncase 2\n"
      "finding f\nhistory 3\ncluster-limit 3\nCUP 2;3 # why\nsm ?7\nbytes \"\\033\\x1b\\u001b\"\n");
  inputs.emplace_back(
      "gridcheck-seed 1\nexpect row 1 \"a\"\nexpect cursor 1 2\nexpect pending-wrap\n"
      "expect history 1 \"a\"\nexpect wraps 2 1\nexpect margins 1 2 1 4\nexpect cell 1 1 \"a\"\n"
      "expect style 1 1 bold fg=#010203 underline=curly\nexpect link 1 1 \"\"\nexpect cpr 1 1\n");
  return inputs;
}

std::vector<std::string> SubjectFileCorpus() {
  return {
      "gridcheck-subject 1\ncommand node \"my adapter.js\"\nfolder ..\ninstall run make\n",
      "\uFEFFgridcheck-subject 1\r\n# A comment.\r\nhang-after 0.5s\r\npolicy sd-zero-scrolls\r\n",
      ("gridcheck-subject 1\ncommand a\nwaiver w\n  reason Because.\n  when cuf cub if "
       "pending-wrap\n"
       "  paths cursor.col screen[][].text\n  latent\n  share 5%\n  seed w.seed\n"),
  };
}

std::vector<std::string> AdapterReplyCorpus() {
  return {
      "{}",
      R"({"error":"it threw","cpu_seconds":0.5,"resident_bytes":4096})",
      (R"({"protocol":1,"name":"n","version":"1","shows":["text","cursor"],"can":["wide","resize"],)"
       R"("ops":["cup","el"],"lacks":["el"],"min_size":[2,1]})"),
      (R"({"screen":["ab中","e\u0301"],"cursor":[0,1],"pending_wrap":true,"wrapped":[0],)"
       R"("history":["old"],"history_wrapped":[0],"margins":[0,1,0,3],"tab_stops":[2]})"),
      (R"({"screen":[[{"bold":true,"fg":1,"bg":"#010203","underline":3,)"
       R"("link":";u"},"a",["中",2]],[]],)"
       R"("cursor":[0,0],"saved_cursor":[{"cursor":[1,1],"charsets":[1,0,0],"pen":{}},null],)"
       R"("hidden_screen":["",""],"title":"t","private_modes":[1],"cursor_report":[0,0]})"),
  };
}

std::vector<std::string> TerminalReplyCorpus() {
  const std::string fence = "\x1b[2;3R\x1b[?64;1c\x1b[?64;1c";
  return {
      "\x1b[?6;1$y\x1b[4;2$y\x1bP1$r1;2r\x1b\\\x1bP1$r2;4s\x1b\\\x1bP2$u1/3\x1b\\" + fence,
      "\x1bP1$u1;4;1;@;@;H;0;2;O;B0AB\x1b\\\x1bP1!~FF9F\x1b\\" + fence + "key\x1b[I" + fence,
      "\x1b[18446744073709551615;1R\x1b[?6c\x1b[?6c\x1b]11;rgb:0/0/0\a\x1bP>|name(1)\x1b\\",
      "\x1bP@kitty-cmd{\"ok\":true,\"data\":\"ab\\tc\\rd\\n\"}\x1b\\" + fence,
      "\f\x1b#5\x1b[0ma\x1b[0;1;4m中\uFFFFe\u0301\r\r\f\r\n\fold\r\na\r\r\n\f",
  };
}

}  // namespace gridcheck
