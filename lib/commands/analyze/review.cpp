#include <algorithm>
#include <cstdint>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "lib/analysis/review/game_review.hpp"
#include "lib/analysis/review/review_engine.hpp"
#include "lib/analysis/review/review_output.hpp"
#include "lib/commands/analyze/commands.hpp"
#include "lib/commands/common/output.hpp"
#include "lib/commands/common/picture.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/core/error.hpp"
#include "lib/source/overwrite_checks.hpp"
#include "lib/source/source_reader.hpp"
#include "lib/terminal/standard_output.hpp"
#include "lib/terminal/terminal.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_games_in_graph = 100;

/// Returns the exit status so far.
int read_games_to_review(const ReviewOptions& options, std::vector<GameRecord>& games) {
    if (options.game) {
        const ChosenGame chosen = choose_game({options.sources, *options.game});
        if (chosen.exit_status != 0 || chosen.record.setup) {
            throw Error(fmt::format("game {} {}", *options.game,
                                    chosen.record.setup ? "is a set-up position: use solve"
                                                        : "is not valid"));
        }
        games.push_back(chosen.record);
        return 0;
    }
    const SourceSummary summary = read_sources(
        options.sources, [&](const SourceGame& game) { games.push_back(std::move(game.record)); });
    if (games.empty()) {
        summary.fail_for_lack_of_games();
    }
    return summary.exit_status();
}

std::string graph_of(std::span<GameReview> reviews, const std::string& engine) {
    if (reviews.size() > most_games_in_graph) {
        std::cerr << "The graph shows the first " << most_games_in_graph << " games.\n";
        reviews = reviews.first(most_games_in_graph);
    }
    const bool has_chances = std::ranges::any_of(reviews, [](const GameReview& review) {
        return std::ranges::any_of(review.positions, [](const ReviewedPosition& position) {
            return position.black_chance.has_value();
        });
    });
    if (!has_chances) {
        std::ranges::for_each(reviews, add_estimates);
    }
    return review_graph(reviews, has_chances ? engine : "random playouts");
}

void print_reviews(std::span<const GameReview> reviews, const ReviewOptions& options,
                   std::ostream& out) {
    const bool has_advice = !options.engine.command.empty();
    if (options.format == OutputFormat::json) {
        out << review_json(reviews, has_advice);
    } else {
        write_table(review_table(reviews, has_advice), options.format, out, std::cerr);
    }
}

} // namespace

int review_games(const ReviewOptions& options, std::ostream& out) {
    if (!options.output.empty() && options.output == options.picture) {
        throw UsageError("-o and --svg cannot write to the same place");
    }
    require_distinct_output(options.picture, options.sources.sources);
    std::vector<GameRecord> games;
    int status = read_games_to_review(options, games);
    std::optional<Destination> sgf;
    if (!options.output.empty()) {
        sgf.emplace(Target{.format = RecordFormat::sgf}, options.output, options.split,
                    options.sources.sources, out);
    }
    std::optional<ReviewEngine> review_engine;
    if (!options.engine.command.empty()) {
        review_engine.emplace(options.engine);
    }
    const std::string engine = review_engine ? review_engine->name() : "";

    std::vector<GameReview> reviews;
    StatusLine progress;
    for (const GameRecord& game : games) {
        const std::size_t ordinal = reviews.size() + 1;
        const auto show_progress = [&] {
            if (progress.is_due()) {
                progress.show(fmt::format("Reviewing game {} of {}", ordinal, games.size()));
            }
        };
        GameReview& review = reviews.emplace_back(
            review_game(game, static_cast<std::int64_t>(options.effort * 1e6), show_progress));
        review.number = options.game.value_or(ordinal);
        if (const auto failure =
                review_engine ? review_engine->advise(review, show_progress) : std::nullopt) {
            progress.clear();
            std::cerr << fmt::format("error: game {}: {}\n", review.number, *failure);
            status = 1;
        }
        if (sgf) {
            sgf->add(review_sgf(review, engine));
        }
    }
    progress.clear();
    if (sgf) {
        sgf->commit();
    }
    if (options.output != "-" && options.picture != "-") {
        print_reviews(reviews, options, out);
    }
    if (!options.picture.empty()) {
        write_picture(options.picture, graph_of(reviews, engine), out);
    }
    return status;
}

} // namespace hexarena
