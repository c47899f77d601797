// Random histories of a stored tournament, with its standings checked against the model after every
// step. HEXARENA_HISTORIES sets how many there are of each format.

#include <cmath>
#include <deque>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/random.hpp"
#include "lib/event/config/run_flags.hpp"
#include "lib/event/run/run.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/game/record/identity.hpp"
#include "tests/event/formats/simulation.hpp"
#include "tests/model/event_model.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/scripted_executor.hpp"

namespace hexarena::test {
namespace {

using Place = std::pair<EventModel::Pairing, int>;

class History : public RunObserver {
public:
    History(const std::string& format, int seed, std::filesystem::path database)
        : random_(derive_seed(seed, format)), path_(std::move(database)) {
        model_ = {.format = format,
                  .games = 1 + below(4),
                  .playoffs = below(3),
                  .rounds = 1 + below(4),
                  .sprt = {0, 300},
                  .players = format == "sprt" ? 2 : 2 + below(5)};
        model_.challengers = 1 + below(std::min(3, model_.players - 1));
        model_.games = format == "sprt" ? 16 + 4 * model_.games : model_.games;
        for (int player = 0; player < model_.players; ++player) {
            model_.lineup.push_back(player);
        }
    }

    void unfold() {
        const std::vector<std::function<void()>> steps{[&] { run(below(12)); },
                                                       [&] { run(1000); },
                                                       [&] { change_settings(); },
                                                       [&] { overrule(); },
                                                       [&] { overrule(); },
                                                       [&] { replay(1); },
                                                       [&] { replay(below(40)); },
                                                       [&] { enter_any_game(); },
                                                       [&] { enter_all_open_games(); },
                                                       [&] { withdraw_or_reinstate(); }};
        run(1 + below(12));
        for (int step = 0; step < 12 && !testing::Test::HasFailure(); ++step) {
            compare();
            steps[below(std::ssize(steps))]();
        }
        run(1000);
        compare();
        EXPECT_TRUE(model_.verdict().complete);
    }

    /// An event that is only entered, game by game, with either player opening each match. Then
    /// the same facts arrive in other orders. A Swiss has only games, since the pairings that are
    /// made before a withdrawal or a ruling are facts too. So are those that follow from the game
    /// of a rematch, if that is entered before the first meeting.
    void unfold_from_records() {
        set_up_event({configuration(), {.database = path_}}, [](const std::string&) {});
        const std::filesystem::path empty = path_.string() + ".empty";
        copy_file(path_, empty, std::filesystem::copy_options::overwrite_existing);
        for (compare(); !model_.verdict().complete && !testing::Test::HasFailure(); compare()) {
            const int step = is("swiss") ? 2 : below(12);
            if (const int player = below(model_.players); step == 0 && model_.is_in(player)) {
                withdraw(player, static_cast<WithdrawalTerms>(below(3)));
            } else if (step == 1) {
                overrule();
            } else {
                enter_next_game();
            }
        }
        const std::string standings = standings_text();
        for (int order = 0; order < 2 && !(is("swiss") && has_rematch()); ++order) {
            copy_file(empty, path_, std::filesystem::copy_options::overwrite_existing);
            repeat_facts_in_any_order();
            EXPECT_EQ(standings_text(), standings);
        }
    }

    std::string story; ///< What has happened, for a failure's message.

private:
    /// Something that the organiser has told the tournament. Those of one thread depend on each
    /// other, as a ruling does on its game, or a withdrawal on the one before it.
    struct Fact {
        int thread = 0;
        std::function<void()> tell;
    };

    void request(const OrganiserRequest& change) {
        submit(path_, change, [](const std::string&) {});
    }

    bool has_rematch() const {
        std::set<std::pair<int, int>> met;
        return std::ranges::any_of(model_.results, [&](const auto& match) {
            return !match.second.empty() && !met.emplace(match.first.low, match.first.high).second;
        });
    }

