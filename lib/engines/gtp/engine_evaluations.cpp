// The members of `Engine` that get an engine's opinion of its own move.

#include <cmath>
#include <utility>

#include "lib/engines/gtp/engine.hpp"

namespace hexarena {

/// Returns MoHex's statistics, and gives them to its pace. After a move without a search it repeats
/// the last ones, and the text is then empty.
std::string Engine::hear_of_mohex_search() {
    if (!greeting_.knows("mohex-search-statistics")) {
        return "";
    }
    std::string text = ask_after_move("mohex-search-statistics");
    if (std::exchange(last_mohex_statistics_, text) == text) {
        return "";
    }
    if (mohex_pace_) {
        mohex_pace_->note_search(text);
    }
    return text;
}

/// What the engine says of the search that gave its answer. Any question is off the clock.
std::optional<SearchReport> Engine::report_on(const Answer& answer, const Game& game) {
    if (greeting_.knows("hexarena-evaluation") && answer.analysis.empty()) {
        return read_hexarena_report(ask_after_move("hexarena-evaluation"));
    }
    if (greeting_.knows("mohex-search-statistics")) {
        const auto report = read_mohex_report(answer.mohex_statistics);
        const bool is_of_this_move =
            report && !report->line.empty() && report->line.front() == answer.word;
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
