#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "lib/analysis/review/game_review.hpp"
#include "lib/game/draw/figure.hpp"

namespace hexarena {
namespace {

constexpr double graph_width = 860;
constexpr double plot_left = 56;
constexpr double plot_width = graph_width - plot_left - 24;
constexpr double plot_height = 130;
constexpr double panel_height = plot_height + 74;
constexpr PerColour<const char*> proven_fill{{"#b4b4b4", "#f6e3ae"}};
constexpr const char* curve_colour = "#1f62c9";
constexpr const char* thrown_colour = "#d12f2f";

class ReviewPanel {
public:
    ReviewPanel(const GameReview& review, double top)
        : review_(review), top_(top + 32), step_(plot_width / review.positions.size()) {}

    std::string draw() const {
        return svg_text(plot_left, top_ - 10, heading()) +
               svg_box(plot_left, top_, plot_width, plot_height, "#f7f9fb") + proven_bands() +
               axes() + curve() + thrown_wins();
    }

private:
    double x_of(std::size_t count) const { return plot_left + (count + 0.5) * step_; }
    double y_of(double chance) const { return top_ + (1 - chance) * plot_height; }

    std::string heading() const {
        const GameRecord& record = review_.record;
        std::string text = fmt::format("Game {}", review_.number);
        if (const auto& [black, white] = record.players.values; !black.empty() || !white.empty()) {
            text += fmt::format(": {} (Black) against {}", black, white);
        }
        if (review_.was_lost_while_winning()) {
            text += "; " + describe_needless_loss(review_);
        }
        return text;
    }

    std::string proven_bands() const {
        std::string svg;
        const auto& positions = review_.positions;
        for (std::size_t start = 0, end = 0; start < positions.size(); start = end) {
            const auto winner = positions[start].winner;
            while (end < positions.size() && positions[end].winner == winner) {
                ++end;
            }
            if (winner) {
                svg += svg_box(x_of(start) - step_ / 2, top_, (end - start) * step_, plot_height,
                               proven_fill[*winner]);
            }
        }
        return svg;
    }

    std::string axes() const {
        std::string svg;
        for (const double chance : {0.0, 0.5, 1.0}) {
            svg += svg_box(plot_left, y_of(chance) - 0.3, plot_width, 0.6, "#888") +
                   svg_text(plot_left - 6, y_of(chance) + 4, fmt::format("{}%", 100 * chance), 11,
                            "end");
        }
        const std::size_t length = review_.positions.size();
        const std::size_t stride = length <= 20 ? 1 : 5 * (1 + length / 100);
        for (std::size_t count = 0; count < length; count += stride) {
            svg += svg_text(x_of(count), y_of(0) + 15, std::to_string(count), 11, "middle");
        }
        return svg;
    }

    std::string curve() const {
        std::string points;
        for (std::size_t count = 0; count < review_.positions.size(); ++count) {
            const ReviewedPosition& position = review_.positions[count];
            std::optional<double> chance = position.black_chance;
            if (const auto winner = position.winner ? position.winner : position.advice.winner;
                winner && !chance) {
                chance = winner == Colour::black ? 1 : 0;
            }
            if (chance) {
                points += fmt::format("{:.1f},{:.1f} ", x_of(count), y_of(*chance));
            }
        }
        return fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)"
                           "\n",
                           points, curve_colour);
    }

    std::string thrown_wins() const {
        constexpr double label_width = 44;
        std::string svg;
        double free_from = 0;
        for (const ThrownWin& thrown : review_.thrown_wins()) {
            const double x = x_of(thrown.number);
            svg += svg_box(x - 3.5, y_of(thrown.colour == Colour::black ? 0 : 1) - 3.5, 7, 7,
                           thrown_colour);
            if (x >= free_from) {
                svg += svg_text(x, y_of(0) + 30,
                                fmt::format("{}.{}?", thrown.number, to_string(thrown.played)), 11,
                                "middle");
                free_from = x + label_width;
            }
        }
        return svg;
    }

    const GameReview& review_;
    double top_;
    double step_;
};

} // namespace

std::string review_graph(std::span<const GameReview> reviews, std::string_view estimator) {
    constexpr double legend_height = 32;
    std::string svg = svg_legend(plot_left, 24,
                                 {{curve_colour, fmt::format("Black's chance by {}", estimator)},
                                  {proven_fill[Colour::black], "proven for Black"},
                                  {proven_fill[Colour::white], "proven for White"},
                                  {thrown_colour, "win thrown away"}});
    double top = legend_height;
    for (const GameReview& review : reviews) {
        svg += ReviewPanel(review, top).draw();
        top += panel_height;
    }
    return svg_document(graph_width, top, "Black's chances after each move", svg);
}

} // namespace hexarena
