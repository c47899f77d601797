#include "tools/hex-rate/options.hpp"

#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/rating/name_options.hpp"
#include "tools/common/value_options.hpp"
#include "tools/sources/source_options.hpp"

namespace hexarena {
namespace {

using TakeText = std::function<void(const std::string&)>;

CLI::Option* add_text_option(CLI::App& command, const char* name, const char* value_name,
                             const char* help, const TakeText& take) {
    return command.add_option_function<std::string>(name, take, help)->type_name(value_name);
}

CLI::Option* add_repeatable_option(CLI::App& command, const char* name, const char* value_name,
                                   const char* help, const TakeText& take) {
    return add_text_option(command, name, value_name, help, take)->trigger_on_parse();
}

} // namespace

void add_result_options(CLI::App& command, ResultSources& sources) {
    add_source_options(command, sources.source);
    auto& aliases = sources.results.aliases;
    add_repeatable_option(command, "--alias", "OLD=NEW", "Count OLD's games as NEW's (repeatable)",
                          [&](const std::string& text) { add_alias(aliases, text); });
    add_repeatable_option(command, "--aliases", "FILE", "Read aliases from a file, one a line",
                          [&](const std::string& path) { read_aliases(aliases, path); });
    command.add_flag("--paired", sources.results.assume_pairs,
                     "Unmarked games came in opening pairs: each with the next in the other seats");
    command.add_flag("--keep-repeats", sources.keep_repeats,
                     "Count a record each time that it is met");
    add_choice(command, "--dates", sources.date_order, DateOrder::day_first, {"dmy", "mdy"},
               "How a CSV file means dates like 01/02/2024");
}

void add_rating_options(CLI::App& command, RatingOptions& options) {
    command
        .add_option("--prior", options.fit.prior,
                    "Virtual drawn games for each player; 0 is plain maximum likelihood")
        ->type_name("X")
        ->capture_default_str();
    add_repeatable_option(
        command, "--anchor", "NAME=ELO[:SE]",
        "Fix a rating, or with a standard error hold it loosely (repeatable)",
        [&](const std::string& text) { options.anchors.push_back(parse_anchor(text)); });
    add_text_option(command, "--advantage", "fit|off|ELO",
                    "The first seat's advantage (default: fit)", [&](const std::string& text) {
                        options.fit.advantage = text == "off" ? 0 : parse_number<double>(text);
                        if (!options.fit.advantage && text != "fit") {
                            throw UsageError("--advantage takes fit, off or a number of Elo");
                        }
                    });
    add_number(command, "--min-games", options.least_games, 0, 1'000'000'000, "N",
               "List only players with so many games");
    command.add_flag("--pool-errors", options.fit.pool_errors,
                     "Give errors relative to the pool's mean, not to the anchors");
    add_choice(command, "--errors", options.fit.errors, ErrorMethod::exact,
               {"exact", "approximate"}, "How to compute errors (default: exact to 3000 players)");
}

void add_history_options(CLI::App& command, HistoryOptions& options) {
    add_text_option(command, "--by", "PERIOD|N",
                    "Step by day, week, month, quarter or year, or by N games (default: as fits)",
                    [&](const std::string& text) {
                        options.period = parse_period(text);
                        options.games_per_step = parse_number<int>(text).value_or(0);
                        if (!options.period && options.games_per_step < 1) {
                            throw UsageError("--by takes day, week, month, quarter, year or a "
                                             "number of games");
                        }
                    });
    add_number(command, "--window", options.window, 1, 1'000'000, "N",
               "Rate each step on the games of the last N steps (default: all before)");
}

void add_sprt_options(CLI::App& command, SprtChoices& choices) {
    const auto add = [&](const char* name, const char* value_name, auto& value, const char* help) {
        command.add_option(name, value, help)->type_name(value_name)->group("SPRT");
    };
    add("--elo0", "ELO", choices.elo0, "H0: the lead is at most this (default: as played, or 0)");
    add("--elo1", "ELO", choices.elo1, "H1: the lead is at least this (default: as played, or 10)");
    add("--alpha", "P", choices.alpha, "The risk of a false H1 (default: as played, or 0.05)");
    add("--beta", "P", choices.beta, "The risk of a false H0 (default: as played, or 0.05)");
    add("--test", "NAME", choices.tested, "The tested player (default: the first)");
    add("--against", "NAME", choices.baseline, "The other player");
}

} // namespace hexarena