    void repeat_facts_in_any_order() {
        std::map<int, std::deque<Fact>> threads;
        std::vector<int> turns;
        for (const Fact& fact : facts_) {
            threads[fact.thread].push_back(fact);
            turns.push_back(fact.thread);
        }
        random_.shuffle(turns);
        story += fmt::format("again in the order {}\n", fmt::join(turns, " "));
        for (const int thread : turns) {
            threads[thread].front().tell();
            threads[thread].pop_front();
        }
    }

    std::string standings_text() const {
        Database database(path_, Database::Access::read);
        const TournamentStatus status = load_status(database);
        return fmt::format("{}{} to play, won by {}", to_text(standings_table(status)),
                           status.games_left, fmt::join(status.champions, " "));
    }

    int below(std::int64_t bound) { return static_cast<int>(random_.below(bound)); }
    static std::string name_of_player(int player) { return std::to_string(player); }
    bool is(std::string_view format) const { return model_.format == format; }

    void run(int games) {
        story += fmt::format("run {} with games {}, playoffs {}, rounds {}, line-up {}\n", games,
                             model_.games, model_.playoffs, model_.rounds,
                             fmt::join(model_.lineup, " "));
        const ScriptedExecutor single_file(
            [this](const GameJob& job) { return std::vector{play(job)}; }, 1, games);
        Run({configuration(),
             {.database = path_, .accept_changes = true, .executors = single_file.as_only_kind()}},
            *this, never_stop)
            .play();
    }

    TournamentConfig configuration() const {
        RunFlags flags;
        for (const int player : model_.lineup) {
            flags.engines.push_back(name_of_player(player) + "=human");
        }
        TournamentConfig config = make_config(flags);
        config.rules.pass = PassPolicy::allow;
        const std::map<std::string, std::string> own_keys{
            {"round-robin", fmt::format(R"("playoffs": {})", model_.playoffs)},
            {"knockout", fmt::format(R"("playoffs": {})", model_.playoffs)},
            {"gauntlet", fmt::format(R"("challengers": {})", model_.challengers)},
            {"swiss", fmt::format(R"("rounds": {})", model_.rounds)},
            {"sprt", fmt::format(R"("sprt": {{"elo1": {}}})", model_.sprt.elo1)},
            {"adaptive", fmt::format(R"("adaptive": {{"budget": {}}})", 6 * model_.games)},
            {"ladder", ""}};
        config.rules.format = format_named(model_.format, model_.games, own_keys.at(model_.format));
        return config;
    }

    void on_start() override { model_.renew_promises(); }

    void on_progress(const Schedule& schedule) override {
        learn_places_of_entered_games(schedule.ledger(), *schedule.format());
        learn_pairings(schedule.ledger());
    }

    GameOutcome play(const GameJob& job) {
        const int first = std::stoi(job.entrants[Seat::first].engine.name);
        const int second = std::stoi(job.entrants[Seat::second].engine.name);
        const auto place = open_place(model_.verdict(), first, second);
        const int winner = below(8) == 0 ? EventModel::nobody : pick_winner(first, second);
        story += fmt::format("  game {}: {} - {}, won by {}\n", job.game, first, second, winner);
        EXPECT_TRUE(place) << "a game was played that the rules do not ask for";
        note_result(job.game, place.value_or(Place()), winner);

        PlayedGame played{job.terms.opening};
        const int passes = winner == EventModel::nobody ? 2 : winner == second ? 1 : 0;
        played.moves.insert(played.moves.end(), passes, Move::pass());
        played.seconds.resize(played.moves.size());
        if (winner != EventModel::nobody) {
            played.result =
                Result{winner == first ? Seat::first : Seat::second, Reason::resignation};
        }
        return {job.game, played};
    }

    /// Ties are what is hard, so the first seat mostly wins; but a test needs a verdict at times.
    int pick_winner(int first, int second) {
        return below(3) > 0 ? (is("sprt") ? std::min(first, second) : first) : second;
    }

