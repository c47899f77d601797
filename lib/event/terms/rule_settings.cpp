#include "lib/event/terms/rule_settings.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "lib/event/terms/setting.hpp"
#include "lib/event/terms/tune_setting.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {
namespace {

constexpr int default_knockout_playoffs = 5;
constexpr double default_adaptive_precision = 50;

/// Reading `format` also sets the defaults of `games` and `playoffs`, so its row comes before
/// theirs.
Binding as_format(FormatSettings& format) {
    using enum TournamentFormat;
    return as_choice(format.kind, tournament_format_names())
        .followed_by([&format](const ConfigNode&) {
            format.games = format.kind == sprt     ? default_sprt_games
                           : format.kind == ladder ? default_ladder_games
                           : format.kind == tune   ? 0
                                                   : format.games;
            format.playoffs = format.kind == knockout ? default_knockout_playoffs : 0;
        });
}

Binding as_sprt(SprtSettings& sprt) {
    constexpr bool stored = true;
    const auto as_rate = [](double& rate) { return as_number(rate).with_schema(positive_schema); };
    return as_object({{"elo0", "The lead in Elo under H0", as_number(sprt.elo0), stored},
                      {"elo1", "The lead in Elo under H1", as_number(sprt.elo1), stored},
                      {"alpha", "The chance of accepting H1 wrongly", as_rate(sprt.alpha), stored},
                      {"beta", "The chance of accepting H0 wrongly", as_rate(sprt.beta), stored}})
        .followed_by(
            [&sprt](const ConfigNode& node) { node.placing_errors([&] { validate(sprt); }); });
}

double read_precision(const ConfigNode& node) {
    if (node.number() <= 0) {
        node.fail("must be a number of Elo above 0");
    }
    return node.number();
}

Binding as_adaptive(FormatSettings& format) {
    constexpr bool stored = true;
    return as_object(
        {{"precision", "Stop at this 95% margin, in Elo, between neighbours",
          as_parsed(format.precision, positive_schema, read_precision), stored},
         {"budget", "Stop after this many games", as_whole(format.budget, 2), stored}});
}

BoardSize read_board(const ConfigNode& node) {
    if (!node.is_text()) {
        BoardSize square;
        square.columns = square.rows = node.whole(1, BoardSize::longest_side);
        return square;
    }
    const auto size = parse_board_size(node.text());
    if (!size) {
        node.fail("must be a side from 1 to 63, or columns and rows as in \"11x9\"");
    }
    return *size;
}

double read_share(const ConfigNode& node) {
    if (node.number() < 0 || node.number() > 1) {
        node.fail("must be a share from 0 to 1, such as 0.05");
    }
    return node.number();
}

Variant read_variant(const ConfigNode& node) {
    const auto variant = parse_variant(node.text());
    if (!variant) {
        node.fail("must be made of the words beck, free-sides and stones=N");
    }
    return *variant;
}

} // namespace

