#include <cstdint>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <climits>
#include <fmt/format.h>

#include "formats/games/sgf/annotations.hpp"
#include "formats/source/destination.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/analysis/review/estimates.hpp"
#include "lib/analysis/review/game_review.hpp"
#include "lib/base/core/error.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-analyze/options.hpp"

namespace hexarena {
namespace {

struct ReviewOptions {
    SourceOptions sources;
    std::optional<std::int64_t> game; ///< Only this one of the selected games, from 1.
    double effort = usual_effort;
    /// For each game. By default it follows from the board.
    std::optional<double> estimate_seconds;
    bool uses_evaluations = false;
    EngineOptions engine;
    OutputFormat format = OutputFormat::text;
    OutputFile output; ///< For the annotated SGF.
    bool split = false;
    OutputFile picture;
    std::optional<int> threads; ///< By default, one for each processor.

    ProofEffort proof_effort() const { return {static_cast<std::int64_t>(effort * 1e6)}; }
};

constexpr std::size_t most_games_in_graph = 100;

struct GameToReview {
    GameRecord record;
    std::string annotations; ///< As `annotated_sgf` gives them.
    GamePlace place;
};

/// Returns the exit status so far.
int read_games_to_review(const ReviewOptions& options, std::vector<GameToReview>& games) {
    if (options.game) {
        const ChosenGame chosen = choose_game({options.sources, *options.game});
        if (chosen.exit_status != 0 || chosen.record.setup) {
            throw Error(fmt::format("game {} {}", *options.game,
                                    chosen.record.setup ? "is a set-up position: use solve"
                                                        : "is not valid"));
        }
        games.push_back({chosen.record, chosen.annotations, chosen.place});
        return 0;
    }
    const SourceSummary summary = read_sources(options.sources, [&](const SourceGame& game) {
        std::string annotations = options.output.path.empty() ? "" : annotated_sgf(game.parsed);
        games.push_back({std::move(game.record), std::move(annotations), {game.file, game.number}});
    });
    if (games.empty()) {
        summary.fail_for_lack_of_games();
    }
    return summary.exit_status();
}

std::vector<GameReview> solve_for_reviews(std::span<const GameToReview> games,
                                          const ReviewOptions& options) {
    std::vector<GameReview> reviews(games.size());
    for_each_game(games.size(), options.threads, "Solved", [&](std::size_t index) {
        reviews[index] = review_game(games[index].record, options.proof_effort());
        reviews[index].number = options.game.value_or(index + 1);
        const GamePlace& remembered = games[index].record.source;
        reviews[index].source = remembered.file.empty() ? games[index].place : remembered;
    });
    return reviews;
}

/// Runs after the solver has finished, so that an engine which thinks for a set time has the
/// processors to itself. Returns false if the engine failed in any game.
bool ask_for_advice(ReviewEngine& engine, std::span<GameReview> reviews) {
    bool has_succeeded = true;
    StatusLine progress;
    for (std::size_t index = 0; index < reviews.size(); ++index) {
        const auto failure = engine.advise(reviews[index], [&] {
            if (progress.is_due()) {
                progress.show(fmt::format("Reviewing game {} of {}", index + 1, reviews.size()));
            }
        });
        if (failure) {
            progress.clear();
            std::cerr << fmt::format("error: game {}: {}\n", reviews[index].number, *failure);
            has_succeeded = false;
        }
    }
    return has_succeeded;
}

/// Estimates the games for which no engine has done that.
void estimate_reviews(std::span<GameReview> reviews, const ReviewOptions& options) {
    const auto threads_for_game =
        static_cast<int>((thread_count(options.threads) + reviews.size() - 1) / reviews.size());
    for_each_game(reviews.size(), options.threads, "Estimated", [&](std::size_t index) {
        GameReview& review = reviews[index];
        if (review.estimator == Estimator::none && options.uses_evaluations) {
            estimate_from_evaluations(review);
        }
        if (review.estimator == Estimator::none) {
            const double usual = usual_estimate_seconds(review.record.rules.size);
            estimate_by_search(review, options.estimate_seconds.value_or(usual), threads_for_game);
        }
        check_better_moves(review, options.proof_effort());
    });
}

std::string graph_of(std::span<const GameReview> reviews, const std::string& engine) {
    if (reviews.size() > most_games_in_graph) {
        std::cerr << "The graph shows the first " << most_games_in_graph << " games.\n";
        reviews = reviews.first(most_games_in_graph);
    }
    return review_graph(reviews, engine);
}

void print_reviews(std::span<const GameReview> reviews, const std::string& engine,
                   const ReviewOptions& options) {
    const bool has_advice = !options.engine.command.empty();
    if (options.format == OutputFormat::json) {
        std::cout << review_json(reviews, has_advice);
    } else if (options.format == OutputFormat::csv) {
        write_table(review_table(reviews, has_advice, true), options.format);
    } else {
        write_tables(
            {review_table(reviews, has_advice, false), turning_points_table(reviews, engine)},
            options.format);
    }
}

/// If the engine fails during a game, that is reported, the engine is started again for the next
/// game, and the exit status is 1.
int review_games(const ReviewOptions& options) {
    if (!options.output.path.empty() && options.output.path == options.picture.path) {
        throw UsageError("-o and --svg cannot write to the same place");
    }
    require_place_for_picture(options.picture, options.sources.sources);
    std::vector<GameToReview> games;
    int status = read_games_to_review(options, games);
    std::optional<Destination> sgf;
    if (!options.output.path.empty()) {
        sgf.emplace(Target{.format = RecordFormat::sgf}, options.output,
                    OutputKind{"a review", is_review_sgf}, options.split, options.sources.sources,
                    print_bytes);
    }
    std::optional<ReviewEngine> review_engine;
    if (!options.engine.command.empty()) {
        review_engine.emplace(options.engine);
    }
    const std::string engine = review_engine ? review_engine->name() : "";

    std::vector<GameReview> reviews = solve_for_reviews(games, options);
    if (review_engine && !ask_for_advice(*review_engine, reviews)) {
        status = 1;
    }
    estimate_reviews(reviews, options);
    if (sgf) {
        for (std::size_t index = 0; index < reviews.size(); ++index) {
            sgf->add(review_sgf(reviews[index], engine, games[index].annotations));
        }
        sgf->commit();
    }
    if (options.output.path != "-" && options.picture.path != "-") {
        print_reviews(reviews, engine, options);
    }
    if (!options.picture.path.empty()) {
        write_picture(options.picture, graph_of(reviews, engine));
    }
    return status;
}

} // namespace

ToolCommand review_command() {
    ToolCommand command("review", 20, "Find the moves at which games turned, and better ones",
                        "hex-analyze review games.sgf\n"
                        "hex-analyze review league.db --game 7 -o reviewed.sgf --svg graph.svg\n"
                        "hex-analyze review game.sgf --engine mohex --setup \"param_mohex max_time "
                        "1\" -o out.sgf");
    auto& options = command.runs(review_games);
    add_source_options(command, options.sources);
    command.number("--game", options.game, 1, INT_MAX, "N", "Only this of the selected games");
    command
        .number("--effort", options.effort, 0.0, 1e9, "N",
                "Millions of solver steps for each position; 100 take about a second, and 0 proves "
                "nothing")
        ->capture_default_str();
    command.number("--estimate", options.estimate_seconds, 0.0, 1e6, "SECONDS",
                   "Processor time to estimate what is not proven in a game (default: 9, less "
                   "below 13x13)");
    command.flag("--evaluations", options.uses_evaluations,
                 "Estimate from the players' stored evaluations, where a game has them");
    add_threads_option(command, options.threads);
    command.option("-o,--output", options.output.path, "FILE", "Write annotated SGF");
    command.flag("--split", options.split, "Write a file for each game into the folder -o")
        ->needs("--output");
    command.option("--svg", options.picture.path, "FILE", "Draw a graph of each game");
    command.force({&options.output.is_forced, &options.picture.is_forced});
    command.table_format(options.format);
    add_engine_options(command, options.engine,
                       "A GTP engine that adds its own view, and estimates");
    return command;
}

} // namespace hexarena
