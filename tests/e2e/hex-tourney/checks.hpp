#pragma once

#include "tests/support/json_output.hpp"
#include "tests/support/league.hpp"

namespace hexarena::test {

MATCHER_P(EndsBy, reason, "") {
    *result_listener << (arg.result ? name_of(arg.result->reason) : "undecided") << " after "
                     << to_string(arg.moves);
    return arg.result && arg.result->reason == reason;
}

inline json status_of(const League& league) {
    return printed_json(league, "hex-tourney status t.db");
}

/// The texts of the recorded events, one to a line.
inline std::string events_of(const League& league) {
    const json status = status_of(league);
    std::string lines;
    for (const json& event : status["events"]) {
        lines += event["text"].get<std::string>() + '\n';
    }
    return lines;
}

/// One figure of the standings, by name, with 0 for none.
inline std::map<std::string, int> column_of(const json& status, const std::string& key) {
    std::map<std::string, int> column;
    for (const json& line : status["standings"]) {
        column[line["name"]] = line[key].is_null() ? 0 : line[key].get<int>();
    }
    return column;
}

using Column = std::map<std::string, int>;

inline std::vector<std::string> champions_of(const League& league) {
    return status_of(league)["champions"];
}

/// Each game's players, moves and winner, which is all that must not depend on timing.
inline std::vector<std::string> essence_of(const std::vector<GameRecord>& games) {
    std::vector<std::string> lines;
    lines.reserve(games.size());
    for (const GameRecord& game : games) {
        lines.push_back(game.players[Seat::first] + ' ' + game.players[Seat::second] + ' ' +
                        to_string(game.moves) + ' ' + winner_of(game));
    }
    return lines;
}

/// Begins a command that sees the machine of tests/odd_machine.
inline std::string on_odd_machine() {
    return "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=" +
           shell_word(binary_dir() / "tests/bin/odd-machine.so") + ' ';
}

inline std::string level(const std::string& name) {
    return entry(name, "hex-engine --seed {seed} --level " + name);
}

inline Conditions stored_conditions(const League& league) {
    Database database(league / "t.db", Database::Access::read);
    return load_conditions(database);
}

} // namespace hexarena::test
