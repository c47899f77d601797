#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formats/table/table.hpp"
#include "lib/analysis/review/game_review.hpp"

namespace hexarena {

/// The game as SGF, with a comment on each move about which something is known, and a variation
/// with a winning move at each thrown win. `engine` names the source of the advice.
std::string review_sgf(const GameReview& review, std::string_view engine);

/// A table with a row for each game. `has_advice` adds how often each side agreed with the engine.
Table review_table(std::span<const GameReview> reviews, bool has_advice);

/// The reviews as a line of JSON, with every position.
std::string review_json(std::span<const GameReview> reviews, bool has_advice);

/// An SVG graph with a panel for each game: Black's chances move by move, what is proven, and the
/// thrown wins. `estimator` names the source of the chances.
std::string review_graph(std::span<const GameReview> reviews, std::string_view estimator);

/// A phrase such as "White resigned in a won position". Empty unless `was_lost_while_winning`.
std::string describe_needless_loss(const GameReview& review);

/// Whether a text holds a game that `review_sgf` wrote.
bool is_review_sgf(std::string_view text);

} // namespace hexarena
