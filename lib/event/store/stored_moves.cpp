#include "lib/event/store/stored_moves.hpp"

#include <cmath>

#include "lib/base/core/ascii.hpp"
#include "lib/event/store/damaged_data.hpp"

namespace hexarena {

std::string microseconds_text(const std::vector<float>& seconds) {
    std::string text;
    for (const float spent : seconds) {
        text.append(text.empty() ? "" : " ").append(std::to_string(std::llround(spent * 1e6)));
    }
    return text;
}

PlayedGame parse_stored_moves(std::string_view moves, std::string_view microseconds,
                              std::string_view evaluations) {
    PlayedGame game{.evaluations = parse_evaluations(evaluations)};
    for (const std::string_view word : split_words(moves)) {
        game.moves.push_back(expect_valid(parse_move(word), "a move"));
    }
    for (const std::string_view word : split_words(microseconds)) {
        game.seconds.push_back(static_cast<float>(
            expect_valid(parse_number<double>(word), "the time of a move") / 1e6));
    }
    game.seconds.resize(game.seconds.empty() ? 0 : game.moves.size());
    game.evaluations.resize(game.evaluations.empty() ? 0 : game.moves.size());
    return game;
}

} // namespace hexarena
