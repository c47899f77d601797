#pragma once

namespace hexarena::test {

/// Prints, for each format and for fields of 30 to 2,000 engines, the manager's processor time and
/// the number of engines started for each game.
void bench_large_fields();

/// How many processes a ladder of 16 engines starts, with the trials.
void bench_checkpoints();

} // namespace hexarena::test
