#include <ostream>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/source/overwrite_checks.hpp"
#include "lib/base/core/error.hpp"
#include "lib/commands/common/picture.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/commands/record/commands.hpp"
#include "lib/game/draw/svg_board.hpp"

namespace hexarena {
namespace {

ChosenGame game_or_empty_board(const PositionChoice& choice, std::vector<Markup>& markup) {
    if (!choice.sources.sources.empty()) {
        return choose_game(choice, markup);
    }
    if (!choice.sources.selection.size) {
        throw UsageError("name a SOURCE, or give --board SIZE for an empty board");
    }
    return {.record = {.rules = {.size = *choice.sources.selection.size}}};
}

} // namespace

int render_game(const RenderOptions& options, std::ostream& out) {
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
    write_picture(options.output, to_svg(diagram, style), out);
    return game.exit_status;
}

} // namespace hexarena
