#include "formats/games/results/columns.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/games/record_fields.hpp"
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

constexpr std::array<std::string_view, 10> player_nouns{
    "player", "agent", "engine", "model", "program", "bot", "team", "net", "ai", "name"};

bool remove_affix(std::string_view& key, std::string_view affix) {
    if (key.starts_with(affix)) {
        key.remove_prefix(affix.size());
    } else if (key.ends_with(affix)) {
        key.remove_suffix(affix.size());
    } else {
        return false;
    }
    return true;
}

/// `player1` for `player1name` or `player1id`.
std::string_view core_of(std::string_view key) {
    for (const std::string_view ending : {"name", "id"}) {
        if (key.size() > ending.size() && key.ends_with(ending)) {
            return key.substr(0, key.size() - ending.size());
        }
    }
    return key;
}

/// `red` for `redplayer`, `1` for `agent1name` or `p1`, and `self` for `agent`.
std::string_view side_in(std::string_view key) {
    key = core_of(key);
    for (const std::string_view noun : player_nouns) {
        if (remove_affix(key, noun)) {
            return key.empty() ? "self" : key;
        }
    }
    if (key.size() == 2 && key[0] == 'p' && is_digit(key[1])) {
        return key.substr(1);
    }
    // A crosstable numbers its columns.
    return key.size() == 1 && is_digit(key[0]) ? "" : key;
}

/// Whose wins a column counts: `black` for `blackwins`, and an empty text for `totalwins`.
std::optional<std::string_view> owner_of_wins(std::string_view key) {
    for (const std::string_view filler : {"total", "games", "numberof", "num"}) {
        remove_affix(key, filler);
    }
    if (!remove_affix(key, "wins") && !remove_affix(key, "won")) {
        return std::nullopt;
    }
    for (const std::string_view filler : {"by", "for"}) {
        key.remove_prefix(key.starts_with(filler) ? filler.size() : 0);
    }
    return key == "n" ? "" : key;
}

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

    /// A name is preferred to a number.
    ColumnPlace of_side(std::string_view side) const {
        const auto is_name = [&](const std::string& key) {
            return side_in(key) == side && !key.ends_with("id");
        };
        const ColumnPlace name = first_where(is_name);
        return name ? name : first_where([&](const auto& key) { return side_in(key) == side; });
    }

    bool take_players(ColumnPlace first, ColumnPlace second, bool are_seats) {
        if (!first || !second || first == second) {
            return false;
        }
        table_.players = {{*first, *second}};
        table_.has_seats = are_seats;
        for (const Seat seat : both_seats) {
            table_.sides[seat] = side_in(key_of(seat));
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
                   is_one_of(side_in(key), {"first", "starter", "starting", "opener"});
        };
        return core_of(key_of(Seat::first)) == "player1" && !first_where(tells_seat);
    }

    const std::string& key_of(Seat seat) const { return table_.headings[table_.players[seat]]; }

    ColumnPlace own_wins() const {
        return first_where([](const auto& key) { return owner_of_wins(key) == ""; });
    }

    /// `p1wins` belongs to `player1`, but beside `agent1` it may count the wins of a seat.
    ColumnPlace wins_of(Seat seat) const {
        const std::string_view core = core_of(key_of(seat));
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
        const std::string core(core_of(key_of(Seat::first)));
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
        return table_.winner.has_value();
    }

    void find_labels() {
        table_.date = chosen_or("date", headed({"date"}));
        table_.event = chosen_or("event", headed({"event"}));
        table_.round = chosen_or("round", headed({"round"}));
        table_.reason = headed({"reason"});
        table_.pair = headed({"pair"});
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

std::string heading_key(std::string_view heading) {
    std::string key = to_lower(heading);
    std::erase_if(
        key, [](char c) { return is_space(c) || c == '_' || c == '-' || c == '.' || c == '#'; });
    return key;
}

bool may_head_results(std::string_view line) {
    const std::string lower = to_lower(line);
    return std::ranges::any_of(
        HeadingWords{"win", "won", "result", "outcome", "victor", "opponent"},
        [&](std::string_view word) { return lower.find(word) != lower.npos; });
}

ResultColumns locate_columns(const std::vector<std::string>& headings,
                             const TableChoices& choices) {
    return ColumnFinder(headings, choices).find();
}

} // namespace hexarena
