#pragma once

// The parts of the benchmark. Each prints its figures, and throws `Error` if answers disagree.

namespace hexarena::test {

// solvers.cpp: one thread of our solver beside benzene's, in processor time.
void compare_openings(int side);
void compare_centre_of_8x8();
void compare_middle_games();

// threads.cpp: one thread beside two, in wall time.
void measure_threads_on_openings();
void measure_threads_on_one_position();
void measure_threads_on_games();

// self_play.cpp: games between the levels of hex-engine, within this process.
void measure_adjudication();
void measure_ladder();

// fixed_time.cpp: whole tournaments between engines that take a fixed time for each move.
void measure_fixed_time_tournaments();

} // namespace hexarena::test
