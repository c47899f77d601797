#include "lib/event/run/games_played_elsewhere.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "lib/event/run/organiser.hpp"
#include "lib/event/run/outside_game_checks.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {
namespace {

/// Which game's number has which place. A game keeps its number wherever it moves.
class NumberedPlaces {
public:
    void add(GameId game, Fixture place, bool is_turned) {
        stored_[game] = place;
        put(game, {place.match, is_turned ? place.number ^ 1 : place.number});
    }

    std::optional<GameId> game_at(Fixture place) const {
        const auto found = games_.find(place);
        return found == games_.end() ? std::nullopt : std::optional(found->second);
    }

    /// A game that was at `place` takes the one that is left, which has the same seats.
    void move(GameId game, Fixture place) {
        const Fixture left = places_.at(game);
        const std::optional<GameId> displaced = game_at(place);
        games_.erase(left);
        if (displaced) {
            put(*displaced, left);
        }
        put(game, place);
    }

    std::map<GameId, Fixture> changes() const {
        std::map<GameId, Fixture> changed = places_;
        std::erase_if(changed,
                      [&](const auto& one) { return stored_.at(one.first) == one.second; });
        return changed;
    }

private:
    void put(GameId game, Fixture place) {
        places_[game] = place;
        games_[place] = game;
    }

    std::map<GameId, Fixture> stored_;
    std::map<GameId, Fixture> places_;
    std::map<Fixture, GameId> games_;
};

/// The steps of placing the stored entries and any new games, and the state that they share.
class GameEntry {
public:
    GameEntry(Database& database, std::vector<StoredEntry> stored)
        : database_(database), state_(load_existing_state(database)), stored_(std::move(stored)),
          in_progress_(load_games_in_progress(database)) {}

    std::vector<std::string> run(const std::vector<OutsideGame>& handed_in) && {
        const OutsideGameChecks checks(database_, state_, stored_, handed_in);
        std::vector<EnteredGame> games(stored_.size());
        std::ranges::transform(stored_, games.begin(), &StoredEntry::game);
        games.insert(games.end(), checks.games().begin(), checks.games().end());
        const EnteredPlaces found = place(games);
        const std::span<const Fixture> new_places = std::span(found.places).subspan(stored_.size());
        if (std::ranges::any_of(new_places, std::bind_front(&GameEntry::is_extra, this))) {
            checks.refuse_if_all_are_known();
        }
        move_stored_games(found);
        store_new_games(handed_in, checks.games(), new_places);
        return std::move(events_);
    }

private:
    int stage_of(Fixture place) const { return state_.ledger.matches()[place.match].stage; }
    bool is_extra(Fixture place) const { return stage_of(place) == Encounter::unscheduled; }

    EnteredPlaces place(const std::vector<EnteredGame>& games) {
        KeptPlaces kept{load_replayed_places(database_)};
        for (const GameInProgress& game : in_progress_) {
            kept.begun_matches.insert(game.fixture.match);
        }
        const std::vector<Match>& matches = state_.ledger.matches();
        const std::vector<Encounter> before(matches.begin(), matches.end());
        EnteredPlaces found =
            place_entered_games(games, kept, state_.rules->schedule({}).format(), state_.ledger);
        std::vector<int> changed;
        for (int index = 0; index < std::ssize(matches); ++index) {
            if (index >= std::ssize(before) || !(before[index] == matches[index])) {
                changed.push_back(index);
            }
        }
        save_matches(database_, state_.ledger, changed);
        return found;
    }

