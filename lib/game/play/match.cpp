#include "lib/game/play/match.hpp"

#include <utility>

namespace hexarena {
namespace {

GameTerms terms_of_game(const MatchSettings& settings, int game) {
    GameTerms terms = settings.terms;
    if (!settings.openings.empty()) {
        terms.opening = settings.openings[game / 2 % settings.openings.size()];
    }
    if (game % 2 == 1) {
        std::swap(terms.time[Seat::first], terms.time[Seat::second]);
        std::swap(terms.move_timeout[Seat::first], terms.move_timeout[Seat::second]);
    }
    return terms;
}

} // namespace

GameRecord record_of(const GameTerms& terms, const PerSeat<std::string>& players,
                     const PlayedGame& played) {
    return {.rules = terms.rules,
            .players = players,
            .moves = played.moves,
            .result = played.result,
            .opening_length = static_cast<int>(terms.opening.size()),
            .seconds = played.seconds,
            .evaluations = played.evaluations};
}

void play_match(const MatchSettings& settings, const std::array<MatchEntrant, 2>& entrants,
                const std::function<void(const GameRecord&)>& take) {
    std::array<std::unique_ptr<Player>, 2> running;
    for (int game = 0; game < settings.games; ++game) {
        const GameTerms terms = terms_of_game(settings, game);
        const PerSeat<int> seated{{game % 2, 1 - game % 2}};
        PerSeat<Player*> players;
        PerSeat<std::string> names;
        for (const Seat seat : both_seats) {
            std::unique_ptr<Player>& player = running[seated[seat]];
            if (!player) {
                player = entrants[seated[seat]].make_player();
            }
            player->prepare(terms.rules, terms.time[seat]);
            players[seat] = player.get();
            names[seat] = entrants[seated[seat]].name;
        }

        GameRecord record = record_of(terms, names, referee_game(terms, players));
        record.name = std::to_string(game + 1);
        record.pair = std::to_string(game / 2 + 1);
        if (record.result && is_fault(record.result->reason)) {
            running[seated[other(record.result->winner)]].reset();
        }
        take(record);
    }
}

} // namespace hexarena
