#include "properties/internal/subjects/adapter/protocol.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "model/ops/op_table.h"
#include "properties/internal/bookkeeping/unicode_versions.h"
#include "properties/internal/subjects/adapter/host_fields.h"
#include "properties/internal/subjects/adapter/json_fields.h"
#include "properties/internal/subjects/adapter/state_fields.h"

namespace gridcheck {
namespace {

constexpr size_t kMaxMessageBytes = 200;

std::string SizeFields(Size size) { return Cat(R"("cols":)", size.cols, R"(,"rows":)", size.rows); }

std::string AsciiJson(const nlohmann::json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}

// Valid until the next call.
JsonObject ParseObject(std::string_view line) {
  thread_local simdjson::dom::parser parser;
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  JsonObject object;
  if (line.empty() || parser.parse(line.data(), line.size()).get(object) != simdjson::SUCCESS) {
    throw BadField{
        Cat("expected one JSON object in UTF-8 on a line, but got ", Mention({std::string(line)}))};
  }
  return object;
}

// The place in `known` of each name in the list `key`.
std::vector<size_t> ReadNames(JsonObject object, const char* key,
                              const std::vector<std::string_view>& known) {
  std::vector<size_t> places;
  const std::optional<JsonValue> list = Optional(object, key);
  if (!list) return places;
  for (const JsonValue item : AsArray(*list, key)) {
    const std::string name(AsString(item, key));
    const auto found = std::ranges::find(known, Keyword({name}), [](std::string_view candidate) {
      return Keyword({std::string(candidate)});
    });
    if (found == known.end()) {
      throw BadField{Cat(Quote(key), " has ", UnknownWord("name", {name}, known).message())};
    }
    places.push_back(found - known.begin());
  }
  return places;
}

Scope ReadShows(JsonObject greeting) {
  Scope scope;
  Required(greeting, "shows");
  for (const size_t place : ReadNames(greeting, "shows", NamesOf(Scope::All()))) {
    const auto field = static_cast<Field>(place);
    if (SpecOf(field).ours_only) throw BadField{Cat("no adapter can show ", NameOf(field))};
    scope.Set(field);
  }
  if (!scope.Has(Field::kText)) throw BadField{R"("shows" must have "text")"};
  return scope;
}

// A list of ops claims them, and so does "vocabulary":2, which is short for a list of all.
bool ClaimsItsOps(JsonObject greeting) {
  const std::optional<JsonValue> given = Optional(greeting, "vocabulary");
  const int vocabulary = given ? AsInt(*given, "vocabulary") : 1;
  if (vocabulary != 1 && vocabulary != 2) Refuse("vocabulary", "1 or 2");
  return vocabulary == 2 || Optional(greeting, "ops");
}

OpSet ReadOps(JsonObject greeting) {
  OpSet ops = Optional(greeting, "ops") ? OpSet() : OpSet::All();
  for (const size_t op : ReadNames(greeting, "ops", OpNames())) ops.Set(static_cast<OpKind>(op));
  for (const size_t op : ReadNames(greeting, "lacks", OpNames())) {
    ops.Set(static_cast<OpKind>(op), false);
  }
  for (const OpKind kind : {OpKind::kPrint, OpKind::kCut}) ops.Set(kind);
  return ops;
}

void ReadAbilities(JsonObject object, Greeting& greeting) {
  Abilities& abilities = greeting.info.abilities;
  bool resize = false;
  bool snapshot = false;
  bool damage = false;
  bool places = false;
  bool viewport = false;
  const std::pair<std::string_view, bool*> switches[] = {
      {"wide", &abilities.wide},    {"combining", &abilities.combining},
      {"resize", &resize},          {"reflow", &abilities.reflow},
      {"snapshot", &snapshot},      {"history_limit", &abilities.history_limit},
      {"timing", &greeting.timing}, {"recent_history", &greeting.recent_history},
      {"damage", &damage},          {"places", &places},
      {"viewport", &viewport},      {"footprint", &abilities.footprint}};
  std::vector<std::string_view> names;
  for (const auto& [name, flag] : switches) {
    names.push_back(name);
    *flag = false;
  }
  for (const size_t place : ReadNames(object, "can", names)) *switches[place].second = true;
  if (abilities.reflow && !resize) throw BadField{R"("can" has "reflow" without "resize")"};
  abilities.ops = ReadOps(object);
  if (!ClaimsItsOps(object)) abilities.unclaimed = abilities.ops;
  abilities.ops.Set(OpKind::kResize, resize);
  abilities.ops.Set(OpKind::kSnapshot, snapshot);
  abilities.ops.Set(OpKind::kPlace, places);
  abilities.ops.Set(OpKind::kScrollBack, viewport);
  if (damage) abilities.damage_modes = ReadDamageModes(object);
  if (const std::optional<JsonValue> least = Optional(object, "min_size")) {
    const auto [cols, rows] = AsInts<2>(*least, "min_size");
    if (cols < 1 || rows < 1 || cols > Size().cols || rows > Size().rows) {
      throw BadField{R"("min_size" must be from [1,1] to [80,24])"};
    }
    abilities.min_size = {cols, rows};
  }
  if (const std::optional<JsonValue> most = Optional(object, "max_size")) {
    const auto [cols, rows] = AsInts<2>(*most, "max_size");
    if (cols < Size().cols || rows < Size().rows) Refuse("max_size", "at least [80,24]");
    abilities.max_size = {std::min(cols, kMaxCols), std::min(rows, kMaxRows)};
  }
  if (const std::optional<JsonValue> version = Optional(object, "unicode")) {
    abilities.unicode = ParseUnicodeVersion(AsString(*version, "unicode")).value_or(0);
    if (abilities.unicode == 0) Refuse("unicode", kUnicodeVersionForm);
  }
}

Greeting ReadGreeting(JsonObject object) {
  const int version = AsInt(Required(object, "protocol"), "protocol");
  if (version != kProtocolVersion) {
    throw BadField{Cat("it speaks protocol ", version, ", and this gridcheck speaks protocol ",
                       kProtocolVersion)};
  }
  const auto label = [&](const char* key) {
    const std::string_view text = AsString(Required(object, key), key);
    if (text.empty() || text.size() > 80 || Printable(text) != text) {
      Refuse(key, "1 to 80 bytes of printable text");
    }
    return text;
  };
  Greeting greeting;
  greeting.info.name = label("name");
  greeting.info.version = label("version");
  greeting.info.scope = ReadShows(object);
  greeting.info.in_process = false;
  ReadAbilities(object, greeting);
  return greeting;
}

Reply ReadReply(JsonObject object) {
  Reply reply;
  if (const std::optional<JsonValue> error = Optional(object, "error")) {
    reply.thrown = Printable(AsString(*error, "error").substr(0, kMaxMessageBytes));
  }
  return reply;
}

double ReadMeasure(JsonObject object, const char* key) {
  const std::optional<JsonValue> found = Optional(object, key);
  const double measure = found ? As<double>(*found, key, "a number") : 0;
  if (std::abs(measure) > 1e15) Refuse(key, "a number");
  return measure;
}

template <typename Reader>
auto ReadLine(std::string_view line, Reader reader)
    -> absl::StatusOr<decltype(reader(JsonObject()))> {
  try {
    return reader(ParseObject(line));
  } catch (const BadField& bad) {
    return BadInput(bad.message);
  }
}

}  // namespace

std::string NewRequest(const Config& config) {
  return Cat(R"({"do":"new",)", SizeFields(config.size), R"(,"history":)", config.history_limit,
             "}\n");
}

void AppendWriteRequest(std::string_view bytes, std::string& requests) {
  requests += R"({"do":"write","hex":")";
  for (const unsigned char byte : bytes) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    requests += kDigits[byte / 16];
    requests += kDigits[byte % 16];
  }
  requests += "\"}\n";
}

