#include "lib/event/run/outside_game_checks.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

void require_fit(const GameRecord& record, const Rules& rules) {
    const bool is_only_result = record.moves.empty() && record.rules == Rules();
    if (!is_only_result &&
        (record.rules.size != rules.size || record.rules.variant != rules.variant)) {
        throw UsageError("its board or variant is not the tournament's " + to_string(rules.size));
    }
    if (std::ranges::count(record.players.values, "") > 0) {
        throw UsageError("it does not name its players; give them with --set first=NAME and --set "
                         "second=NAME");
    }
    if (!record.result) {
        throw UsageError("it has no winner; give one with --set winner=NAME");
    }
    const Game legal_under_these_rules(rules, record.moves);
}

/// A name may be typed in another case, where that leaves no doubt.
PlayerId player_meant_by(const TournamentState& state, const std::string& name) {
    if (const auto player = state.find_player(name)) {
        return *player;
    }
    const auto is_alike = [wanted = folded(name)](const StoredPlayer& player) {
        return folded(player.name) == wanted;
    };
    return require_player(state, std::ranges::count_if(state.players, is_alike) == 1
                                     ? std::ranges::find_if(state.players, is_alike)->name
                                     : name);
}

/// All that tells a result without moves from another.
auto label_of(const EnteredGame& game) {
    return std::tuple(game.players.values, game.date, game.round, game.name);
}

/// Finds the games that are stored already, or handed in twice.
class KnownGames {
public:
    KnownGames(Database& database, BoardSize size, const std::vector<StoredEntry>& stored)
        : size_(size), by_moves_(index_games(database)) {
        for (const StoredEntry& entry : stored) {
            by_label_[label_of(entry.game)].push_back(&entry);
            if (!entry.has_moves) {
                without_moves_[label_of(entry.game)].push_back(&entry);
            }
        }
    }

    /// Throws `Error` if the game, which is record `number`, is certainly known.
    void require_new(const EnteredGame& game, const OutsideGame& handed_in, std::size_t number) {
        const GameRecord& record = handed_in.record;
        if (!record.moves.empty()) {
            const std::tuple key(game.players[Seat::first], game.players[Seat::second],
                                 stored_moves_hash(record.moves, size_));
            if (by_moves_.contains(key)) {
                throw Error(fmt::format("it is already stored, as game {}", by_moves_.at(key)));
            }
            if (!given_.try_emplace(key, number).second) {
                throw Error(fmt::format("it is the same game as record {}", given_.at(key)));
            }
        }
        if (game.round.empty() && game.name.empty()) {
            return;
        }
        // Two games that both have moves are told apart by those.
        if (const auto& alike = (record.moves.empty() ? by_label_ : without_moves_)[label_of(game)];
            !alike.empty()) {
            throw Error(fmt::format(
                "it seems to be stored already, as game {}, which has the same players, date "
                "and round; if it is another game, give it a round of its own, as in 1.2",
                alike.front()->number));
        }
        // One sheet may well have two such rows, as a Swiss with four games in a round does.
        const auto [earlier, place] =
            given_labels_.try_emplace(label_of(game), &handed_in, number).first->second;
        if (earlier->source != handed_in.source &&
            (earlier->record.moves.empty() || record.moves.empty())) {
            throw Error(
                fmt::format("it seems to be the same game as record {}, in {}, which has the "
                            "same players, date and round",
                            place, earlier->source));
        }
    }

    /// Whether a stored game that no earlier call has taken has the same label and winner.
    bool take_look_alike(const EnteredGame& game) {
        std::vector<const StoredEntry*>& alike = by_label_[label_of(game)];
        const auto found =
            std::find_if(alike.rbegin(), alike.rend(), [&](const StoredEntry* entry) {
                return entry->game.winner == game.winner;
            });
        if (found == alike.rend()) {
            return false;
        }
        alike.erase(std::next(found).base());
        return true;
    }

private:
    using MovesKey = std::tuple<PlayerId, PlayerId, std::int64_t>;
    using Label = decltype(label_of({}));

    BoardSize size_;
    std::map<MovesKey, GameId> by_moves_;
    std::map<MovesKey, std::size_t> given_;
    std::map<Label, std::vector<const StoredEntry*>> by_label_;
    std::map<Label, std::vector<const StoredEntry*>> without_moves_;
    std::map<Label, std::pair<const OutsideGame*, std::size_t>> given_labels_;
};

} // namespace

OutsideGameChecks::OutsideGameChecks(Database& database, const TournamentState& state,
                                     const std::vector<StoredEntry>& stored,
                                     const std::vector<OutsideGame>& handed_in) {
    if (handed_in.empty()) {
        return;
    }
    state.rules->format->require_entry_allowed();
    KnownGames known(database, state.rules->rules.size, stored);
    for (const OutsideGame& outside : handed_in) {
        const auto& [record, annotations, source] = outside;
        const std::size_t number = games_.size() + 1;
        try {
            require_fit(record, state.rules->rules);
            const EnteredGame& game = games_.emplace_back(
                EnteredGame{{{player_meant_by(state, record.players[Seat::first]),
                              player_meant_by(state, record.players[Seat::second])}},
                            record.winner(),
                            record.is_unplayed_forfeit(),
                            record.date,
                            record.round,
                            record.name});
            if (game.players[Seat::first] == game.players[Seat::second]) {
                throw UsageError("it needs the names of two players");
            }
            known.require_new(game, outside, number);
        } catch (const Error& error) {
            throw Error(fmt::format("{}record {} cannot be entered, so none was: {}",
                                    source.empty() ? "" : source + ": ", number, error.what()));
        }
    }
    are_all_known_ = games_.size() > 1;
    for (std::size_t index = 0; are_all_known_ && index < games_.size(); ++index) {
        are_all_known_ =
            handed_in[index].record.moves.empty() && known.take_look_alike(games_[index]);
    }
}

void OutsideGameChecks::refuse_if_all_are_known() const {
    if (are_all_known_) {
        throw Error(
            "none was entered, since all these results are stored already and the schedule "
            "has no room for them again; if they are new games, give them a date or a round");
    }
}

} // namespace hexarena
