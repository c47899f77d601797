#include "formats/games/parsed_game.hpp"

#include "lib/record/checks.hpp"

namespace hexarena {

bool ParsedGame::is_damaged() const {
    return !findings.empty() && (findings.has(checks::syntax) || findings.has(checks::truncated) ||
                                 findings.has(checks::too_large));
}

void ParsedGame::reset_record() {
    record.moves.clear();
    record = {.moves = std::move(record.moves)};
    variation_results.clear();
    other_game.clear();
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