    std::optional<Place> open_place(const EventModel::Verdict& verdict, int first,
                                    int second) const {
        for (const auto& [match, number] : verdict.open) {
            if (match.has(first) && match.has(second) &&
                model_.first_seat(match, number) == first) {
                return Place(match, number);
            }
        }
        return std::nullopt;
    }

    void note_result(GameId game, Place place, int winner) {
        places_[game] = place;
        model_.results[place.first][place.second] = winner;
    }

    void change_settings() {
        const bool has_begun = model_.last_stage_begun() >= 0;
        const int change = below(4);
        if (is("knockout")) {
            return;
        }
        if (change == 0 || is("sprt")) {
            model_.games = is("sprt") ? 16 + 4 * below(6) : 1 + below(5);
        } else if (change == 1) {
            model_.playoffs = below(3);
            model_.rounds = 1 + below(5);
        } else if (change == 2 && has_begun) {
            model_.lineup.push_back(model_.players++);
        } else if (has_begun && std::ssize(model_.lineup) > std::max(2, model_.challengers + 1)) {
            model_.leavers.try_emplace(model_.lineup.back(), EventModel::Leaver{"stand", ++clock_});
            model_.lineup.pop_back();
        }
        run(below(4));
    }

    GameId any_game() { return std::next(places_.begin(), below(std::ssize(places_)))->first; }

    void overrule() {
        if (places_.empty()) {
            return;
        }
        const GameId game = any_game();
        const EventModel::Pairing match = places_[game].first;
        const int winner = std::array{match.low, match.high, EventModel::nobody}[below(3)];
        story += fmt::format("overrule game {} for {}\n", game, winner);
        const std::string name = winner < 0 ? "none" : name_of_player(winner);
        if (const auto entry = entries_.find(game); entry != entries_.end()) {
            const GameRecord record = entry->second;
            facts_.push_back({std::stoi(record.name), [=, this] {
                                  request(OverruleRequest{number_of(record), name, "a test"});
                              }});
        }
        request(OverruleRequest{game, name, "a test"});
        note_result(game, places_[game], winner);
    }

    void replay(int count) {
        for (; count > 0 && !places_.empty(); --count) {
            const GameId game = any_game();
            const auto [match, number] = places_[game];
            EventModel after = model_;
            after.results[match].erase(number);
            try {
                request(ReplayRequest{game});
            } catch (const UsageError&) {
                const bool is_round_dropped = is("swiss") && match.stage >= model_.rounds;
                EXPECT_TRUE(is_round_dropped || !after.verdict().open.contains({match, number}))
                    << "game " << game;
                continue;
            }
            story += fmt::format("replay game {}\n", game);
            model_ = after;
            places_.erase(game);
            replayed_.insert({match, number});
            compare();
        }
    }

    void withdraw_or_reinstate() {
        const int player = model_.lineup[below(std::ssize(model_.lineup))];
        const auto terms = static_cast<WithdrawalTerms>(below(3));
        const std::string word(name_of(terms));
        if (!model_.is_in(player) && (word == "stand" || model_.has_terms(player, word))) {
            story += fmt::format("reinstate {}\n", player);
            request(ReinstateRequest{name_of_player(player)});
            model_.leavers.erase(player);
            return;
        }
        withdraw(player, terms);
    }

    void withdraw(int player, WithdrawalTerms terms) {
        const std::string word(name_of(terms));
        story += fmt::format("withdraw {} on the terms {}\n", player, word);
        facts_
            .emplace_back(
                Fact{0, [=, this] { request(WithdrawRequest{name_of_player(player), terms}); }})
            .tell();
        model_.leavers.try_emplace(player, EventModel::Leaver{word, ++clock_}).first->second.terms =
            word;
        const std::map<EventModel::Pairing, int> before = model_.promised;
        compare();
        EXPECT_TRUE(!is("swiss") || std::ranges::includes(model_.promised, before))
            << "a withdrawal undid a pairing";
    }

