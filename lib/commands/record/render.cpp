#include <ostream>

#include <fmt/format.h>

#include "lib/commands/common/output.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/commands/record/commands.hpp"
#include "lib/core/error.hpp"
#include "lib/draw/svg_board.hpp"
#include "lib/source/overwrite_checks.hpp"

namespace hexarena {
namespace {

ChosenGame game_or_empty_board(const PositionChoice& choice) {
    if (!choice.sources.sources.empty()) {
        return choose_game(choice);
    }
    if (!choice.sources.selection.size) {
        throw UsageError("name a SOURCE, or give --board SIZE for an empty board");
    }
    return {.record = {.rules = {.size = *choice.sources.selection.size}}};
}

} // namespace

int render_game(const RenderOptions& options, std::ostream& out) {
    require_distinct_output(options.output, options.choice.sources.sources);
    const auto [record, move_count, status] = game_or_empty_board(options.choice);
    SvgStyle style = options.style;
    if (const auto& [first, second] = record.players.values; !first.empty() && !second.empty()) {
        style.title = fmt::format("{} against {}, move {}", first, second, move_count);
    }
    write_output(options.output, to_svg(diagram_of(record, move_count), style), out);
    return status;
}

} // namespace hexarena
