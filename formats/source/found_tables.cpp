#include "formats/source/found_tables.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "formats/text/unicode.hpp"

namespace hexarena {
namespace {

/// Numbers the players as loosely as a table may name them.
class LoosePlayers {
public:
    LoosePlayers(const ResultSet& results, const Aliases& aliases) : aliases_(aliases) {
        for (const std::string& name : results.names()) {
            of_rated_.push_back(number_of(name));
        }
    }

    RatedGame renumbered(RatedGame game) const {
        game.first = of_rated_[game.first];
        game.second = of_rated_[game.second];
        return game;
    }

    RatedGame game_of(const ResultRow& row) {
        const auto& [first, second] = row.record.players.values;
        return {number_of(resolve_alias(aliases_, first)),
                number_of(resolve_alias(aliases_, second)), row.first_score().value_or(0.5F),
                parse_day(row.record.date), GameGaps{.lacks_seats = !row.has_seats}};
    }

private:
    int number_of(std::string_view name) {
        return numbers_.try_emplace(folded(name_without_program(name)), numbers_.size())
            .first->second;
    }

    const Aliases& aliases_;
    std::map<std::string, int> numbers_;
    std::vector<int> of_rated_;
};

std::pair<int, int> pairing_of(const RatedGame& game) {
    return std::minmax(game.first, game.second);
}

/// The rated games that have moves, each of which one row may restate.
class RecordedOutcomes {
public:
    RecordedOutcomes(const ResultSet& results, const Aliases& aliases)
        : players_(results, aliases) {
        for (std::size_t index = 0; index < results.games().size(); ++index) {
            if (results.has_course(index)) {
                const RatedGame game = players_.renumbered(results.games()[index]);
                unmatched_.emplace(game.first, game.second, game.first_score, game.day);
                ++meetings_[pairing_of(game)];
            }
        }
    }

    /// Whether each row restates a record. None does unless, among the players whom both have
    /// paired, the table lists nearly all the records or the records have nearly all the rows.
    std::vector<bool> match(const HeldTable& rows) {
        std::vector<bool> restates(rows.size());
        std::vector<Outcome> matched;
        std::set<std::pair<int, int>> pairings;
        std::size_t listed = 0;
        std::size_t recorded = 0;
        for (std::size_t index = 0; index < rows.size() && !unmatched_.empty(); ++index) {
            const ResultRow row = rows.row(index);
            const RatedGame game = players_.game_of(row);
            const auto met = meetings_.find(pairing_of(game));
            if (met == meetings_.end() || !row.record.result || row.is_repeat) {
                continue;
            }
            ++listed;
            recorded += pairings.insert(met->first).second ? met->second : 0;
            if (const auto record = find(game); record != unmatched_.end()) {
                matched.push_back(unmatched_.extract(record).value());
                restates[index] = true;
            }
        }
        if (100 * matched.size() < 99 * std::min(listed, recorded)) {
            unmatched_.insert(matched.begin(), matched.end());
            restates.assign(rows.size(), false);
        }
        return restates;
    }

private:
    using Outcome = std::tuple<int, int, float, Day>;
    using Place = std::multiset<Outcome>::const_iterator;

    Place find(const RatedGame& game) const {
        const auto seated = find(game.first, game.second, game.first_score, game.day);
        return seated == unmatched_.end() && game.gaps.lacks_seats
                   ? find(game.second, game.first, 1 - game.first_score, game.day)
                   : seated;
    }

    /// The days count only if both are known.
    Place find(int first, int second, float score, Day day) const {
        if (const auto exact = unmatched_.find({first, second, score, day});
            exact != unmatched_.end()) {
            return exact;
        }
        const auto earliest = unmatched_.lower_bound({first, second, score, no_day});
        const bool fits = earliest != unmatched_.end() &&
                          *earliest == Outcome(first, second, score,
                                               day == no_day ? std::get<3>(*earliest) : no_day);
        return fits ? earliest : unmatched_.end();
    }

    LoosePlayers players_;
    std::multiset<Outcome> unmatched_;
    std::map<std::pair<int, int>, std::size_t> meetings_;
};

} // namespace

void HeldTable::add(ResultRow row) {
    Game game{std::exchange(row.record.players, {}), std::exchange(row.record.result, {})};
    row.line = 0;
    if (rests_.empty() || rests_.back() != row) {
        rests_.push_back(std::move(row));
    }
    game.rest = rests_.size() - 1;
    games_.push_back(std::move(game));
}

ResultRow HeldTable::row(std::size_t index) const {
    const auto& [players, result, rest] = games_[index];
    ResultRow row = rests_[rest];
    row.record.players = players;
    row.record.result = result;
    return row;
}

bool FoundTables::hold(const ResultRow& row, const Input& input) {
    if (input.is_named || row.record.digest) {
        return false;
    }
    std::deque<HeldTable>& tables = row.counts ? counts_ : games_;
    if (tables.empty() || tables.back().file() != input.name) {
        tables.emplace_back(input.name);
    }
    tables.back().add(row);
    return true;
}

void FoundTables::release_games() {
    if (games_.empty()) {
        return;
    }
    RecordedOutcomes records(results_, aliases_);
    for (const HeldTable& table : std::exchange(games_, {})) {
        const std::vector<bool> restates = records.match(table);
        for (std::size_t index = 0; index < table.size(); ++index) {
            visit_(table.row(index), table.file(), restates[index]);
        }
    }
}

void FoundTables::release_counts() const {
    if (counts_.empty()) {
        return;
    }
    LoosePlayers players(results_, aliases_);
    std::set<std::pair<int, int>> met;
    for (const RatedGame& game : results_.games()) {
        met.insert(pairing_of(players.renumbered(game)));
    }
    for (const HeldTable& table : counts_) {
        for (std::size_t index = 0; index < table.size(); ++index) {
            const ResultRow row = table.row(index);
            visit_(row, table.file(), met.contains(pairing_of(players.game_of(row))));
        }
    }
}

} // namespace hexarena