    GameRecord record_of(int first, int second, int winner) {
        story += fmt::format("enter {} - {}, won by {}\n", first, second, winner);
        ++entered_;
        return {.players = {{name_of_player(first), name_of_player(second)}},
                .moves = {Move::stone({entered_ % 11, 0}), Move::stone({entered_ / 11 % 11, 1}),
                          Move::stone({entered_ / 121, 2})},
                .result = Result{winner == first ? Seat::first : Seat::second, Reason::resignation},
                .name = std::to_string(entered_)};
    }

    GameId number_of(const GameRecord& record) const {
        Database database(path_, Database::Access::read);
        return index_games(database).at({std::stoi(record.players[Seat::first]),
                                         std::stoi(record.players[Seat::second]),
                                         stored_moves_hash(record.moves, {})});
    }

    /// Learns the games' numbers.
    void enter(const std::vector<GameRecord>& records, const std::vector<Place>& places) {
        EnterRequest entry;
        for (const GameRecord& record : records) {
            entry.games.push_back({record});
        }
        facts_.emplace_back(Fact{entered_, [=, this] { request(entry); }}).tell();
        for (std::size_t index = 0; index < records.size(); ++index) {
            const GameId game = number_of(records[index]);
            places_[game] = places[index];
            entries_[game] = records[index];
        }
    }

    void enter_next_game() {
        const auto open = model_.verdict().open;
        const EventModel::Pairing match = std::next(open.begin(), below(std::ssize(open)))->first;
        const Place place = *open.lower_bound({match, 0});
        if (model_.results[match].empty()) {
            model_.openers[match] = below(2) == 0 ? match.low : match.high;
        }
        const int first = model_.first_seat(match, place.second);
        const int winner = model_.results[match][place.second] =
            pick_winner(first, match.rival_of(first));
        enter({record_of(first, match.rival_of(first), winner)}, {place});
    }

    /// Where entered games may move, the model is told their places. In the other formats they
    /// must be where it has put them.
    void learn_places_of_entered_games(const Ledger& ledger, const Format& format) {
        if (entries_.empty() || !format.traits().moves_entered_games()) {
            return;
        }
        Database database(path_, Database::Access::read);
        const std::vector<StoredEntry> stored = load_entered_games(database);
        std::map<GameId, int> winners;
        for (const StoredEntry& entry : stored) {
            const auto [match, number] = places_.at(entry.number);
            winners[entry.number] = model_.results[match].extract(number).mapped();
        }
        for (const auto& [number, game, has_moves] : stored) {
            const Match& match = ledger.matches()[game.place->match];
            const auto pairing = EventModel::pairing(match.stage, match.a, *match.b);
            EXPECT_EQ(match.players_in(game.place->number), entered_seats(number));
            model_.openers[pairing] = match.a;
            note_result(number, {pairing, game.place->number}, winners[number]);
        }
    }

    PerSeat<PlayerId> entered_seats(GameId game) const {
        const PerSeat<std::string>& names = entries_.at(game).players;
        return {{std::stoi(names[Seat::first]), std::stoi(names[Seat::second])}};
    }

    /// A playoff is left out, since it may be the extra games that call for it.
    void expect_no_room_for_extra_games(const EventModel::Verdict& verdict) const {
        for (const auto& [game, place] : places_) {
            if (place.first.stage == EventModel::extra) {
                const auto [first, second] = entered_seats(game).values;
                const auto room = open_place(verdict, first, second);
                EXPECT_TRUE(!room || replayed_.contains(*room) ||
                            (is("round-robin") && room->first.stage > 0))
                    << "game " << game;
            }
        }
    }

