#include "lib/event/status/waiting_games.hpp"

#include <utility>

#include <fmt/format.h>

#include "lib/base/core/command_line.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {

std::vector<WaitingGames> find_waiting_games(const TournamentStatus& status) {
    std::vector<WaitingGames> all;
    for (const auto& [player, cause] : status.suspended) {
        WaitingGames waiting{player, cause};
        for (const Round& round : status.rounds) {
            for (const RoundMatch& match : round.matches) {
                const auto& [a, b] = match.score.sides;
                if (match.score.open > 0 && (a.player == player || b.player == player)) {
                    waiting.games += match.score.open;
                    waiting.by_opponent[a.player == player ? b.player : a.player] +=
                        match.score.open;
                }
            }
        }
        if (waiting.games > 0) {
            all.push_back(std::move(waiting));
        }
    }
    return all;
}

std::vector<std::string> describe_waiting_games(const TournamentStatus& status) {
    std::vector<std::string> sentences;
    const std::vector<WaitingGames> all = find_waiting_games(status);
    for (const WaitingGames& waiting : all) {
        std::vector<std::string> opponents;
        opponents.reserve(waiting.by_opponent.size());
        for (const auto& [opponent, games] : waiting.by_opponent) {
            opponents.push_back(
                fmt::format("{} against {}", with_commas(games), status.players[opponent].name));
        }
        sentences.push_back(fmt::format(
            "{} {} for {}, which {}: {}.", counted(waiting.games, "game"),
            waiting.games == 1 ? "waits" : "wait", in_quotes(status.players[waiting.player].name),
            waiting.cause, some_of(opponents)));
    }
    if (!all.empty()) {
        sentences.push_back(fmt::format(
            "To go on, mend it and run again; or use hex-tourney withdraw {} {} with --forfeit (it "
            "loses those games) or --annul (none of its games scores); or set \"on_failure\" to "
            "\"forfeit\" or \"annul\" in the tournament's file.",
            shell_quoted(status.database.string()),
            all.size() == 1 ? shell_quoted(status.players[all[0].player].name) : "NAME"));
    }
    return sentences;
}

} // namespace hexarena