Settings rule_settings(TournamentRules& rules) {
    using enum TournamentFormat;
    FormatSettings& format = rules.format;
    // Under any other format, the key is refused rather than ignored.
    const auto only_for = [&format](const std::vector<TournamentFormat>& formats, Binding value) {
        return std::move(value).preceded_by([&format, formats](const ConfigNode& node) {
            if (std::ranges::count(formats, format.kind) == 0) {
                node.fail("does not apply to the format \"" + name_of(format.kind) +
                              "\"; it needs \"format\": \"" + name_of(formats.front()) + '"',
                          "inapplicable-key");
            }
        });
    };
    // Stored rules are compared as text, so the rows that are here must keep their order.
    return {
        {.key = "name",
         .description = "The event, in records and reports",
         .value = as_text(rules.name),
         .stored = true},
        {.key = "format",
         .description = "Who plays whom",
         .value = as_format(format),
         .stored = true},
        {.key = "games",
         .description =
             "Games in each pairing, in a tuning's final match, or to place a player on a ladder",
         .value = as_whole(format.games, 1, most_games_a_pairing),
         .stored = true},
        {.key = "playoffs",
         .description = "The most extra pairs of games that may be played to break a tie",
         .value = only_for({round_robin, knockout}, as_whole(format.playoffs, 0, 1000)),
         .stored = format.playoffs > 0},
        {.key = "challengers",
         .description = "How many of the first engines play each of the others in a gauntlet",
         .value = only_for({gauntlet}, as_whole(format.challengers, 1)),
         .stored = format.kind == gauntlet},
        {.key = "rounds",
         .description = "Rounds of a Swiss tournament",
         .value = only_for({swiss}, as_whole(format.rounds, 1, 1000)),
         .stored = format.kind == swiss && format.rounds > 0},
        {.key = "sprt",
         .description = "The hypotheses and error rates of an SPRT",
         .value = only_for({sprt}, as_sprt(format.sprt)),
         .stored = format.kind == sprt},
        {.key = "adaptive",
         .description = "When an adaptive tournament stops",
         .value = only_for({adaptive}, as_adaptive(format)),
         .stored = format.kind == adaptive},
        {.key = "tune",
         .description = "What a tuning varies, and for how long",
         .value = only_for({tune}, as_tune(format.tune)),
         .stored = format.kind == tune},
        {.key = "board",
         .description = "A side, or columns and rows as in \"11x9\"",
         .value = as_parsed(rules.rules.size,
                            any_of_schema({whole_schema(1, BoardSize::longest_side), text_schema}),
                            read_board),
         .stored = true},
        {.key = "swap",
         .description = "Whether the second player may swap",
         .value = as_flag(rules.rules.swap),
         .stored = true},
        {.key = "variant",
         .description = "Any of beck, free-sides and stones=N, separated by spaces",
         .value = as_parsed(rules.rules.variant, text_schema, read_variant),
         .stored = !rules.rules.variant.is_ordinary()},
        // These two are worked out from the openings, whose keys lib/event/config/config_file.cpp
        // reads.
        {.key = "openings", .value = as_text(rules.openings).only_stored(), .stored = true},
        {.key = "spread_openings",
         .value = as_flag(format.spread_openings).only_stored(),
         .stored = format.spread_openings},
        {.key = "seed",
         .description = "Determines the order of the openings and each {seed} in a command",
         .value = as_natural(rules.seed),
         .stored = true},
        {.key = "move_timeout",
         .description = "The most seconds that any move may take",
         .value = as_seconds(rules.move_timeout),
         .stored = rules.move_timeout.has_value()},
        {.key = "margin",
         .description = "Seconds by which a clock may be overstepped",
         .value = as_seconds(rules.margin, /*allow_zero=*/true),
         .stored = true},
        {.key = "pass",
         .description = "What a pass does",
         .value = as_choice(rules.pass, pass_policy_names()),
         .stored = true},
        {.key = "adjudicate",
         .description = "Whether a game ends once the solver proves the winner",
         .value = as_choice(rules.adjudicate, {"none", "proof"}),
         .stored = true},
        {.key = "solver_share",
         .description = "The share of the engines' thinking time that adjudication may spend",
         .value = as_parsed(rules.solver_share, R"("type": "number", "minimum": 0, "maximum": 1)",
                            read_share),
         .stored = rules.solver_share > 0},
    };
}

void complete_rules(const ConfigNode& root, TournamentRules& rules, std::int64_t players) {
    if (rules.rules.variant.beck) {
        if (const auto swap = root.find("swap"); swap && rules.rules.swap) {
            swap->fail("cannot be on in Beck's Hex", "inapplicable-key");
        }
        rules.rules.swap = false;
    }
    if (rules.solver_share > 0 && !rules.adjudicate) {
        root.require("solver_share").fail(R"(needs "adjudicate": "proof")", "inapplicable-key");
    }
    FormatSettings& format = rules.format;
    if (format.kind == TournamentFormat::tune) {
        root.require("tune");
    }
    if (format.kind == TournamentFormat::adaptive && format.budget == 0 && root.find("games")) {
        format.budget = static_cast<int>(
            std::min<std::int64_t>(format.games * players * (players - 1) / 2, 1'000'000'000));
    }
    if (format.kind == TournamentFormat::adaptive && format.budget == 0 && format.precision == 0) {
        format.precision = default_adaptive_precision;
    }
}

} // namespace hexarena