    /// A game that the rules ask for, or else an extra one where those can never move into a round.
    void enter_any_game() {
        const int first = below(model_.players);
        const int second = (first + 1 + below(model_.players - 1)) % model_.players;
        auto place = open_place(model_.verdict(), first, second);
        if (!model_.is_in(first) || !model_.is_in(second) ||
            (!place && (is("swiss") || is("knockout")))) {
            return;
        }
        if (!place) {
            const auto match = EventModel::pairing(EventModel::extra, first, second);
            const std::map<int, int>& extras = model_.results[match];
            place = Place(match, extras.empty() ? 0 : extras.rbegin()->first + 1);
        }
        const int winner = pick_winner(first, second);
        model_.results[place->first][place->second] = winner;
        enter({record_of(first, second, winner)}, {*place});
    }

    /// As far as the model can pair it, the rest of the tournament, in one shuffled file.
    void enter_all_open_games() {
        std::vector<std::pair<GameRecord, Place>> games;
        for (auto open = model_.verdict().open; !open.empty(); open = model_.verdict().open) {
            const auto [match, number] = *open.begin();
            const int first = model_.first_seat(match, number);
            const int winner = pick_winner(first, match.rival_of(first));
            model_.results[match][number] = winner;
            games.emplace_back(record_of(first, match.rival_of(first), winner),
                               Place(match, number));
        }
        random_.shuffle(games);
        std::vector<GameRecord> records;
        std::vector<Place> places;
        for (const auto& [record, place] : games) {
            records.push_back(record);
            places.push_back(place);
        }
        enter(records, places);
    }

    /// Takes over the pairings that the model cannot make, and checks what it can of them.
    void learn_pairings(const Ledger& ledger) {
        std::map<EventModel::Pairing, int> paired;
        for (const Match& match : ledger.matches()) {
            const auto pairing =
                EventModel::pairing(match.stage, match.a, match.b.value_or(match.a));
            if (match.length > 0) {
                model_.openers[pairing] = match.a;
                paired[pairing] = match.length;
            }
        }
        if (model_.ranks_by_rating()) {
            for (const auto& [match, length] : model_.promised) {
                EXPECT_TRUE(match.stage > model_.last_stage_begun() || paired[match] == length);
            }
            model_.promised = paired;
        } else if (is("swiss")) {
            learn_swiss_rounds(paired);
        }
    }

    void learn_swiss_rounds(const std::map<EventModel::Pairing, int>& paired) {
        const int begun = model_.last_stage_begun();
        std::map<int, int> least;
        for (const auto& [match, length] : model_.promised) {
            if (match.stage <= begun) {
                least[match.stage] = length;
                EXPECT_TRUE(paired.contains(match)) << "a round that had begun was paired anew";
            }
        }
        std::map<int, std::set<int>> seated;
        model_.promised.clear();
        for (const auto& [match, length] : paired) {
            // A round without a result may have been paired under an earlier number of games.
            least.try_emplace(match.stage, length);
            model_.promised[match] = std::max(model_.games, least[match.stage]);
            EXPECT_TRUE(match.stage <= begun || match.stage < model_.rounds);
            for (const int player : std::set{match.low, match.high}) {
                EXPECT_TRUE(seated[match.stage].insert(player).second) << "paired twice in a round";
            }
        }
        const EventModel::Verdict verdict = model_.verdict();
        if (!verdict.open.empty()) {
            EXPECT_LE(seated.rbegin()->first, std::max(begun, verdict.open.begin()->first.stage))
                << "a round was paired before the one before it had ended";
        } else if (model_.players - std::ssize(model_.leavers) > 1) {
            EXPECT_GE(std::ssize(seated), model_.rounds) << "a round is missing";
        }
    }

    /// Groups that never met are put in order of size, and then of their first players.
    void learn_ratings(const std::vector<ListedPlayer>& players) {
        std::map<int, std::set<int>> groups;
        for (const ListedPlayer& player : players) {
            groups[player.rating.group].insert(std::stoi(player.name));
        }
        model_.ratings.clear();
        for (const ListedPlayer& player : players) {
            const std::set<int>& group = groups[player.rating.group];
            model_.ratings[std::stoi(player.name)] = {
                *group.begin() - model_.players * static_cast<int>(group.size()),
                std::round(player.rating.elo * 100)};
        }
    }

