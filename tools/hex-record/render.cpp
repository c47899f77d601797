#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/source/overwrite_checks.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/game/draw/svg_board.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {
namespace {

struct RenderOptions {
    /// Without sources, the empty board of the selection's size.
    PositionChoice choice;
    SvgStyle style;
    OutputFile output;
    /// Makes it a figure of the moves from this one, counted from 1, up to `choice.move`.
    std::optional<std::size_t> first_move;
    bool shows_markup = true; ///< Draws the labels and marks of SGF.
};

void parse_move_range(const std::string& text, RenderOptions& options) {
    const std::vector<std::string_view> ends = split(text, '-');
    options.first_move = parse_number<std::size_t>(ends.front());
    options.choice.move = parse_number<std::size_t>(ends.back());
    if (ends.size() > 2 || options.first_move < 1U ||
        (!options.choice.move && !ends.back().empty())) {
        throw UsageError("--moves takes a range such as 21-40 or 21-, not \"" + text + '"');
    }
}

ChosenGame game_or_empty_board(const PositionChoice& choice, std::vector<Markup>& markup) {
    if (!choice.sources.sources.empty()) {
        return choose_game(choice, &markup);
    }
    if (!choice.sources.selection.size) {
        throw UsageError("name a SOURCE, or give --board SIZE for an empty board");
    }
    return {.record = {.rules = {.size = *choice.sources.selection.size}}};
}

int render_game(const RenderOptions& options) {
    require_place_for_picture(options.output, options.choice.sources.sources);
    std::vector<Markup> markup;
    const ChosenGame game = game_or_empty_board(options.choice, markup);
    const std::size_t count = game.move_count;
    if (options.first_move > count) {
        throw UsageError(fmt::format("--moves begins at move {}, after its last move, which is {}",
                                     *options.first_move, count));
    }
    Diagram diagram = options.first_move ? figure_of(game.record, *options.first_move, count)
                                         : diagram_of(game.record, count);
    if (options.shows_markup) {
        diagram.markup = std::move(markup);
    }
    SvgStyle style = options.style;
    if (const auto& [first, second] = game.record.players.values;
        !first.empty() && !second.empty()) {
        style.title = fmt::format("{} against {}, move {}", first, second, count);
    }
    write_picture(options.output, to_svg(diagram, style));
    return game.exit_status;
}

} // namespace

ToolCommand render_command() {
    ToolCommand command(
        "render", 40, "Draw a position, or a numbered figure, as SVG or PNG",
        "hex-record render game.sgf -o game.svg\n"
        "hex-record render game.sgf --moves 21-40 -o figure.png\n"
        "hex-record render game.sgf --move 20 --shape diamond --colours red-blue -o game.svg\n"
        "hex-record render --board 11 --style polygon --shape diamond -o sheet.svg");
    auto& options = command.runs(render_game);
    add_position_options(command, options.choice);
    command.find("SOURCE")->required(false);
    command.output("-o,--output", options.output, "Write to this file, not to standard output");
    command
        .text("--moves", "FROM-TO",
              "A figure in which only these moves are numbered; FROM- goes to the end",
              [&](const std::string& text) { parse_move_range(text, options); })
        ->excludes("--move");
    command.flag("!--no-markup", options.shows_markup, "Leave out the labels and marks of SGF");
    SvgStyle& style = options.style;
    command.choice("--style", style.grid, SvgStyle::Grid::cells, {"cells", "polygon"},
                   "Hexagons (the default), or Piet Hein's lattice");
    command.choice("--shape", style.orientation, SvgStyle::Orientation::flat, {"flat", "diamond"},
                   "How the board is turned (default: flat)");
    command.choice("--colours,--colors", style.palette, SvgStyle::Palette::black_white,
                   {"black-white", "red-blue"}, "The stones (default: black-white)");
    command.flag("!--no-numbers", style.move_numbers, "Leave out the move numbers");
    command.flag("!--no-coordinates", style.coordinates, "Leave out the coordinates");
    return command;
}

} // namespace hexarena
