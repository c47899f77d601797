#pragma once

// The sequential probability ratio test of a match: `SprtQuestion`, `replay_sprt`.

#include "formats/source/read_results.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
