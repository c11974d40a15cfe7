#include "properties/internal/process/long_work.h"

#include <chrono>
#include <cstdio>
#include <utility>

#include "model/base/cat.h"

namespace gridcheck {
namespace {

constexpr std::chrono::seconds kBetweenNotes(3);

LongWork* current_work = nullptr;
std::chrono::steady_clock::time_point next_note;

}  // namespace

LongWork::LongWork(std::string label)
    : label_(std::move(label)), outer_(std::exchange(current_work, this)) {
  next_note = std::chrono::steady_clock::now() + kBetweenNotes;
}

LongWork::~LongWork() { current_work = outer_; }

void LongWork::Note(int step, int last_step) {
  if (current_work == nullptr || last_step < 0) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_note) return;
  next_note = now + kBetweenNotes;
  const int64_t percent = int64_t{100} * (step + 1) / (last_step + 1);
  std::fputs(Cat(current_work->label_, ": ", percent, "% through a pass\n").c_str(), stderr);
}

}  // namespace gridcheck
