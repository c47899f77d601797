#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace hexarena {

/// A pass over this many matchups takes long enough to be worth starting a thread.
inline constexpr std::size_t least_matchups_for_two_threads = 200'000;

/// Calls two functions that do not depend on each other: at the same time if `is_large`, and
/// otherwise, or if no thread can be started, in turn. An exception from either is passed on, and
/// neither is then still running.
void run_both(bool is_large, const std::function<void()>& one, const std::function<void()>& other);

/// Adds the terms of the matchups from `begin` up to, but not including, `end` to `sums`.
using AddTerms = std::function<void(std::size_t begin, std::size_t end, std::span<double> sums)>;

/// Adds the terms of `count` matchups to `sums`. Very many are added in two halves at the same
/// time. The halves are the same on every machine, and so is the rounding.
void add_in_halves(std::size_t count, std::span<double> sums, const AddTerms& add);

} // namespace hexarena