    void move_stored_games(const EnteredPlaces& found) {
        for (const auto& [game, place] : state_.unplayed) {
            numbers_.add(game, place, found.turned_matches.contains(place.match));
        }
        for (const auto& [number, game, has_moves] : stored_) {
            numbers_.add(number, *game.place, found.turned_matches.contains(game.place->match));
        }
        for (std::size_t index = 0; index < stored_.size(); ++index) {
            numbers_.move(stored_[index].number, found.places[index]);
        }
        move_fixtures(database_, numbers_.changes());

        std::optional<Schedule> named_rounds;
        for (std::size_t index = 0; index < stored_.size(); ++index) {
            const Fixture place = found.places[index];
            if (stage_of(place) == stage_of(*stored_[index].game.place)) {
                continue;
            }
            if (!named_rounds) {
                named_rounds.emplace(state_.rules->schedule(state_.ledger)).replan();
            }
            const std::string round =
                is_extra(place) ? "" : named_rounds->format()->round_name(stage_of(place));
            const GameId game = stored_[index].number;
            note(EventKind::entry, game,
                 fmt::format("The entered {} now counts {}{}.",
                             describe_game(state_, find_game(database_, game).value()),
                             is_extra(place) ? how_it_counts(place) : "as a scheduled game",
                             round.empty() ? "" : " (" + round + ')'));
        }
    }

    std::string_view how_it_counts(Fixture place) const {
        return !is_extra(place) ? "in place of a scheduled game"
               : state_.rules->format->traits().counts_extra_games
                   ? "as an extra game"
                   : "as an extra game, which decides nothing";
    }

    /// They are numbered in the order of the schedule, and stored in the order of their entry.
    void store_new_games(const std::vector<OutsideGame>& handed_in,
                         const std::vector<EnteredGame>& games, std::span<const Fixture> places) {
        std::vector<std::size_t> order(games.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t index) {
            return std::tuple(is_extra(places[index]), stage_of(places[index]), places[index]);
        });
        std::map<GameId, Fixture> numbered;
        std::vector<FinishedGame> finished(games.size());
        std::vector<std::pair<GameId, const OutsideGame*>> records;
        for (const std::size_t index : order) {
            const std::optional<GameId> known = numbers_.game_at(places[index]);
            const GameId number = known ? *known : ++state_.last_game;
            if (!known) {
                numbered[number] = places[index];
            }
            const GameRecord& record = handed_in[index].record;
            finished[index] = {
                number,
                games[index].players,
                {record.moves, record.seconds, record.result, "", record.evaluations}};
            records.emplace_back(number, &handed_in[index]);
            note_entry({number, games[index].players, record.result}, places[index]);
        }
        save_fixtures(database_, numbered);
        save_games(database_, state_.rules->rules, finished);
        save_entered_records(database_, records);
    }

    void note_entry(const StoredGame& game, Fixture place) {
        note(EventKind::entry, game.game,
             fmt::format("Entered {}, played elsewhere, {}.", describe_game(state_, game),
                         how_it_counts(place)));
        const auto begun = std::ranges::find(in_progress_, game.game, &GameInProgress::game);
        if (begun != in_progress_.end() && !begun->progress.moves.empty()) {
            note(EventKind::interruption, game.game,
                 fmt::format("Game {} was in progress here, with the moves: {}", game.game,
                             to_string(begun->progress.moves)));
        }
    }

    void note(EventKind kind, GameId game, std::string text) {
        events_.push_back(
            save_event(database_, {.kind = kind, .text = std::move(text), .game = game}));
    }

    Database& database_;
    TournamentState state_;
    std::vector<StoredEntry> stored_;
    std::vector<GameInProgress> in_progress_;
    NumberedPlaces numbers_;
    std::vector<std::string> events_;
};

} // namespace

std::vector<std::string> enter_games(Database& database, const std::vector<OutsideGame>& games) {
    std::vector<std::string> events;
    database.transact([&](SQLite::Database&) {
        events = GameEntry(database, load_entered_games(database)).run(games);
    });
    return events;
}

std::vector<std::string> settle_entered_games(Database& database) {
    std::vector<std::string> events;
    database.transact([&](SQLite::Database&) {
        if (const auto rules = load_rules(database);
            rules && rules->format->traits().moves_entered_games()) {
            if (std::vector<StoredEntry> stored = load_entered_games(database); !stored.empty()) {
                events = GameEntry(database, std::move(stored)).run({});
            }
        }
    });
    return events;
}

} // namespace hexarena
