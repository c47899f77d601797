#include "formats/games/results/columns.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <map>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/games/record_fields.hpp"
#include "formats/games/results/headings.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

using HeadingWords = std::initializer_list<std::string_view>;

struct SidePair {
    std::string_view first, second;
    bool are_seats;
};

/// In order of preference. Programs that write `Agent1` and `Agent2` keep those columns while the
/// agents take turns to open, so only `Player 1` is known to be a seat.
constexpr std::array<SidePair, 9> side_pairs{{{"first", "second", true},
                                              {"black", "white", true},
                                              {"red", "blue", true},
                                              {"1", "2", false},
                                              {"a", "b", false},
                                              {"0", "1", false},
                                              {"home", "away", false},
                                              {"self", "opponent", false},
                                              {"winner", "loser", false}}};

class ColumnFinder {
public:
    ColumnFinder(const std::vector<std::string>& written, const TableChoices& choices)
        : written_(written) {
        table_.headings.resize(written.size());
        std::ranges::transform(written, table_.headings.begin(), heading_key);
        for (const auto& [role, heading] : choices.columns) {
            const ColumnPlace place = headed({heading_key(heading)});
            if (!place) {
                table_.remark = fmt::format("--columns names {}, which this table does not have",
                                            in_quotes(heading));
                chosen_.clear();
                break;
            }
            chosen_[role] = *place;
        }
    }

    ResultColumns find() && {
        const bool has_players = find_players();
        const bool has_outcome = has_players && find_outcome();
        using enum ResultColumns::Sign;
        table_.sign = has_outcome                                 ? all
                      : has_players                               ? players
                      : headed({"winner", "loser"}) || own_wins() ? outcome
                                                                  : none;
        if (has_outcome) {
            find_labels();
            check_for_twins();
        } else {
            describe_lack(has_players);
        }
        return std::move(table_);
    }

private:
    template <typename Test>
    ColumnPlace first_where(Test test) const {
        const auto found = std::ranges::find_if(table_.headings, test);
        return found == table_.headings.end() ? ColumnPlace() : found - table_.headings.begin();
    }

    /// The column with the earliest of these headings that the table has.
    ColumnPlace headed(HeadingWords words) const {
        for (const std::string_view word : words) {
            if (const auto place = first_where([&](const auto& key) { return key == word; })) {
                return place;
            }
        }
        return std::nullopt;
    }

    ColumnPlace chosen(const char* role) const {
        const auto found = chosen_.find(role);
        return found == chosen_.end() ? ColumnPlace() : found->second;
    }

    ColumnPlace chosen_or(const char* role, ColumnPlace usual) const {
        return chosen(role) ? chosen(role) : usual;
    }

    ColumnPlace of_side(std::string_view side) const {
        ColumnPlace best;
        for (std::size_t place = 0; place < table_.headings.size(); ++place) {
            const std::string& key = table_.headings[place];
            if (heading_side(key) == side &&
                (!best || player_heading_rank(key) < player_heading_rank(table_.headings[*best]))) {
                best = place;
            }
        }
        return best;
    }

    bool take_players(ColumnPlace first, ColumnPlace second, bool are_seats) {
        if (!first || !second || first == second) {
            return false;
        }
        table_.players = {{*first, *second}};
        table_.has_seats = are_seats;
        for (const Seat seat : both_seats) {
            table_.sides[seat] = heading_side(key_of(seat));
        }
        return true;
    }

    bool find_players() {
        if (take_players(chosen("first"), chosen("second"), true) ||
            take_players(chosen("player"), chosen("opponent"), false)) {
            return true;
        }
        if (take_players(chosen("winner"), chosen("loser"), false)) {
            table_.sides = {{"winner", "loser"}};
            return true;
        }
        for (const auto& [first, second, are_seats] : side_pairs) {
            if (take_players(of_side(first), of_side(second), are_seats)) {
                table_.has_seats = are_seats || are_numbered_seats();
                return true;
            }
        }
        return take_players(headed({"first", "firstplayer", "player1", "black"}),
                            headed({"second", "secondplayer", "player2", "white"}), true);
    }

    /// Another column may say which of the two opened.
    bool are_numbered_seats() const {
        const auto tells_seat = [](const std::string& key) {
            return key.ends_with("color") || key.ends_with("colour") ||
                   is_one_of(heading_side(key), {"first", "starter", "starting", "opener"});
        };
        return heading_core(key_of(Seat::first)) == "player1" && !first_where(tells_seat);
    }

    const std::string& key_of(Seat seat) const { return table_.headings[table_.players[seat]]; }

    ColumnPlace own_wins() const {
        return first_where([](const auto& key) { return owner_of_wins(key) == ""; });
    }

    /// `p1wins` belongs to `player1`, but beside `agent1` it may count the wins of a seat.
    ColumnPlace wins_of(Seat seat) const {
        const std::string_view core = heading_core(key_of(seat));
        const std::string& side = table_.sides[seat];
        return first_where([&](const std::string& key) {
            const std::string_view owner = owner_of_wins(key).value_or("");
            return !owner.empty() && (owner == core || owner == side ||
                                      (core == "player" + side && owner == 'p' + side));
        });
    }

