#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace hexarena {

/// Renames the keys of a game's object that differ from ours in case or punctuation, or are other
/// programs' names for the board, which become `size`. An entry of PlayHex's export is translated
/// whole. Returns a description of each key that is left and may have been meant to matter, such as
/// `"winer"; did you mean "winner"?`.
std::vector<std::string> translate_json_keys(nlohmann::json& object);

} // namespace hexarena
