#include "lib/config/run_flags.hpp"

#include <utility>

#include <fmt/format.h>

#include "lib/config/config_file.hpp"
#include "lib/config/engine_settings.hpp"
#include "lib/core/command_line.hpp"
#include "lib/core/random.hpp"
#include "lib/messages/phrases.hpp"

namespace hexarena {
namespace {

void add_engine(const std::string& flag, TournamentConfig& config) {
    const std::size_t equals = flag.find('=');
    if (equals == flag.npos) {
        throw UsageError(fmt::format("--engine takes NAME=COMMAND, as in --engine "
                                     "'fast=hex-engine --level greedy', not {}",
                                     in_quotes(flag)));
    }
    const std::string name = flag.substr(0, equals);
    validate_player_name(name, config.players);
    std::vector<std::string> command = split_command(flag.substr(equals + 1));
    const std::filesystem::path here = std::filesystem::current_path();
    config.players.push_back(make_player(name, std::move(command), here));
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
    if (flags.games) {
        rules.format.games = checked_count("--games", *flags.games, most_games_a_pairing);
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
    TournamentConfig config =
        flags.file.empty() ? TournamentConfig{.folder = here} : read_config_file(flags.file);
    for (const std::string& engine : flags.engines) {
        add_engine(engine, config);
    }
    for (PlayerConfig& player : config.players) {
        player.entrant.restart |= flags.restart;
    }
    amend_rules(flags, config.rules);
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
    const std::string conditions =
        fmt::format("{} {} {} {} {} {} {}", join_command(flags.engines), flags.board.value_or(""),
                    flags.time.value_or(""), flags.openings.value_or(""),
                    flags.move_timeout.value_or(0), flags.seed.value_or(1), flags.no_swap);
    return fmt::format("tournament-{:08x}.db", derive_seed(0, conditions) >> 32);
}

} // namespace hexarena
