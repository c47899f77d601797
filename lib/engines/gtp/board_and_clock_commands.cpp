#include "lib/engines/gtp/board_and_clock_commands.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::string_view go_letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
constexpr int go_letter_count = go_letters.size();

/// Rounded down, so that an engine is never promised time that it does not have.
std::string seconds_for(ClockStyle style, Seconds span) {
    if (style == ClockStyle::gtp) {
        return fmt::format("{:.0f}", std::floor(span.count()));
    }
    return fmt::format("{}", std::floor(span.count() * 1000 + 1e-6) / 1000);
}

/// In plain GTP a setting of 0 would mean that there is no such time at all.
std::string setting_for(ClockStyle style, Seconds span) {
    const bool would_round_to_zero =
        style == ClockStyle::gtp && span > Seconds(0) && span < Seconds(1);
    return seconds_for(style, would_round_to_zero ? Seconds(1) : span);
}

bool is_fixed_per_move(const TimeControl& control) {
    return control.has_byoyomi() && control.main == Seconds(0);
}

} // namespace

std::string boardsize_command(BoardSize size) {
    const std::string command = "boardsize " + std::to_string(size.columns);
    return size.is_square() ? command : command + ' ' + std::to_string(size.rows);
}

std::string openspiel_game(std::string_view own_game, BoardSize size, bool allows_swap) {
    std::vector<std::string> parameters{
        size.is_square() ? fmt::format("board_size={}", size.rows)
                         : fmt::format("num_cols={},num_rows={}", size.columns, size.rows)};
    own_game.remove_prefix(std::min(own_game.find('('), own_game.size()));
    for (const std::string_view parameter :
         split(own_game.size() < 2 ? "" : own_game.substr(1, own_game.size() - 2), ',')) {
        const std::string_view name = parameter.substr(0, parameter.find('='));
        // Its swap reflects a stone, but not the board.
        const bool is_unusable_swap = name == "swap" && !(allows_swap && size.is_square());
        if (!name.empty() && name != "board_size" && !name.starts_with("num_") &&
            !is_unusable_swap) {
            parameters.emplace_back(parameter);
        }
    }
    return fmt::format("hex({})", fmt::join(parameters, ","));
}

std::string to_vertex(Cell cell, CellGrid grid, BoardSize size) {
    if (grid == CellGrid::hex) {
        return to_string(cell);
    }
    const bool is_turned = grid == CellGrid::turned;
    const int column = is_turned ? cell.y : 2 * cell.x + cell.y + 1;
    const int row = is_turned ? size.columns - cell.x : 2 * (size.rows - cell.y);
    std::string text;
    if (column >= go_letter_count) {
        text += go_letters[column / go_letter_count - 1];
    }
    return text + go_letters[column % go_letter_count] + std::to_string(row);
}

std::optional<Cell> parse_vertex(std::string_view text, CellGrid grid, BoardSize size) {
    const auto as_written = parse_cell(text);
    if (grid == CellGrid::hex || !as_written) {
        return as_written;
    }
    const std::string alphabet = to_lower(go_letters);
    int column = -1;
    for (std::size_t i = 0; is_letter(text[i]); ++i) {
        const std::size_t place = alphabet.find(to_lower(text[i]));
        if (place == alphabet.npos) {
            return std::nullopt;
        }
        column = (column + 1) * go_letter_count + static_cast<int>(place);
    }
    const int row = as_written->y + 1;
    if (grid == CellGrid::turned) {
        return Cell{size.columns - row, column};
    }
    const int y = size.rows - row / 2;
    const int twice_x = column - y - 1;
    if (row % 2 != 0 || twice_x % 2 != 0) {
        return std::nullopt;
    }
    return Cell{twice_x / 2, y};
}

std::optional<Cell> parse_action_name(std::string_view text) {
    if (text.find('(') != 1 || !text.ends_with(')')) {
        return std::nullopt;
    }
    const std::vector<std::string_view> parts = split(text.substr(2, text.size() - 3), ',');
    const auto column = parse_number<std::uint8_t>(parts.front());
    const auto row = parse_number<std::uint8_t>(parts.back());
    return parts.size() == 2 && column && row ? std::optional(Cell{*column, *row}) : std::nullopt;
}

std::vector<std::string> commands_to_heed_clock(ClockStyle style, const EngineGreeting& engine,
                                                const TimeControl& control) {
    std::vector<std::string> commands;
    if (style != ClockStyle::benzene || !control.is_limited()) {
        return commands;
    }
    // benzene's time management spreads what is left over a whole game, which would waste a period.
    constexpr double share_for_searching = 0.7;
    const Seconds search = share_for_searching * control.byoyomi / control.byoyomi_moves;
    for (const std::string group : {"param_mohex", "param_wolve"}) {
        if (engine.knows(group)) {
            commands.push_back(is_fixed_per_move(control)
                                   ? group + " max_time " + seconds_for(style, search)
                                   : group + " use_time_management 1");
        }
    }
    return commands;
}

std::vector<std::string> commands_to_set_clock(ClockStyle style, const EngineGreeting& engine,
                                               const TimeControl& control) {
    if (style == ClockStyle::none || style == ClockStyle::morat || !control.is_limited()) {
        return {};
    }
    if (style == ClockStyle::benzene) {
        return {"param_game game_time " + seconds_for(style, control.main + control.byoyomi)};
    }
    const std::string main = setting_for(style, control.main);
    if (control.increment > Seconds(0)) {
        const std::string times = main + ' ' + seconds_for(style, control.increment);
        if (style == ClockStyle::kata && engine.knows("kata-time_settings")) {
            return {"kata-time_settings fischer " + times};
        }
        if (style == ClockStyle::hexarena && engine.knows("hexarena-fischer")) {
            return {"hexarena-fischer " + times};
        }
    }
    if (!engine.knows("time_settings")) {
        return {};
    }
    // Plain GTP has no increment: it is sudden death, with more time left than the engine expected.
    return {fmt::format("time_settings {} {} {}", main, setting_for(style, control.byoyomi),
                        control.has_byoyomi() ? control.byoyomi_moves : 0)};
}

std::optional<std::string> command_to_tell_time(ClockStyle style, const EngineGreeting& engine,
                                                const Clock& clock, Colour colour) {
    if (style == ClockStyle::none || !clock.control().is_limited()) {
        return std::nullopt;
    }
    if (style == ClockStyle::benzene) {
        return fmt::format("time_left {} {}", gtp_letter(colour),
                           seconds_for(style, std::max(Seconds(0), clock.allowance())));
    }
    if (style == ClockStyle::morat && engine.knows("time")) {
        // Its own plan for a whole game spends an increment before that is granted.
        return fmt::format("time -m {} -g 0", seconds_for(style, clock.suggested_time()));
    }
    if (!engine.knows("time_left")) {
        return std::nullopt;
    }
    // Main time that rounds to nothing would hide the byo-yomi period that is still to come.
    Clock told = clock;
    if (clock.control().has_byoyomi() && clock.moves_due() == 0 &&
        seconds_for(style, clock.shown()) == "0") {
        told.deduct(clock.shown());
    }
    return fmt::format("time_left {} {} {}", gtp_letter(colour), seconds_for(style, told.shown()),
                       told.moves_due());
}

} // namespace hexarena
