#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formats/table/table.hpp"
#include "lib/analysis/review/game_review.hpp"

namespace hexarena {

/// The game with a comment on each move that something is known of, and after each thrown win a
/// variation with a winning move. `engine` is the name of whatever gave the advice.
std::string review_sgf(const GameReview& review, std::string_view engine);

/// A row for each game.
Table review_table(std::span<const GameReview> reviews, bool has_advice);

std::string review_json(std::span<const GameReview> reviews, bool has_advice);

/// A panel for each game: Black's chances move by move, what is proven, and the thrown wins.
/// `estimator` names where the chances come from.
std::string review_graph(std::span<const GameReview> reviews, std::string_view estimator);

/// Such as "White resigned in a won position". Empty unless it `was_lost_while_winning`.
std::string describe_needless_loss(const GameReview& review);

} // namespace hexarena
