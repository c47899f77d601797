#include "lib/event/config/run_flags.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/event/config/config_file.hpp"
#include "lib/event/config/engine_settings.hpp"
#include "lib/ratings/lists/rating_list.hpp"

namespace hexarena {
namespace {

// The flag --engine of `hex-tourney run`.

bool starts_with_program(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    return !words.empty() &&
           (words.front() == "human" || find_program(std::string(words.front()), ".").has_value());
}

/// A name may have spaces, and a command may have an equals sign, as in `./engine --depth=3`.
bool has_name(std::string_view flag) {
    const std::size_t equals = flag.find('=');
    if (equals == flag.npos) {
        return false;
    }
    const std::vector<std::string_view> before = split_words(flag.substr(0, equals));
    return before.size() < 2 || !(before.front().starts_with("./") || starts_with_program(flag)) ||
           (!before.back().starts_with('-') && starts_with_program(flag.substr(equals + 1)));
}

std::optional<std::size_t> place_of_name(const std::string& name, const TournamentConfig& config) {
    const auto found = std::ranges::find_if(
        config.players, [&](const PlayerConfig& one) { return one.entrant.engine.name == name; });
    return found == config.players.end() ? std::nullopt
                                         : std::optional(found - config.players.begin());
}

/// The engine keeps its working folder, but the paths in a flag start from the user's.
void replace_command(PlayerConfig& player, std::vector<std::string> command) {
    std::error_code unknown;
    if (!equivalent(player.entrant.engine.launch.folder, ".", unknown)) {
        for (std::string& word : command) {
            const std::filesystem::path path = word;
            if (is_regular_file(path, unknown) ||
                (path.has_parent_path() && exists(path, unknown))) {
                word = absolute(path).lexically_normal();
            }
        }
    }
    player.entrant.external = false;
    player.entrant.human = make_player("", command, {}).entrant.human;
    player.entrant.engine.launch.arguments = std::move(command);
}

/// Applies flags of the form `NAME=COMMAND` or `COMMAND`. One that names an engine of `config`
/// replaces that engine's command, and the others add an engine. Throws `UsageError`.
void apply_engine_flags(const std::vector<std::string>& flags, TournamentConfig& config) {
    std::set<std::string> names;
    for (const std::string& flag : flags) {
        const std::size_t start = has_name(flag) ? flag.find('=') + 1 : 0;
        std::vector<std::string> command = split_command(flag.substr(start));
        const std::string name = start > 0 ? flag.substr(0, start - 1) : name_for(command, config);
        if (const auto place = place_of_name(name, config); place && !names.contains(name)) {
            replace_command(config.players[*place], std::move(command));
            config.has_replaced_command = true;
        } else {
            validate_player_name(name, config.players);
            config.players.push_back(
                make_player(name, std::move(command), std::filesystem::current_path()));
            config.players.back().entrant.restart = config.rules.format->traits().gives_marks;
        }
        names.insert(name);
    }
}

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
    for (const std::string& text : flags.anchors) {
        const auto [name, rating] = parse_anchor(text);
        check_fit_options({.anchors = {{.rating = rating}}});
        rules.anchors[name] = rating;
    }
    rules.seed = flags.seed.value_or(rules.seed);
    rules.rules.swap &= !flags.no_swap;
}

} // namespace

std::string name_for(std::vector<std::string> words, const TournamentConfig& config) {
    for (std::size_t index = words.size(); index-- > 1;) {
        const std::string& word = words[index];
        const bool is_option = index > 1 && (word == "{seed}" || word.starts_with("{slot")) &&
                               words[index - 1].starts_with('-');
        if (word.find("{seed}") != word.npos || word.find("{slot") != word.npos) {
            words.erase(words.begin() + index - (is_option ? 1 : 0), words.begin() + index + 1);
            index -= is_option ? 1 : 0;
        }
    }
    const std::filesystem::path program = std::filesystem::path(words.front()).lexically_normal();
    const auto name_with = [&](const std::filesystem::path& shown) {
        words.front() = shown;
        return std::string(trim(to_valid_utf8(fmt::format("{}", fmt::join(words, " ")))));
    };
    std::string name = name_with(program.is_absolute() ? program.filename() : program);
    if (place_of_name(name, config)) {
        name = name_with(program.parent_path().filename() / program.filename());
    }
    for (int copy = 2; place_of_name(name, config); ++copy) {
        name = fmt::format("{} ({})", name_with(program.filename()), copy);
    }
    return name;
}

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
    TournamentConfig config = flags.file.empty()      ? TournamentConfig{.folder = here}
                              : flags.engines.empty() ? read_config_file(flags.file)
                                                      : read_entrants_file(flags.file);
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
