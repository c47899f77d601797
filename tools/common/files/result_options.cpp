#include "tools/common/files/result_options.hpp"

#include "lib/base/core/ascii.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {

void add_table_options(ToolCommand& command, TableChoices& table) {
    command.repeatable("--columns", "ROLE=HEADING,...",
                       "The columns or keys of a table of results, as in first=A,second=B,winner=W",
                       [&](const std::string& text) { table.take_columns(text); });
    command.text("--winner-codes", "X,Y",
                 "What a table's winner is when the first player won, and the other, as in 1,2",
                 [&](const std::string& text) { table.take_winner_codes(text); });
}

void add_result_options(ToolCommand& command, ResultSources& sources) {
    add_source_options(command, sources.source);
    add_table_options(command, sources.source.table);
    command.flag("--paired", sources.results.assume_pairs,
                 "Unmarked games came in opening pairs: each with the next in the other seats");
    command.flag("--keep-repeats", sources.results.keep_repeats,
                 "Count duplicate records and copies of games every time");
    command.flag("--keep-unplayed", sources.results.keep_unplayed,
                 "Rate games from other programs in which a player never moved");
}

void add_rating_options(ToolCommand& command, RatingOptions& options, SourceOptions& sources) {
    command.app()->final_callback(
        [&] { sources.rating = std::make_shared<RatingOptions>(options); });
    command.choice(
        "--model", options.model, RatingModel::constant, {"static", "history", "auto"},
        "One strength for each player, or one that changes (default: auto, which is history for "
        "people's games over more than a year)");
    command.number(
        "--drift", options.drift, 1.0, 1000.0, "ELO",
        "How far a rating typically drifts in a year under --model history (default: fit)");
    command
        .option("--prior", options.fit.prior, "X",
                "Virtual drawn games for each player; 0 is plain maximum likelihood")
        ->capture_default_str()
        ->each([&](const std::string&) { options.names_prior = true; });
    command.repeatable(
        "--anchor", "NAME=ELO[:SE]",
        "Fix a rating, or with a standard error hold it loosely (repeatable)",
        [&](const std::string& text) { options.anchors.push_back(parse_anchor(text)); });
    command.flag("!--no-anchors", options.takes_stored_anchors,
                 "Ignore the anchors that a tournament's database holds");
    command.text("--advantage", "fit|off|ELO", "The first seat's advantage (default: fit)",
                 [&](const std::string& text) {
                     options.fit.advantage = text == "off" ? 0 : parse_number<double>(text);
                     if (!options.fit.advantage && text != "fit") {
                         throw UsageError("--advantage takes fit, off or a number of Elo");
                     }
                 });
    command.number("--min-games", options.least_games, 0, 1'000'000'000, "N",
                   "List only players with at least this many games");
    command.flag("!--no-provisional", options.lists_provisional,
                 "Do not list players with fewer than 10 games or a large standard error");
    command.flag("!--no-inactive", options.lists_inactive,
                 "Do not list players without a game in the last year of play");
    command.flag("--pool-errors", options.fit.pool_errors,
                 "Give intervals relative to the pool's mean, not to the anchors");
    command.choice("--errors", options.fit.errors, ErrorMethod::exact, {"exact", "approximate"},
                   "How to compute errors (default: exact to 3000 players)");
}

void add_hypothesis_options(ToolCommand& command, SprtChoices& choices) {
    const auto add = [&](const char* name, const char* value_name, auto& value, const char* help) {
        command.option(name, value, value_name, help)->group("SPRT");
    };
    add("--elo0", "ELO", choices.elo0, "H0: the lead is at most this (default: as played, or 0)");
    add("--elo1", "ELO", choices.elo1, "H1: the lead is at least this (default: as played, or 10)");
    add("--alpha", "P", choices.alpha, "The risk of a false H1 (default: as played, or 0.05)");
    add("--beta", "P", choices.beta, "The risk of a false H0 (default: as played, or 0.05)");
    add("--test", "NAME", choices.tested, "The tested player (default: the first)");
    add("--against", "NAME", choices.baseline, "The other player");
}

} // namespace hexarena
