#include "tests/bench/analysis/parts.hpp"
#include "tests/support/bench_parts.hpp"

int main(int argc, char** argv) {
    using namespace hexarena::test;
    return run_parts(argc, argv,
                     {{"6x6", [] { compare_openings(6); }},
                      {"7x7", [] { compare_openings(7); }},
                      {"8x8", compare_centre_of_8x8},
                      {"11x11", compare_middle_games},
                      {"threads", measure_threads_on_openings},
                      {"threads-position", measure_threads_on_one_position},
                      {"threads-games", measure_threads_on_games},
                      {"each", measure_labelling},
                      {"turns-7x7", [] { measure_turning_points(7); }},
                      {"turns-8x8", [] { measure_turning_points(8); }},
                      {"turns-13x13", compare_turning_points_with_mohex},
                      {"losses", measure_losses_on_many_games},
                      {"adjudication", measure_adjudication},
                      {"fixed-time", measure_fixed_time_tournaments},
                      {"ladder", measure_ladder}});
}
