#include "lib/event/schedule/entered_games.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <string_view>
#include <utility>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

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

/// Orders rounds such as "3", "Game 4" and "Playoff 1". Empty for a text that tells nothing.
std::vector<int> round_order(std::string_view round) {
    const std::string words = to_lower(round);
    const bool is_playoff = std::ranges::any_of(
        std::array{"playoff", "play-off", "play off", "tiebreak", "tie-break", "tie break"},
        [&](const char* word) { return words.find(word) != words.npos; });
    std::vector<int> order =
        leading_numbers(round.substr(std::ranges::find_if(round, is_digit) - round.begin()));
    if (is_playoff || !order.empty()) {
        order.insert(order.begin(), is_playoff ? 1 : 0);
    }
    return order;
}

/// The steps of one `place_entered_games`, and the state that they share.
class GamePlacer {
public:
    GamePlacer(const std::vector<EnteredGame>& games, const KeptPlaces& kept,
               const AnyFormat& format, Ledger& ledger)
        : games_(games), kept_(kept), unplanned_(format), traits_(format->traits()),
          ledger_(ledger), found_{.places = std::vector<Fixture>(games.size())} {}

    EnteredPlaces run() && {
        const int last_standing = traits_.pairs_rounds_again ? last_planned_stage() : -1;
        queue_up();
        if (traits_.pairs_from_results) {
            fill_matches_of_leavers();
        }
        if (traits_.pairs_rounds_again) {
            fill_rounds_as_they_were_paired(last_standing);
        }
        AnyFormat format = unplanned_;
        for (bool has_placed = true; has_placed;) {
            const std::size_t before = placed_;
            format->replan(ledger_);
            for (int match = 0; match < std::ssize(ledger_.matches()); ++match) {
                fill(match, ledger_.matches()[match].length);
            }
            has_placed = placed_ > before;
        }
        place_extra_games();
        return std::move(found_);
    }

private:
    using Seats = std::array<PlayerId, 2>;
    using Queue = std::deque<std::size_t>; ///< Indexes of games, in playing order.

    bool stays(Fixture place) const {
        const bool is_extra = ledger_.matches()[place.match].stage == Encounter::unscheduled;
        return kept_.replayed.contains(place) ||
               !(traits_.pairs_from_results || traits_.pairs_rounds_again ||
                 (traits_.has_rounds && is_extra));
    }

    /// Games that may move leave the ledger, so that they do not affect the pairing of the round to
    /// which they may belong.
    void queue_up() {
        std::map<std::pair<PlayerId, PlayerId>, Queue> by_opponents;
        for (std::size_t index = 0; const EnteredGame& game : games_) {
            if (game.place && stays(*game.place)) {
                found_.places[index++] = *game.place;
                continue;
            }
            if (game.place) {
                ledger_.match(game.place->match).forget(game.place->number);
            }
            by_opponents[std::minmax(game.players.values[0], game.players.values[1])].push_back(
                index++);
        }
        turns_.resize(games_.size());
        for (auto& [opponents, queue] : by_opponents) {
            sort_into_playing_order(queue);
            for (int turn = 0; const std::size_t index : queue) {
                turns_[index] = turn++;
                waiting_[games_[index].players.values].push_back(index);
            }
        }
        // A game without a date spoils the order only of those with its own seats.
        for (auto& [seats, queue] : waiting_) {
            sort_into_playing_order(queue);
        }
    }

    void sort_into_playing_order(Queue& queue) const {
        const auto sort_by = [&](auto key) {
            std::map<std::size_t, decltype(key(games_.front()))> keys;
            for (const std::size_t index : queue) {
                if ((keys[index] = key(games_[index])).empty()) {
                    return;
                }
            }
            std::ranges::stable_sort(queue, {},
                                     [&](std::size_t index) -> auto& { return keys[index]; });
        };
        sort_by([](const EnteredGame& game) { return leading_numbers(game.name); });
        sort_by([](const EnteredGame& game) { return round_order(game.round); });
        sort_by([](const EnteredGame& game) { return std::string_view(game.date); });
    }

    /// The games of a player who has left go where they would have gone before that.
    void fill_matches_of_leavers() {
        if (std::ssize(ledger_.active_players()) == ledger_.player_count) {
            return;
        }
        const Roster roster = ledger_.roster();
        Ledger everyone = ledger_;
        everyone.withdrawn.clear();
        everyone.departures.clear();
        for (PlayerId player = 0; player < ledger_.player_count; ++player) {
            if (everyone.place_of(player) == everyone.lineup.size()) {
                everyone.lineup.push_back(player);
            }
        }
        for (Encounter match : AnyFormat(unplanned_)->plan(everyone).encounters) {
            if (match.stage == 0 && match.b && has_games_for(match) &&
                !(roster.is_active(match.a) && roster.is_active(*match.b))) {
                const int length = std::exchange(match.length, 0);
                fill(ledger_.add(match), length);
            }
        }
    }

    int last_planned_stage() const {
        const std::vector<Encounter> planned = AnyFormat(unplanned_)->plan(ledger_).encounters;
        return planned.empty() ? -1 : planned.back().stage;
    }

