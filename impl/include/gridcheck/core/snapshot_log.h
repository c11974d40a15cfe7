// Turns snapshots of a screen, such as a polled `tmux capture-pane -p`, into a log of rows.
//
// A snapshot is the text of each row, from the top. Spaces that end a row and blank rows that end
// a snapshot do not count.

#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridcheck::core {

struct Scroll {
  int rows = 0;          // How many left the top.
  bool matched = false;  // If not, as after a clear and repaint, `rows` is 0.

  friend bool operator==(Scroll, Scroll) = default;
};

// A shift of k matches if `current[i] == previous[i + k]` for each row of `previous` that survives
// it. The last of those, which a program may still be writing, is exempt if another row lined up.
// Of several matches this gives the one with the most evidence, which never exceeds a true shift
// that matches.
Scroll MatchScroll(std::span<const std::string> previous, std::span<const std::string> current);

// Writes each row when it has scrolled off, and the last snapshot at the end. It holds two
// snapshots at most.
class SnapshotLog {
 public:
  // Takes one row at a time, ending in '\n'.
  using Sink = std::function<void(std::string_view text)>;

  // What becomes of a screen of which the next snapshot shows nothing, as after a clear or a flood.
  // To keep it loses fewer rows, but repeats those of a screen that comes back.
  enum class Replaced : bool { kDrop, kKeep };

  explicit SnapshotLog(Sink sink, Replaced replaced = Replaced::kDrop);

  // Returns false if the snapshot does not follow from those before, so that rows may be missing.
  bool Add(std::vector<std::string> snapshot);

  // Writes the last snapshot. What is added next starts a new log.
  void Finish();

 private:
  void Write(std::span<const std::string> rows) const;

  Sink sink_;
  Replaced replaced_;
  std::vector<std::string> previous_;
  // The screen from before the snapshots stopped matching. It may yet come back, as it does when
  // a repaint ends or an editor quits.
  std::vector<std::string> delayed_;
};

}  // namespace gridcheck::core
