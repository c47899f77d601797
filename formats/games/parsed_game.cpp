#include "formats/games/parsed_game.hpp"

#include "lib/game/record/checks.hpp"

namespace hexarena {

bool ParsedGame::is_damaged() const {
    return !findings.empty() && (findings.has(checks::syntax) || findings.has(checks::truncated) ||
                                 findings.has(checks::too_large));
}

void ParsedGame::reset_record() {
    // Naming every member here makes the compiler point out one that is added later.
    auto& [rules, players, moves, result, event, round, date, name, pair, opening_length, seconds,
           setup, evaluations] = record;
    const auto clear = [](auto&... containers) { (containers.clear(), ...); };
    clear(players[Seat::first], players[Seat::second], moves, event, round, date, name, pair,
          seconds, evaluations, variation_results, other_game);
    rules = {};
    result.reset();
    opening_length = 0;
    setup.reset();
}

std::vector<Diagnostic> ParsedGame::diagnostics(const std::string& file,
                                                std::int64_t number) const {
    if (!other_game.empty()) {
        return {{.code = "other-game",
                 .message = "this is a record of " + other_game + ", not of Hex",
                 .file = file,
                 .position = start,
                 .game = number}};
    }
    std::vector<Diagnostic> all = findings.diagnostics(text, start);
    for (Diagnostic& diagnostic : all) {
        diagnostic.file = file;
        diagnostic.game = number;
    }
    return all;
}

void ReadOptions::warn(const Check& check, std::string_view text, TextPosition start,
                       std::size_t offset, std::string_view message) const {
    if (report) {
        Findings findings;
        findings.add(check, offset, message);
        report(findings.diagnostics(text, start).front());
    }
}

} // namespace hexarena