    void compare() {
        Database database(path_, Database::Access::read);
        const TournamentStatus status = load_status(database);
        model_.renew_promises();
        learn_places_of_entered_games(status.ledger, *status.format);
        learn_pairings(status.ledger);
        learn_ratings(status.ratings.players);
        const EventModel::Verdict expected = model_.verdict();
        if (status.format->traits().moves_entered_games()) {
            expect_no_room_for_extra_games(expected);
        }
        EXPECT_EQ(status.is_complete(), expected.complete);
        EXPECT_EQ(std::set(status.champions.begin(), status.champions.end()), expected.champions);
        EXPECT_EQ(status.games_played, std::ssize(places_));
        EXPECT_EQ(is("sprt") ? status.format->test()->verdict() : SprtVerdict::inconclusive,
                  expected.sprt);
        for (const Standing& line : status.standings) {
            const auto figures = [](const auto& of) {
                return std::array{of.rank,   of.points,       of.wins,
                                  of.losses, of.forfeit_wins, of.forfeit_losses,
                                  of.byes,   of.reach,        of.deciding_points};
            };
            EXPECT_EQ(figures(line), figures(expected.lines[line.player]))
                << "player " << line.player;
        }
        std::int64_t open = 0;
        for (const Round& round : status.rounds) {
            for (const auto& [score, winner] : round.matches) {
                open += score.open;
                const auto match = EventModel::pairing(round.number - 1, score.sides[0].player,
                                                       score.sides[1].player);
                EXPECT_TRUE(!is("knockout") ||
                            winner.value_or(-1) == std::max(-1, expected.winners.at(match)));
            }
        }
        EXPECT_EQ(open, std::ssize(expected.open));
        EXPECT_EQ(status.ratings.games, std::ranges::count_if(places_, [&](const auto& game) {
                      return model_.result(game.second.first, game.second.second) !=
                             EventModel::nobody;
                  }));
    }

    Random random_;
    std::filesystem::path path_;
    EventModel model_;
    std::map<GameId, Place> places_; ///< Of the games that have a result.
    std::map<GameId, GameRecord> entries_;
    std::set<Place> replayed_;
    std::vector<Fact> facts_;
    int clock_ = 0;
    int entered_ = 0;
};

void unfold_histories(const std::string& format, void (History::*unfold)()) {
    const char* wish = std::getenv("HEXARENA_HISTORIES");
    const int histories = wish == nullptr ? 30 : parse_number<int>(wish).value();
    const Sandbox box;
    for (int seed = 0; seed < histories; ++seed) {
        std::filesystem::remove(box / "t.db");
        History history(format, seed, box / "t.db");
        EXPECT_NO_THROW((history.*unfold)());
        ASSERT_FALSE(testing::Test::HasFailure()) << "history " << seed << ":\n" << history.story;
    }
}

} // namespace

class Histories : public testing::TestWithParam<std::string> {};

TEST_P(Histories, GiveTheStandingsOfTheNaiveModel) {
    unfold_histories(GetParam(), &History::unfold);
}

class EnteredFacts : public testing::TestWithParam<std::string> {};

TEST_P(EnteredFacts, GiveTheSameStandingsInAnyOrder) {
    unfold_histories(GetParam(), &History::unfold_from_records);
}

INSTANTIATE_TEST_SUITE_P(Random, EnteredFacts,
                         testing::Values("round-robin", "gauntlet", "swiss", "knockout"));

// The model does not know tunings, which tests/event/formats covers.
INSTANTIATE_TEST_SUITE_P(Random, Histories,
                         testing::Values("round-robin", "gauntlet", "swiss", "knockout", "sprt",
                                         "adaptive", "ladder"));

} // namespace hexarena::test
