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
constexpr double panel_height = plot_height + 87;
constexpr PerColour<const char*> proven_fill{{"#b4b4b4", "#f6e3ae"}};
constexpr const char* curve_colour = "#1f62c9";
constexpr const char* thrown_colour = "#d12f2f";
constexpr const char* estimated_colour = "#f08c00";

class ReviewPanel {
public:
    ReviewPanel(const GameReview& review, double top)
        : review_(review), top_(top + 32), step_(plot_width / review.positions.size()) {}

    std::string draw() const {
        return svg_text(plot_left, top_ - 10, heading()) +
               svg_box(plot_left, top_, plot_width, plot_height, "#f7f9fb") + proven_bands() +
               axes() + curve() + turning_points();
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

    /// Each is drawn as the mover's fall, with a dashed line if it is estimated. As many of the
    /// last ones as fit are listed below the plot.
    std::string turning_points() const {
        constexpr std::size_t most_labels = 6;
        std::string svg;
        std::size_t left = review_.turning_points.size();
        double label_x = plot_left;
        for (const TurningPoint& point : review_.turning_points) {
            const char* colour = point.is_proven ? thrown_colour : estimated_colour;
            const std::size_t count = point.number - 1;
            const double x = x_of(point.number);
            const double y = y_of(chance_for_black(point.after, count));
            svg += fmt::format(
                R"(<path d="M{:.1f},{:.1f} L{:.1f},{:.1f}" stroke="{}" stroke-width="3"{}/>)"
                "\n",
                x_of(count), y_of(chance_for_black(point.before, count)), x, y, colour,
                point.is_proven ? "" : R"( stroke-dasharray="5 2")");
            svg += svg_box(x - 3.5, y - 3.5, 7, 7, colour);
            if (left-- <= most_labels) {
                svg += svg_box(label_x, y_of(0) + 23, 7, 7, colour) + label(point, label_x + 11);
                label_x += plot_width / most_labels;
            }
        }
        return svg;
    }

    std::string label(const TurningPoint& point, double x) const {
        std::string move = fmt::format("{}.{}?", point.number, to_string(point.played));
        if (point.better) {
            move += " Better " + to_string(*point.better);
        }
        const std::string fall =
            point.is_proven
                ? "proven"
                : fmt::format("est. {:.0f}% to {:.0f}%", 100 * point.before, 100 * point.after);
        return svg_text(x, y_of(0) + 30, move, 11) + svg_text(x, y_of(0) + 43, fall, 11);
    }

    const GameReview& review_;
    double top_;
    double step_;
};

} // namespace

std::string review_graph(std::span<const GameReview> reviews, std::string_view engine) {
    constexpr double legend_height = 52;
    const std::string estimators = describe_estimators(reviews, engine);
    const std::string curve =
        estimators.empty() ? "Black's chance" : "Black's chance by " + estimators;
    std::string svg =
        svg_legend(plot_left, 24,
                   {{curve_colour, curve},
                    {proven_fill[Colour::black], "proven for Black"},
                    {proven_fill[Colour::white], "proven for White"}}) +
        svg_legend(plot_left, 44,
                   {{thrown_colour, "win thrown away"},
                    {estimated_colour, "estimated turning point, with the mover's chance"}});
    double top = legend_height;
    for (const GameReview& review : reviews) {
        svg += ReviewPanel(review, top).draw();
        top += panel_height;
    }
    return svg_document(graph_width, top, "Black's chances after each move", svg);
}

} // namespace hexarena