    void find_counts() {
        ColumnPlace wins = wins_of(Seat::first);
        ColumnPlace losses = wins_of(Seat::second);
        const std::string core(heading_core(key_of(Seat::first)));
        losses = losses ? losses : headed({core + "losses"});
        // Plain `wins` beside two colours could be either's.
        if (!is_one_of(table_.sides[Seat::first], {"black", "red"})) {
            wins = wins ? wins : own_wins();
            losses = losses ? losses : headed({"losses", "totallosses", "numlosses", "lost"});
            if (!wins && headed({"w"}) && headed({"l"})) {
                wins = headed({"w"});
                losses = headed({"l"});
                table_.draws = headed({"d"});
            }
        }
        table_.wins =
            chosen_or("wins", !wins && table_.names_winner_first() ? headed({"count"}) : wins);
        table_.losses = chosen_or("losses", losses);
        table_.draws = chosen_or(
            "draws", table_.draws ? table_.draws
                                  : headed({"draws", "ties", "drawn", "totaldraws", "numdraws"}));
        table_.games =
            chosen_or("games", headed({"games", "totalgames", "numgames", "ngames", "gamesplayed",
                                       "numberofgames", "matches", "played", "total", "n"}));
        // A column that was chosen for one count is not also found for another.
        for (const auto& [role, place] :
             {std::pair{"wins", &table_.wins}, {"losses", &table_.losses}}) {
            if (!chosen(role) && table_.wins == table_.losses) {
                place->reset();
            }
        }
    }

    bool find_outcome() {
        find_counts();
        if (table_.names_winner_first()) {
            // Nothing says how many of several games the loser won.
            return table_.wins || !headed({"games", "totalgames", "numgames"});
        }
        const bool has_counts = table_.wins && (table_.losses || table_.games);
        table_.winner =
            chosen_or("winner", headed({"winner", "winnername", "wonby", "winningplayer",
                                        "winningagent", "winneragent", "victor", "winnerid",
                                        "winnercolor", "winnercolour", "result", "outcome"}));
        if (has_counts && !chosen("winner") && (chosen("wins") || !table_.winner)) {
            table_.winner.reset();
            // A summary's `Player 1` usually played both seats.
            table_.has_seats &= chosen("first") || table_.sides[Seat::first] != "1";
            return true;
        }
        if (has_counts && !chosen("winner")) {
            table_.fault = fmt::format(
                "the table has both a winner and counts of wins; give --columns \"winner={}\" if a "
                "row is one game, or --columns \"wins={}\" if it is several",
                shown(*table_.winner), shown(*table_.wins));
        }
        table_.wins.reset();
        table_.times = chosen("games");
        if (const ColumnPlace count = headed({"count", "games", "numgames", "ngames"});
            count && table_.winner && !table_.times) {
            table_.remark = fmt::format(
                "each row is taken for one game, unless you give --columns \"games={}\"",
                shown(*count));
        }
        return table_.winner.has_value();
    }

    void find_labels() {
        table_.date = chosen_or("date", headed({"date"}));
        table_.event = chosen_or("event", headed({"event"}));
        table_.round = chosen_or("round", headed({"round"}));
        table_.reason = headed({"reason", "winmethod"});
        table_.pair = headed({"pair"});
        table_.seat = headed({"seat", "colour", "color", "side"});
        if (table_.winner && table_.has_seats && headed({"playhash", "gameid", "name"})) {
            for (const RecordField& field : row_fields()) {
                table_.fields.push_back(field.key == "round" ? table_.round
                                                             : headed({heading_key(field.key)}));
            }
        }
    }

    void check_for_twins() {
        for (const ColumnPlace place :
             {ColumnPlace(table_.players[Seat::first]), ColumnPlace(table_.players[Seat::second]),
              table_.winner, table_.wins, table_.wins ? table_.losses : std::nullopt}) {
            if (place && std::ranges::count(table_.headings, table_.headings[*place]) > 1) {
                table_.fault =
                    fmt::format("two columns are headed \"{}\"; rename one", shown(*place));
            }
        }
    }

    std::string shown(std::size_t place) const {
        const std::string quoted = in_quotes(written_[place]);
        return quoted.substr(1, quoted.size() - 2);
    }

    void describe_lack(bool has_players) {
        std::vector<std::string> headings;
        for (const std::string& heading :
             std::span(written_).first(std::min<std::size_t>(written_.size(), 12))) {
            headings.push_back(in_quotes(heading));
        }
        const char* what =
            has_players ? "the table names two players, but does not show who won"
            : own_wins()
                ? "the table seems to give totals of wins, without both players of each pairing"
                : "the table does not show who played";
        table_.fault = fmt::format(
            "{}. It has {}{}, and needs the columns first, second and winner, or player, opponent, "
            "wins and games. If they have other headings, map them as in --columns "
            "first=HEADING,second=HEADING,winner=HEADING",
            table_.remark.empty() ? what : table_.remark, fmt::join(headings, ", "),
            written_.size() > headings.size() ? " and more" : "");
    }

    const std::vector<std::string>& written_;
    std::map<std::string, std::size_t> chosen_;
    ResultColumns table_;
};

} // namespace

ResultColumns locate_columns(const std::vector<std::string>& headings,
                             const TableChoices& choices) {
    return ColumnFinder(headings, choices).find();
}

} // namespace hexarena
