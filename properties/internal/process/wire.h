// Values as bytes, between a process and its own forks. Nothing here is stored or read from
// outside.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "absl/status/statusor.h"
#include "reports/internal/verdict.h"
#include "seeds/internal/seed.h"

namespace gridcheck {

// The members of each structure that travels, for writing and for reading alike. A structure of a
// later layer lists its own, in a static Members().
template <typename Value, typename Visit>
// NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat list of types.
void VisitMembers(Value& value, Visit& visit) {
  using Plain = std::remove_const_t<Value>;
  if constexpr (std::is_same_v<Plain, Op>) {
    visit(value.kind, value.args, value.text);
  } else if constexpr (std::is_same_v<Plain, Args>) {
    std::vector<Arg> list(value.begin(), value.end());
    visit(list);
    if constexpr (!std::is_const_v<Value>) {
      for (size_t i = 0; i < list.size(); ++i) value.Set(i, list[i]);
    }
  } else if constexpr (std::is_same_v<Plain, Case>) {
    visit(value.config, value.steps);
  } else if constexpr (std::is_same_v<Plain, Difference>) {
    auto& [flaw, area, field, row, col, part, expected, actual] = value;
    visit(flaw, area, field, row, col, part, expected, actual);
  } else if constexpr (std::is_same_v<Plain, Witness>) {
    visit(value.step, value.differences, value.shift, value.lacks_text, value.harms,
          value.in_first_twin);
  } else if constexpr (std::is_same_v<Plain, Verdict>) {
    visit(value.outcome, value.witness, value.reason, value.tolerated);
  } else if constexpr (std::is_same_v<Plain, Expectation>) {
    visit(value.after_steps, value.text);
  } else if constexpr (std::is_same_v<Plain, Row>) {
    visit(value.cells, value.wrap);
  } else if constexpr (std::is_same_v<Plain, Cell>) {
    visit(value.text, value.width, value.style);
  } else if constexpr (std::is_same_v<Plain, Style>) {
    auto& [foreground, background, underline_color, attributes, underline, link] = value;
    visit(foreground, background, underline_color, attributes, underline, link);
  } else if constexpr (std::is_same_v<Plain, Cursor> || std::is_same_v<Plain, Settings>) {
    ForEachField<Plain>([&](Field /*field*/, auto member) { visit(value.*member); });
  } else if constexpr (requires { std::tuple_size<Plain>::value; }) {
    std::apply([&](auto&... items) { visit(items...); }, value);
  } else if constexpr (requires { value.has_value(); }) {
    bool present = value.has_value();
    auto item = value.value_or(typename Plain::value_type());
    visit(present, item);
    if constexpr (!std::is_const_v<Value>) value = present ? Plain(item) : std::nullopt;
  } else if constexpr (std::is_same_v<Plain, Answer>) {
    auto& [query, topic, numbers, rendition, open, bytes, leeway, optional] = value;
    visit(query, topic, numbers, rendition, open, bytes, leeway, optional);
  } else if constexpr (requires { typename Plain::mapped_type; }) {
    using Entry = std::pair<typename Plain::key_type, typename Plain::mapped_type>;
    std::vector<Entry> list(value.begin(), value.end());
    visit(list);
    if constexpr (!std::is_const_v<Value>) {
      for (const auto& [key, item] : list) value[key] = item;
    }
  } else if constexpr (std::is_same_v<Plain, State>) {
    visit(value.size, value.cursor, value.modes, value.settings, value.screen, value.history_hidden,
          value.far_numbers);
    ForEachField<Registers>([&](Field /*field*/, auto member) { visit(value.*member); });
    ForEachField<State>([&](Field /*field*/, auto member) { visit(value.*member); });
  } else if constexpr (std::is_same_v<Plain, Frame>) {
    visit(value.step, value.expected, value.actual, value.differences);
  } else if constexpr (std::is_same_v<Plain, Trace>) {
    visit(value.scope, value.expected_label, value.actual_label, value.frames);
  } else {
    Plain::Members(value, visit);
  }
}

template <typename Value>
concept Resizable = requires(std::remove_const_t<Value>& value) {
  value.resize(0);
};

class WireWriter {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (Put(values), ...);
  }
  std::string Take() { return std::move(bytes_); }

 private:
  template <typename Value>
  void Put(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), std::span(&value, 1).size_bytes());
    } else if constexpr (Resizable<Value>) {
      Put(value.size());
      for (const auto& item : value) Put(item);
    } else {
      VisitMembers(value, *this);
    }
  }

  std::string bytes_;
};

class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : bytes_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (Get(values), ...);
  }
  template <typename Value>
  Value Read() {
    Value value = {};
    Get(value);
    return value;
  }

 private:
  template <typename Value>
  void Get(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      const size_t size = std::span(&value, 1).size_bytes();
      bytes_.copy(reinterpret_cast<char*>(&value), size);
      bytes_ = bytes_.substr(size);
    } else if constexpr (Resizable<Value>) {
      value.resize(Read<size_t>());
      for (auto& item : value) Get(item);
    } else {
      VisitMembers(value, *this);
    }
  }

  std::string_view bytes_;
};

template <typename... Values>
std::string Pack(const Values&... values) {
  WireWriter writer;
  writer(values...);
  return writer.Take();
}

template <typename Value>
std::string PackResult(const absl::StatusOr<Value>& result) {
  if (result.ok()) return Pack(absl::StatusCode::kOk, *result);
  return Pack(result.status().code(), std::string(result.status().message()));
}

template <typename Value>
absl::StatusOr<Value> UnpackResult(std::string_view bytes) {
  WireReader reader(bytes);
  const auto code = reader.Read<absl::StatusCode>();
  if (code != absl::StatusCode::kOk) return absl::Status(code, reader.Read<std::string>());
  return reader.Read<Value>();
}

}  // namespace gridcheck
