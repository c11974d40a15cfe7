// What stands behind a gridcheck_terminal, and the guard around every call.

#pragma once

#include <deque>
#include <exception>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gridcheck/core.h"
#include "gridcheck/core/terminal.h"
#include "impl/internal/log/log_writer.h"

struct gridcheck_terminal {
  // What a call may do. Each allows less than the one before.
  enum class Access : uint8_t { kChange, kRead, kNone, kBroken };

  gridcheck_bytes Give(std::string text) {
    bytes = std::move(text);
    return {bytes.c_str(), bytes.size()};
  }

  gridcheck::core::Terminal terminal;
  std::unique_ptr<gridcheck::core::internal::LogWriter> log;
  gridcheck_listener listener = nullptr;
  void* context = nullptr;
  Access access = Access::kChange;

  // For gridcheck_queue_events(). An event points to its own strings.
  struct Queued {
    gridcheck_event event;
    std::string text;
    std::string detail;
  };
  std::deque<Queued> queue;
  uint64_t first_queued = 0;

  // What the last call points to.
  std::string bytes;
  gridcheck_state state = {};
  gridcheck_row row = {};
  std::vector<gridcheck_cell> cells;
  gridcheck::core::RowBuffer buffer;
  gridcheck_changes changes = {};
  std::vector<int> changed_rows;
};

namespace gridcheck::core::internal {

using Access = gridcheck_terminal::Access;

inline Place FromC(gridcheck_place place) { return {place.row, place.col, place.id}; }
inline gridcheck_place ToC(Place place) { return {place.row, place.col, place.id}; }

void SetError(const char* message) noexcept;
// Throws if the terminal is null, or does not allow this now.
void RequireAccess(const gridcheck_terminal* handle, Access wanted);

// Refuses the call, which must have changed nothing.
inline void Require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// Gives what `body` does; or, if it throws, the zero of its type.
template <typename Body>
std::invoke_result_t<Body> Guard(Body body) noexcept {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    SetError("out of memory");
  } catch (const std::exception& error) {
    SetError(error.what());
  } catch (...) {
    SetError("the listener threw an exception");
  }
  return {};
}

template <typename Body>
std::invoke_result_t<Body> Reading(const gridcheck_terminal* handle, Body body) noexcept {
  return Guard([&] {
    RequireAccess(handle, Access::kRead);
    return body();
  });
}

}  // namespace gridcheck::core::internal
