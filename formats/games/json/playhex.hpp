#pragma once

// PlayHex's export is an array of JSON objects, which are read as ours once their keys are
// translated. The keys must first be in lower case, with `size` for `boardsize`.

#include <nlohmann/json_fwd.hpp>

#include "formats/games/game_format.hpp"

namespace hexarena {

bool is_playhex_entry(const nlohmann::json& object);

/// Adds our keys. A value that is not understood is left as it is, for the reader to report.
void translate_playhex_entry(nlohmann::json& object);

extern const GameFormat playhex_format;

} // namespace hexarena
