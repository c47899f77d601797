#include <string>
#include <vector>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/commands/rate/commands.hpp"
#include "lib/ratings/lists/anchors.hpp"
#include "lib/web/report/report.hpp"
#include "tools/common/program.hpp"
#include "tools/common/value_options.hpp"
#include "tools/sources/source_options.hpp"

namespace hexarena {
namespace {

void add_result_options(CLI::App& command, ResultSources& sources) {
    add_source_options(command, sources.source);
    command.add_flag("--paired", sources.results.assume_pairs,
                     "Unmarked games came in opening pairs: each with the next in the other seats");
    command.add_flag("--keep-repeats", sources.keep_repeats,
                     "Count duplicate records and copies of games every time");
    add_choice(command, "--dates", sources.date_order, DateOrder::day_first, {"dmy", "mdy"},
               "The order of day and month in CSV dates like 01/02/2024");
}

void add_rating_options(CLI::App& command, RatingOptions& options) {
    add_choice(command, "--model", options.model, RatingModel::constant, {"static", "history"},
               "One strength for each player (the default), or one that changes, as people's do");
    add_number(command, "--drift", options.drift, 1.0, 1000.0, "ELO",
               "How far a rating typically drifts in a year under --model history (default: fit)");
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
               "List only players with at least this many games");
    command.add_flag("!--no-provisional", options.lists_provisional,
                     "Do not list players with fewer than 10 games or a margin above 200");
    command.add_flag("!--no-inactive", options.lists_inactive,
                     "Do not list players without a game in the last year of play");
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

/// What the command line asks for, whichever the command.
struct RateRequest {
    ResultSources sources;
    RatingOptions rating;
    ReportOptions report;
    OutputFormat format = OutputFormat::text;
    OutputFile output;
    std::string player;
    std::vector<std::string> opponents;
};

void add_table(Program& program, RateRequest& request) {
    CLI::App& command = program.command(
        "table", "Rate the players, with error margins",
        "hex-rate table league.db\n"
        "hex-rate table results.csv --anchor mohex=2000 --format markdown\n"
        "hex-rate table archive.zip --board 13 --min-games 50\n"
        "hex-rate table exports/ --model history --no-provisional --no-inactive",
        [&] { return print_rating_table(request.sources, request.rating, request.format); });
    add_table_format_option(command, request.format);
    add_rating_options(command, request.rating);
    add_result_options(command, request.sources);
}

void add_compare(Program& program, RateRequest& request) {
    CLI::App& command = program.command(
        "compare", "One player's lead over others, and the likelihood of superiority",
        "hex-rate compare league.db --name mohex\n"
        "hex-rate compare league.db --name mohex --against wolve",
        [&] {
            return print_comparison(request.sources, request.rating, request.player,
                                    request.opponents, request.format);
        });
    command.add_option("--name", request.player, "The player")->type_name("NAME")->required();
    command.add_option("--against", request.opponents, "An opponent (repeatable; default: all)")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add_table_format_option(command, request.format);
    add_rating_options(command, request.rating);
    add_result_options(command, request.sources);
}

void add_history(Program& program, RateRequest& request) {
    CLI::App& command =
        program.command("history", "Ratings over time",
                        "hex-rate history club.csv --by month\n"
                        "hex-rate history club.csv --by quarter --window 4 --format csv\n"
                        "hex-rate history league.db --by 100",
                        [&] {
                            return print_rating_history(request.sources, request.rating,
                                                        request.report.history, request.format);
                        });
    add_history_options(command, request.report.history);
    add_table_format_option(command, request.format);
    add_rating_options(command, request.rating);
    add_result_options(command, request.sources);
}

void add_player(Program& program, RateRequest& request) {
    CLI::App& command = program.command(
        "player", "One player's rating over time, opponents, boards, openings and swaps",
        "hex-rate player mohex league.db\n"
        "hex-rate player 'Ada Lee' exports/ --model history --by quarter",
        [&] {
            return print_player_card(request.sources, request.rating, request.report.history,
                                     request.player, request.format);
        });
    command.add_option("NAME", request.player, "The player")->required()->type_name("");
    add_history_options(command, request.report.history);
    add_table_format_option(command, request.format);
    add_rating_options(command, request.rating);
    add_result_options(command, request.sources);
}

void add_sprt(Program& program, RateRequest& request) {
    CLI::App& command = program.command(
        "sprt", "Put a finished match to the sequential probability ratio test",
        "hex-rate sprt match.db\n"
        "hex-rate sprt results.pgn --test new --against old --elo0 0 --elo1 20",
        [&] { return print_sprt_replay(request.sources, request.report.sprt, request.format); });
    add_sprt_options(command, request.report.sprt);
    add_table_format_option(command, request.format);
    add_result_options(command, request.sources);
}

void add_report(Program& program, RateRequest& request) {
    CLI::App& command = program.command(
        "report", "Write ratings, statistics and games as one HTML page",
        "hex-rate report league.db -o league.html\n"
        "hex-rate report games/ --min-games 20 --title 'Club ladder' -o ladder.html",
        [&] {
            return write_report(request.sources, request.rating, request.report, request.output);
        });
    command
        .add_option("-o,--output", request.output.path,
                    "The page to write, or - for standard output")
        ->type_name("FILE")
        ->required();
    add_force_option(command, {&request.output.is_forced});
    command.add_flag("--show-commands", request.report.shows_commands,
                     "Also show the engines' command lines and set-up");
    command.add_option("--title", request.report.title, "The heading (default: the event's name)");
    add_number(command, "--max-games", request.report.most_games, 0, 1'000'000'000, "N",
               "List only the last N games (default: as many as fit about 12 MB)");
    add_rating_options(command, request.rating);
    add_history_options(command, request.report.history);
    add_sprt_options(command, request.report.sprt);
    add_result_options(command, request.sources);
}

} // namespace
} // namespace hexarena

int main(int argc, char** argv) {
    using namespace hexarena;
    Program program("hex-rate",
                    "Elo ratings and reports, from game records, tournament databases, and "
                    "results as CSV, PGN or benzene's results file.",
                    "hex-rate table results.csv\n"
                    "hex-rate report league.db -o league.html");
    RateRequest request;
    for (const auto add : {add_table, add_compare, add_history, add_player, add_sprt, add_report}) {
        add(program, request);
    }
    return program.run(argc, argv);
}
