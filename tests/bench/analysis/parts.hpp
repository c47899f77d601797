#pragma once

// The parts of the benchmark. Each prints its figures, and throws `Error` if answers disagree.

#include <sys/resource.h>

namespace hexarena::test {

// solvers.cpp: one thread of our solver beside benzene's, in processor time.
void compare_openings(int side);
void compare_centre_of_8x8();
void compare_middle_games();

// threads.cpp: one thread beside two, in wall time.
void measure_threads_on_openings();
void measure_threads_on_one_position();
void measure_threads_on_games();

// labels.cpp: `solve --each` beside a process for each position, in processor time.
void measure_labelling();

// turning_points.cpp: the estimates of `review` and `losses`.
void measure_turning_points(int side);
void compare_turning_points_with_mohex();
void measure_losses_on_many_games();

// self_play.cpp: games between the levels of hex-engine, within this process.
void measure_adjudication();
void measure_ladder();

// fixed_time.cpp: whole tournaments between engines that take a fixed time for each move.
void measure_fixed_time_tournaments();

/// The processor time of all the child processes that have ended so far.
inline double childrens_seconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

} // namespace hexarena::test
