// Holds a subject's tracked places and its viewport to its own text, from one read to the next.
// A character that stands only once in the terminal tells where its cell has gone.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/grid/policy.h"
#include "properties/internal/subject/subject.h"

namespace gridcheck {

// The case, with the places and the state read at the start and after every step.
void WritePlacesScript(const Case& test_case, Script& script);

class PlaceWatch {
 public:
  PlaceWatch(const Case& test_case, const Policy& policy, Scope scope)
      : case_(test_case), policy_(policy), scope_(scope) {}

  // Takes the reads of that script in order.
  std::optional<Difference> Check(int step, const State& state, const HostView& host);

  // After a check: where the text of the places in question is, and where they are.
  const std::vector<check::Place>& texts() const { return texts_; }
  const std::vector<check::Place>& places() const { return places_; }

 private:
  struct Tracked {
    bool alternate = false;          // Its screen.
    std::optional<check::Place> at;  // When its screen last showed; nothing once it is gone.
    std::u32string text;             // The characters there, if none of them stood elsewhere too.
    bool indented = false;           // It is on a row that starts with a blank.
    OpSet since;                     // What has happened to it since then.
  };

  bool CanSee(int row) const;
  const Row& RowAt(int row) const;
  std::vector<check::Place> Find(const std::u32string& text) const;
  std::u32string TextAt(const check::Place& place) const;
  bool IsOn(const check::Place& place, const std::u32string& text) const;
  void Anchor(Tracked& tracked, const std::optional<check::Place>& at) const;
  void Note(const Op& op, Tracked& tracked) const;
  bool MayGo(const Tracked& tracked) const;
  bool MayStay(const Tracked& tracked, const check::Place& now) const;

  std::optional<Difference> CheckPlaces(const Op& op, const HostView& host);
  std::optional<Difference> CheckNew(const Op& op, const std::optional<check::Place>& now);
  std::optional<Difference> CheckPlace(const Tracked& tracked,
                                       const std::optional<check::Place>& now);
  std::optional<Difference> CheckOrder(const HostView& host);
  std::optional<Difference> CheckViewport(const Op& op, int back);

  const Case& case_;
  Policy policy_;
  Scope scope_;
  const State* state_ = nullptr;
  std::vector<Tracked> tracked_;
  Tracked viewport_ = {.at = check::Place()};  // Its top row, which is 0 while it follows output.
  bool sliced_ = false;                        // There have been left and right margins.
  std::vector<check::Place> texts_;
  std::vector<check::Place> places_;
};

}  // namespace gridcheck
