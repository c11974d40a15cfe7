#include "properties/internal/subject/host_view.h"

#include "properties/internal/process/memory.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

void AskHost(check::HostCalls& core, const SubjectInfo& info, const Action& request,
             HostView& view) {
  const auto [first, second] = request.numbers;
  switch (request.request) {
    case Request::kDamage:
      view.damage = core.TakeDamage(info.abilities.damage_modes.at(first));
      return;
    case Request::kPlace:
      return core.AddPlace(first, second);
    case Request::kScrollBack:
      return core.ScrollBack(first);
    case Request::kPlaces:
      if (info.abilities.ops.Has(OpKind::kPlace)) view.places = core.Places();
      if (info.abilities.ops.Has(OpKind::kScrollBack)) view.scrolled_back = core.RowsScrolledBack();
      return;
    case Request::kFootprint:
      const std::optional<int64_t> own = core.Bytes();
      view.bytes = own ? *own : HeapBytes();
  }
}

}  // namespace gridcheck
