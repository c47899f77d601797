// The members of `Engine` that get an engine's opinion of its own move.

#include <cmath>
#include <utility>

#include "lib/engine/gtp/engine.hpp"

namespace hexarena {

/// What the engine says of the search that gave its answer. Any question is off the clock.
std::optional<SearchReport> Engine::report_on(const Answer& answer, const Game& game) {
    if (greeting_.knows("hexarena-evaluation") && answer.analysis.empty()) {
        return read_hexarena_report(ask_after_move("hexarena-evaluation"));
    }
    if (greeting_.knows("mohex-search-statistics")) {
        // MoHex may move without a search, and the statistics are then of an earlier one.
        const std::string text = ask_after_move("mohex-search-statistics");
        const auto report = read_mohex_report(text);
        const bool is_of_this_move = std::exchange(last_mohex_statistics_, text) != text &&
                                     report && !report->line.empty() &&
                                     report->line.front() == answer.word;
        return is_of_this_move ? report : std::nullopt;
    }
    return read_kata_analysis(answer.analysis, answer.word, game);
}

std::optional<SearchReport>
Engine::read_kata_analysis(std::string_view text, std::string_view vertex, const Game& game) const {
    auto report = read_kata_report(text, vertex);
    if (report && kata_perspective_ == other(translate(game.colour_to_move()))) {
        report->win_rate = 1 - report->win_rate;
    }
    return report;
}

/// The line ends at its first word that is not a legal stone.
Evaluation Engine::evaluation_in(const SearchReport& report, const Game& game) const {
    Evaluation evaluation{static_cast<float>(std::round(report.win_rate * 1e4) / 1e4),
                          report.visits};
    Game future = game;
    for (const std::string& word : report.line) {
        const auto move = read_move(word, game);
        if (!move || !move->is_stone() || future.check(*move) ||
            evaluation.line.size() == Evaluation::longest_line) {
            break;
        }
        future.play(*move);
        evaluation.line.push_back(*move);
    }
    return evaluation;
}

} // namespace hexarena
