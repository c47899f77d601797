#include "lib/tournament/failed_engines.hpp"

#include <fmt/format.h>

#include "formats/text/phrases.hpp"
#include "lib/os/command_line.hpp"
#include "lib/store/writer.hpp"

namespace hexarena {

std::optional<WithdrawalTerms> withdrawal_terms(OnFailure policy) {
    if (policy == OnFailure::wait) {
        return std::nullopt;
    }
    return policy == OnFailure::forfeit ? WithdrawalTerms::forfeit : WithdrawalTerms::annul;
}

std::string_view describe(WithdrawalTerms terms) {
    constexpr std::array<std::string_view, 3> words{
        "its finished games stand", "its finished games stand, and it forfeits the rest",
        "its games are annulled, and score for nobody"};
    return words[static_cast<std::size_t>(terms)];
}

std::vector<std::string> save_failures(Database& database, const Ledger& ledger,
                                       const std::vector<FailedEngine>& failed) {
    std::vector<std::string> sentences;
    database.transact([&](SQLite::Database&) {
        save_departures(database, ledger);
        for (const auto& [player, name, cause] : failed) {
            if (ledger.is_active(player)) {
                save_suspension(database, player, cause);
                sentences.push_back(fmt::format("{} {}, and gets no more games in this run.",
                                                in_quotes(name), cause));
            } else {
                sentences.push_back(fmt::format("{} {}, and is withdrawn: {}.", in_quotes(name),
                                                cause,
                                                describe(ledger.departures.at(player).terms)));
                save_event(database, sentences.back());
            }
        }
    });
    return sentences;
}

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