    /// The rounds up to `last_standing` keep their pairings. Later ones follow a reopened round,
    /// and are paired again unless the games follow their old pairings.
    void fill_rounds_as_they_were_paired(int last_standing) {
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
                if (follows_old_pairings || stage <= last_standing) {
                    fill(match, ledger_.matches()[match].length);
                } else {
                    ledger_.match(match).length = 0;
                }
            }
        }
    }

    bool can_finish(int index) {
        const Match& match = ledger_.matches()[index];
        if (ledger_.open_games(match) == 0) {
            return true;
        }
        choose_opener(index, match.length);
        std::array<std::size_t, 2> needed{};
        for (int number = 0; number < match.length; ++number) {
            if (match.score(number) == GameScore::unplayed &&
                ++needed[number % 2] > waiting_for(match, number).size()) {
                return false;
            }
        }
        return true;
    }

    Queue& waiting_for(const Encounter& match, int number) {
        const auto found = waiting_.find(match.players_in(number).values);
        return found == waiting_.end() ? none_ : found->second;
    }

    bool has_games_for(const Encounter& match) {
        return !waiting_for(match, 0).empty() || !waiting_for(match, 1).empty();
    }

    /// The waiting games that a match would count if seats did not matter, in playing order.
    std::vector<std::size_t> games_that_count(Encounter encounter, int length) {
        const Queue& one = waiting_for(encounter, 0);
        const Queue& another = waiting_for(encounter, 1);
        std::vector<std::size_t> games(one.begin(), one.end());
        games.insert(games.end(), another.begin(), another.end());
        std::ranges::sort(games, {}, [&](std::size_t game) { return turns_[game]; });
        encounter.length = length;
        Match played(encounter);
        for (int number = 0; const std::size_t index : games) {
            const std::optional<Seat> winner = games_[index].winner;
            const bool has_seats = games_[index].players == played.players_in(number);
            played.record(number++, winner && !has_seats ? other(*winner) : winner);
        }
        games.resize(std::min<std::size_t>(games.size(), unplanned_->games_that_count(played)));
        return games;
    }

    /// In a match that has not begun, the opener is whoever has more of the games that count as the
    /// first player, or else was second in the last of them. That game then comes last, as the one
    /// that decides a match must.
    void choose_opener(int index, int length) {
        Match& match = ledger_.match(index);
        const auto replayed = kept_.replayed.lower_bound({index, 0});
        if (!traits_.moves_entered_games() || match.played() > 0 ||
            kept_.begun_matches.contains(index) ||
            (replayed != kept_.replayed.end() && replayed->match == index)) {
            return;
        }
        const std::vector<std::size_t> games = games_that_count(match, length);
        const auto is_opened_by_a = [&](std::size_t game) {
            return games_[game].players[Seat::first] == match.a;
        };
        const auto lead_of_a = 2 * std::ranges::count_if(games, is_opened_by_a) - std::ssize(games);
        if (lead_of_a < 0 || (lead_of_a == 0 && !games.empty() && is_opened_by_a(games.back()))) {
            std::swap(match.a, *match.b);
            if (!found_.turned_matches.insert(index).second) {
                found_.turned_matches.erase(index);
            }
        }
    }

    void fill(int index, int length) {
        const Match& match = ledger_.matches()[index];
        if (!match.b || length == 0 || !has_games_for(match)) {
            return;
        }
        choose_opener(index, length);
        for (auto place = kept_.replayed.lower_bound({index, 0});
             place != kept_.replayed.end() && *place < Fixture{index, length}; ++place) {
            Queue& queue = waiting_for(match, place->number);
            const auto fresh =
                std::ranges::find_if(queue, [&](auto game) { return !games_[game].place; });
            if (fresh != queue.end() && match.score(place->number) == GameScore::unplayed) {
                put(queue, fresh, *place);
            }
        }
        for (int number = 0; number < length && has_games_for(match); ++number) {
            Queue& queue = waiting_for(match, number);
            if (!queue.empty() && is_free({index, number})) {
                put(queue, queue.begin(), {index, number});
            }
        }
    }

    void place_extra_games() {
        for (auto& [seats, queue] : waiting_) {
            if (queue.empty()) {
                continue;
            }
            const int index = ledger_.add({Encounter::unscheduled, seats[0], seats[1]});
            for (int number = ledger_.matches()[index].a == seats[0] ? 0 : 1; !queue.empty();
                 number += 2) {
                if (is_free({index, number})) {
                    put(queue, queue.begin(), {index, number});
                }
            }
        }
    }

    bool is_free(Fixture place) const {
        return ledger_.matches()[place.match].score(place.number) == GameScore::unplayed &&
               !kept_.replayed.contains(place);
    }

    void put(Queue& queue, const Queue::iterator& entry, Fixture place) {
        const EnteredGame& game = games_[*entry];
        found_.places[*entry] = place;
        queue.erase(entry);
        ++placed_;
        Match& match = ledger_.match(place.match);
        match.record(place.number, game.winner);
        if (game.is_forfeit) {
            match.mark_as_forfeit(place.number);
        }
    }

    const std::vector<EnteredGame>& games_;
    const KeptPlaces& kept_;
    const AnyFormat& unplanned_;
    const FormatTraits& traits_;
    Ledger& ledger_;
    std::map<Seats, Queue> waiting_; ///< The games that are not yet placed.
    Queue none_;
    std::vector<int> turns_; ///< Each game's place in the playing order of its two players.
    std::size_t placed_ = 0;
    EnteredPlaces found_;
};

} // namespace

EnteredPlaces place_entered_games(const std::vector<EnteredGame>& games, const KeptPlaces& kept,
                                  const AnyFormat& format, Ledger& ledger) {
    return GamePlacer(games, kept, format, ledger).run();
}

} // namespace hexarena
