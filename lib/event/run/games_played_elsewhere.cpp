
#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/event/run/organiser.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/writer.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

using Seating = std::pair<PlayerId, PlayerId>;

Seating seating_of(const Match& match, int number) {
    return {match.player_in(Seat::first, number), match.player_in(Seat::second, number)};
}

void require_fit(const GameRecord& record, const Rules& rules) {
    if (record.rules.size != rules.size || record.rules.variant != rules.variant) {
        throw UsageError("its board or variant is not the tournament's " + to_string(rules.size));
    }
    if (!record.result) {
        throw UsageError("it has no winner");
    }
    if (record.players[Seat::first] == record.players[Seat::second]) {
        throw UsageError("it needs the names of two players");
    }
    const Game legal_under_these_rules(rules, record.moves);
}

/// The numbers that a text such as "2.1" or "17 of 5be1c0" begins with.
std::vector<int> leading_numbers(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view part : split(text.substr(0, text.find(' ')), '.')) {
        const auto number = parse_number<int>(part);
        if (!number) {
            break;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

void sort_into_playing_order(std::deque<const GameRecord*>& records) {
    const auto sort_by = [&](auto key) {
        if (std::ranges::none_of(records, [&](auto record) { return key(record).empty(); })) {
            std::ranges::stable_sort(records, {}, key);
        }
    };
    sort_by([](const GameRecord* record) { return leading_numbers(record->name); });
    sort_by([](const GameRecord* record) { return leading_numbers(record->round); });
    sort_by([](const GameRecord* record) { return record->date; });
}

/// The steps of one `enter_records`, and the state that they share.
class GameEntry {
public:
    explicit GameEntry(Database& database)
        : database_(database), state_(load_existing_state(database)), ledger_(state_.ledger),
          traits_(state_.rules->format->traits()) {
        for (const auto& [game, fixture] : state_.unplayed) {
            numbers_[fixture] = game;
        }
        for (const GameInProgress& game : load_games_in_progress(database)) {
            moves_in_progress_[game.game] = to_string(game.progress.moves);
        }
    }

    std::vector<std::string> run(const std::vector<GameRecord>& records) && {
        state_.rules->format->require_entry_allowed();
        queue_up(records);
        if (traits_.has_rounds) {
            take_out_extra_games();
        }
        if (traits_.pairs_rounds_again) {
            fill_rounds_as_they_were_paired();
        }
        AnyFormat format = unplanned_format();
        for (bool has_placed = true; has_placed;) {
            const std::size_t placed = events_.size();
            save_matches(database_, ledger_, format->replan(ledger_));
            for (int match = 0; match < std::ssize(ledger_.matches()); ++match) {
                fill(match);
            }
            has_placed = events_.size() > placed;
        }
        store_extra_games();
        return std::move(events_);
    }

private:
    AnyFormat unplanned_format() const { return state_.rules->schedule({}).format(); }

    void queue_up(const std::vector<GameRecord>& records) {
        const Rules& rules = state_.rules->rules;
        const auto stored = index_games(database_);
        std::map<std::tuple<PlayerId, PlayerId, std::int64_t>, std::size_t> given;
        for (std::size_t number = 1; const GameRecord& record : records) {
            try {
                require_fit(record, rules);
                const PlayerId first = require_player(state_, record.players[Seat::first]);
                const PlayerId second = require_player(state_, record.players[Seat::second]);
                const std::tuple key(first, second, stored_moves_hash(record.moves, rules.size));
                if (!record.moves.empty() && stored.contains(key)) {
                    throw Error(fmt::format("it is already stored, as game {}", stored.at(key)));
                }
                if (!record.moves.empty() && !given.try_emplace(key, number).second) {
                    throw Error(fmt::format("it is the same game as record {}", given.at(key)));
                }
                records_[{first, second}].push_back(&record);
            } catch (const Error& error) {
                throw Error(fmt::format("record {} cannot be entered, so none was: {}", number,
                                        error.what()));
            }
            ++number;
        }
        for (auto& [seating, queue] : records_) {
            sort_into_playing_order(queue);
        }
    }

    /// Removes the extra games from the ledger, so that they do not affect the pairing of the round
    /// to which they may belong.
    void take_out_extra_games() {
        for (const auto& [game, fixture] : list_extra_games(database_)) {
            Match& match = ledger_.match(fixture.match);
            extras_[seating_of(match, fixture.number)].emplace_back(game, fixture);
            match = Match(static_cast<const Encounter&>(match));
        }
    }

    /// Rounds after a reopened one are paired again, unless the records follow their old
    /// pairings.
    void fill_rounds_as_they_were_paired() {
        const std::vector<Encounter> standing = unplanned_format()->plan(ledger_).encounters;
        const int last_standing = standing.empty() ? -1 : standing.back().stage;
        std::map<int, std::vector<int>> rounds;
        for (int index = 0; const Match& match : ledger_.matches()) {
            if (match.length > 0) {
                rounds[match.stage].push_back(index);
            }
            ++index;
        }
        bool follows_old_pairings = true;
        for (const auto& [stage, matches] : rounds) {
            follows_old_pairings &=
                std::ranges::all_of(matches, [&](int match) { return can_finish(match); });
            for (const int match : matches) {
                if (follows_old_pairings) {
                    fill(match);
                } else if (stage > last_standing) {
                    ledger_.match(match).length = 0;
                    save_matches(database_, ledger_, {match});
                }
            }
        }
    }

    bool can_finish(int index) {
        const Match& match = ledger_.matches()[index];
        if (ledger_.open_games(match) == 0) {
            return true;
        }
        std::map<Seating, std::size_t> needed;
        for (int number = 0; number < match.length; ++number) {
            const Seating seating = seating_of(match, number);
            if (match.score(number) == GameScore::unplayed &&
                ++needed[seating] > records_[seating].size()) {
                return false;
            }
        }
        return true;
    }

    void fill(int index) {
        const Match& match = ledger_.matches()[index];
        const auto has_game_for = [&](int number) {
            const auto has_any = [&](const auto& queues) {
                const auto queue = queues.find(seating_of(match, number));
                return queue != queues.end() && !queue->second.empty();
            };
            return has_any(records_) || (match.stage > 0 && has_any(extras_));
        };
        for (int number = 0;
             match.b && number < match.length && (has_game_for(0) || has_game_for(1)); ++number) {
            if (match.score(number) != GameScore::unplayed || !has_game_for(number)) {
                continue;
            }
            if (records_[seating_of(match, number)].empty()) {
                move_extra_game({index, number});
            } else {
                store({index, number}, "in place of a scheduled game");
            }
        }
    }

    void store_extra_games() {
        for (const auto& [seating, queue] : extras_) {
            for (const auto& [game, fixture] : queue) {
                ledger_.match(fixture.match).record(fixture.number, winner_of(game.result));
            }
        }
        for (auto& [seating, queue] : records_) {
            if (queue.empty()) {
                continue;
            }
            const int index = ledger_.add({Encounter::unscheduled, seating.first, seating.second});
            const Match& match = ledger_.matches()[index];
            save_matches(database_, ledger_, {index});
            for (int number = match.a == seating.first ? 0 : 1; !queue.empty(); number += 2) {
                if (match.score(number) == GameScore::unplayed) {
                    store({index, number}, traits_.counts_extra_games
                                               ? "as an extra game"
                                               : "as an extra game, which decides nothing");
                }
            }
        }
    }

    void store(Fixture fixture, std::string_view how) {
        Match& match = ledger_.match(fixture.match);
        const Seating seating = seating_of(match, fixture.number);
        const GameRecord& record = *records_[seating].front();
        records_[seating].pop_front();
        const StoredGame game{number_of(fixture), {{seating.first, seating.second}}, record.result};
        save_games(database_, state_.rules->rules,
                   {{game.game,
                     game.players,
                     {record.moves, record.seconds, record.result, "", record.evaluations}}});
        match.record(fixture.number, record.winner());
        if (record.is_unplayed_forfeit()) {
            match.mark_as_forfeit(fixture.number);
        }
        note(EventKind::entry, game.game,
             fmt::format("Entered {}, played elsewhere, {}.", describe_game(state_, game), how));
        if (const std::string& moves = moves_in_progress_[game.game]; !moves.empty()) {
            note(EventKind::interruption, game.game,
                 fmt::format("Game {} was in progress here, with the moves: {}", game.game, moves));
        }
    }

    void move_extra_game(Fixture fixture) {
        Match& match = ledger_.match(fixture.match);
        auto& queue = extras_[seating_of(match, fixture.number)];
        const auto [game, place] = queue.front();
        queue.pop_front();
        numbers_[place] = game.game;
        const GameId number = number_of(fixture);
        move_result(database_, game.game, number);
        match.record(fixture.number, winner_of(game.result));
        note(EventKind::entry, number,
             fmt::format("The extra {} belongs to round {}, and is now game {}.",
                         describe_game(state_, game), match.stage + 1, number));
    }

    GameId number_of(Fixture fixture) {
        const auto [entry, is_new] = numbers_.try_emplace(fixture, state_.last_game + 1);
        if (is_new) {
            save_fixtures(database_, {{++state_.last_game, fixture}});
        }
        return entry->second;
    }

    void note(EventKind kind, GameId game, std::string text) {
        events_.push_back(
            save_event(database_, {.kind = kind, .text = std::move(text), .game = game}));
    }

    Database& database_;
    TournamentState state_;
    Ledger& ledger_;
    const FormatTraits& traits_;
    std::map<Fixture, GameId> numbers_;
    std::map<GameId, std::string> moves_in_progress_;
    std::map<Seating, std::deque<const GameRecord*>> records_; ///< Those not yet placed.
    std::map<Seating, std::deque<std::pair<StoredGame, Fixture>>> extras_;
    std::vector<std::string> events_;
};

} // namespace

std::vector<std::string> enter_records(Database& database, const std::vector<GameRecord>& records) {
    std::vector<std::string> events;
    database.transact([&](SQLite::Database&) { events = GameEntry(database).run(records); });
    return events;
}

} // namespace hexarena
