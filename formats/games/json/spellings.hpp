#pragma once

// The keys and values of a JSON game, as other programs spell them. A value of another type or
// spelling than ours is accepted where it has one clear meaning. For any other, these functions
// return nothing.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lib/game/record/game_record.hpp"

namespace hexarena {

using GameJson = nlohmann::json;

/// Renames the keys of a game's object that differ from ours in case or punctuation, or are other
/// programs' names for the board, which become `size`. A game of PlayHex is translated
/// whole. Returns a description of each key that is left and may have been meant to matter, such as
/// `"winer"; did you mean "winner"?`.
std::vector<std::string> translate_json_keys(GameJson& object);

/// The content of a string, or empty for a value of any other type.
std::string_view string_in(const GameJson& value);

/// The value of a key, or null if the key is absent or its value is null.
const GameJson* member_of(const GameJson& object, std::string_view key);

/// Accepts a whole number that is not negative, also as `11.0` or `"11"`.
std::optional<int> count_in(const GameJson& value);

/// Accepts `B`, `W`, `black` and `white` in either case.
std::optional<Colour> parse_json_colour(std::string_view word);

/// Accepts a boolean, 0 or 1, and the usual words for them in either case.
std::optional<bool> boolean_in(const GameJson& value);

/// Accepts the list "evaluations", with the lists "visits" and "lines" unless they are null.
std::optional<Evaluations> evaluations_in(const GameJson& rates, const GameJson* visits,
                                          const GameJson* lines);

/// Accepts a list of finite numbers. Null stands for a move that was not timed, and becomes 0.
std::optional<std::vector<float>> times_in(const GameJson& value);

} // namespace hexarena
