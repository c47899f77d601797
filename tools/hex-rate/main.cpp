#include "lib/commands/rate/commands.hpp"
#include "lib/report/report.hpp"
#include "tools/common/program.hpp"
#include "tools/common/value_options.hpp"
#include "tools/hex-rate/options.hpp"

namespace hexarena {
namespace {

/// What the command line asks for, whichever the command.
struct RateRequest {
    ResultSources sources;
    RatingOptions rating;
    ReportOptions report;
    OutputFormat format = OutputFormat::text;
    std::string output;
    std::string player;
    std::vector<std::string> opponents;
};

void add_table(Program& program, RateRequest& request) {
    CLI::App& command = program.command(
        "table", "Rate the players, with error margins",
        "hex-rate table league.db\n"
        "hex-rate table results.csv --anchor mohex=2000 --format markdown\n"
        "hex-rate table archive.zip --board 13 --min-games 50",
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
        .add_option("-o,--output", request.output, "The page to write, or - for standard output")
        ->type_name("FILE")
        ->required();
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
    for (const auto add : {add_table, add_compare, add_history, add_sprt, add_report}) {
        add(program, request);
    }
    return program.run(argc, argv);
}
