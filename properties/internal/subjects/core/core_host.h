// Our own core's damage, places and viewport, through its public interface as a host has them.

#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gridcheck/core/terminal.h"
#include "gridcheck/host.h"

namespace gridcheck {

class CoreHost final : public check::HostCalls {
 public:
  explicit CoreHost(core::Terminal& terminal) : terminal_(terminal) {}

  // The modes are "rows" and "scroll".
  std::vector<check::Damage> TakeDamage(std::string_view mode) override;
  void AddPlace(int row, int col) override;
  std::vector<std::optional<check::Place>> Places() override;
  void ScrollBack(int rows) override;
  int RowsScrolledBack() override;

 private:
  std::optional<check::Place> Locate(const std::optional<core::Place>& place) const;

  core::Terminal& terminal_;
  std::vector<std::optional<core::Place>> places_;
  // The core has no viewport, so a host keeps a place on its top row.
  std::optional<core::Place> viewport_;
};

}  // namespace gridcheck