void AppendRequest(const Script& script, const Action& action, const Greeting& greeting,
                   std::string& requests) {
  switch (action.kind) {
    case Action::Kind::kWrite:
      return AppendWriteRequest(script.BytesOf(action), requests);
    case Action::Kind::kResize:
      requests += Cat(R"({"do":"resize",)", SizeFields(action.size), "}\n");
      return;
    case Action::Kind::kRestore:
      requests += "{\"do\":\"restore\"}\n";
      return;
    case Action::Kind::kRequest:
      requests += HostRequest(action, greeting.info.abilities);
      return;
    case Action::Kind::kRead:
      if (action.recent && greeting.recent_history) {
        requests += Cat(R"({"do":"read","recent":)", kRecentRows, "}\n");
      } else {
        requests += kReadRequest;
      }
  }
}

std::string TimeFeedRequest(const std::string& path, size_t write_size) {
  return Cat(R"({"do":"time_feed","file":)", AsciiJson(path), R"(,"write_size":)", write_size,
             "}\n");
}

std::string TimeResizeRequest(Size size) {
  return Cat(R"({"do":"time_resize",)", SizeFields(size), "}\n");
}

absl::StatusOr<Greeting> ParseGreeting(std::string_view line) {
  return ReadLine(line, ReadGreeting);
}

std::string GreetingOf(const check::Core& core) {
  nlohmann::json greeting = {{"protocol", kProtocolVersion},
                             {"name", core.name},
                             {"version", core.version},
                             {"shows", core.shows},
                             {"can", core.can},
                             {"lacks", core.lacks},
                             {"vocabulary", core.vocabulary},
                             {"min_size", {core.min_cols, core.min_rows}},
                             {"max_size", {core.max_cols, core.max_rows}}};
  if (!core.ops.empty()) greeting["ops"] = core.ops;
  if (!core.damage_modes.empty()) greeting["damage_modes"] = core.damage_modes;
  if (!core.unicode.empty()) greeting["unicode"] = core.unicode;
  return AsciiJson(greeting);
}

absl::StatusOr<Reply> ParseReply(std::string_view line) {
  if (line == "{}") return Reply();
  return ReadLine(line, [](JsonObject object) {
    if (Optional(object, "screen")) {
      throw BadField{"a state came where {} was due; answer each request with exactly one line"};
    }
    Reply reply = ReadReply(object);
    reply.timing = {ReadMeasure(object, "cpu_seconds"),
                    static_cast<int64_t>(ReadMeasure(object, "resident_bytes"))};
    return reply;
  });
}

absl::StatusOr<Reply> ParseHostReply(std::string_view line, Request request,
                                     const Abilities& abilities, HostView& view) {
  return ReadLine(line, [&](JsonObject object) {
    Reply reply = ReadReply(object);
    if (!reply.thrown) ReadHostFields(object, request, abilities, view);
    return reply;
  });
}

absl::StatusOr<Reply> ParseStateReply(std::string_view line, Size size, Scope scope, State& state) {
  return ReadLine(line, [&](JsonObject object) {
    Reply reply = ReadReply(object);
    if (!reply.thrown) reply.history_skipped = ReadStateFields(object, size, scope, state);
    return reply;
  });
}

}  // namespace gridcheck
