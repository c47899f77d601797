#include "lib/event/config/run_flags.hpp"

#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/command_line.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/config/engine_flag.hpp"
#include "lib/event/formats/format.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "lib/game/play/clock.hpp"
#include "lib/game/rules/cell.hpp"

namespace hexarena {
namespace {

std::vector<double> parse_sprt_flag(const std::string& text) {
    std::vector<double> numbers;
    const std::vector<std::string_view> parts = split(text, ',');
    for (const std::string_view part : parts) {
        if (const auto number =
                parse_number<double>(trim(part).substr(trim(part).starts_with('+')))) {
            numbers.push_back(*number);
        }
    }
    if (numbers.size() != parts.size() || (parts.size() != 2 && parts.size() != 4)) {
        throw UsageError("--sprt takes ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in --sprt 0,10, not " +
                         in_quotes(text));
    }
    return numbers;
}

std::string conditions_in(const RunFlags& flags) {
    return fmt::format("{} {} {} {} {} {} {}", join_command(flags.engines),
                       flags.board.value_or(""), flags.time.value_or(""),
                       flags.openings.value_or(""), flags.move_timeout.value_or(0),
                       flags.seed.value_or(1), flags.no_swap);
}

int checked_count(const char* flag, int value, int most) {
    if (value < 1 || value > most) {
        throw UsageError(fmt::format("{} must be from 1 to {}, not {}", flag, most, value));
    }
    return value;
}

void amend_rules(const RunFlags& flags, TournamentRules& rules) {
    if (flags.board) {
        rules.rules.size = parse_board_flag(*flags.board);
    }
    if (flags.sprt) {
        rules.format = with_hypotheses(*rules.format, parse_sprt_flag(*flags.sprt));
    }
    if (flags.games) {
        rules.format->set_length(checked_count("--games", *flags.games, most_games_a_pairing));
    }
    if (flags.move_timeout) {
        rules.move_timeout = Seconds(*flags.move_timeout);
        if (!(*flags.move_timeout > 0 && rules.move_timeout < forever)) {
            throw UsageError("--move-timeout must be a number of seconds above 0");
        }
    }
    rules.seed = flags.seed.value_or(rules.seed);
    rules.rules.swap &= !flags.no_swap;
}

} // namespace

BoardSize parse_board_flag(const std::string& text) {
    const auto size = parse_board_size(text);
    if (!size) {
        throw UsageError("--board takes a side from 1 to 63, or columns and rows as in 11x9, not " +
                         in_quotes(text));
    }
    return *size;
}

TournamentConfig make_config(const RunFlags& flags) {
    if (flags.file.empty() && flags.engines.empty()) {
        throw UsageError("give a tournament file, or --engine NAME=COMMAND for each engine");
    }
    const std::filesystem::path here = std::filesystem::current_path();
    // With further engines to come, the file may have too few on its own.
    const auto read_file = flags.engines.empty() ? read_config_file : read_entrants_file;
    TournamentConfig config =
        flags.file.empty() ? TournamentConfig{.folder = here} : read_file(flags.file);
    apply_engine_flags(flags.engines, config);
    for (PlayerConfig& player : config.players) {
        player.entrant.restart |= flags.restart;
        player.snapshot |= flags.snapshot;
    }
    amend_rules(flags, config.rules);
    config.shows_commands |= flags.show_commands;
    config.evaluations |= flags.evaluations;
    if (flags.time) {
        config.time = parse_time_control(*flags.time);
    }
    if (flags.openings) {
        set_openings_source(config.openings, *flags.openings, here);
    }
    if (flags.concurrency) {
        config.concurrency =
            checked_count("--concurrency", *flags.concurrency, most_concurrent_games);
    }
    if (flags.log) {
        config.log = here / *flags.log;
    }
    if (flags.report) {
        config.report = here / *flags.report;
    }
    validate(config);
    return config;
}

std::filesystem::path default_database(const RunFlags& flags) {
    if (!flags.file.empty()) {
        return std::filesystem::path(flags.file).replace_extension(".db");
    }
    return fmt::format("tournament-{:08x}.db", derive_seed(0, conditions_in(flags)) >> 32);
}

std::filesystem::path default_database(const RunFlags& flags, const std::string& builds) {
    const std::string conditions = conditions_in(flags) + flags.sprt.value_or("") + builds;
    return fmt::format("{}-{:08x}.db",
                       flags.file.empty()
                           ? "sprt"
                           : std::filesystem::path(flags.file).replace_extension().string(),
                       derive_seed(0, conditions) >> 32);
}

} // namespace hexarena
