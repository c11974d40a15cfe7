// What a log needs to hear of an emulator.

#pragma once

#include "impl/internal/store/row.h"

namespace gridcheck::core::internal {

// It may read the emulator's history and, but for BeforeForgetting(), its screens.
class HistoryWatcher {
 public:
  // The history is full and `arriving` is about to be pushed. If it keeps no rows, that one is
  // lost.
  virtual void BeforeForgetting(const Row& arriving) = 0;
  virtual void BeforeErasingHistory(bool by_ed3) = 0;
  // Of the main screen, and not for a redraw in place.
  virtual void BeforeClear() = 0;
  // The last row that left the screen is about to lose its soft wrap, if it has one.
  virtual void BeforeEndingLine() = 0;
  virtual void BeforeResize() = 0;
  // A call of the host is about to return.
  virtual void AfterCall() = 0;
  // The emulator is being destroyed, and can no longer be read.
  virtual void OnDestroyed() = 0;

 protected:
  ~HistoryWatcher() = default;
};

}  // namespace gridcheck::core::internal
