#include "lib/event/terms/tournament_rules.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/event/terms/json_conversions.hpp"

namespace hexarena {
namespace {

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

Variant read_variant(const ConfigNode& node) {
    const auto variant = parse_variant(node.text());
    if (!variant) {
        node.fail("must be made of the words beck, free-sides and stones=N");
    }
    return *variant;
}

Estimate read_anchor(const ConfigNode& node) {
    const auto number_in = [](const ConfigNode& value, double least, double most) {
        if (value.number() < least || value.number() > most) {
            value.fail(fmt::format("must be from {} to {}", least, most));
        }
        return value.number();
    };
    if (node.is_number() || node.is_text()) {
        return {number_in(node, -largest_anchor, largest_anchor)};
    }
    node.allow_only({"elo", "se"});
    const auto error = node.find("se");
    return {number_in(node.require("elo"), -largest_anchor, largest_anchor),
            error ? number_in(*error, 0, largest_anchor_error) : 0};
}

Binding as_anchors(NamedAnchors& anchors) {
    constexpr const char* schema = R"("type": "object", "additionalProperties": {"anyOf": [
        {"type": "number"},
        {"type": "object", "additionalProperties": false, "required": ["elo"],
         "properties": {"elo": {"type": "number"}, "se": {"type": "number", "minimum": 0}}}]})";
    const auto read = [&anchors](const ConfigNode& node) {
        for (const std::string& name : node.keys()) {
            anchors[name] = read_anchor(node.require(name));
        }
    };
    const auto save = [&anchors] {
        StoredJson json;
        for (const auto& [name, rating] : anchors) {
            json[name] = {{"elo", rating.elo}, {"se", rating.se}};
        }
        return json;
    };
    const auto load = [&anchors](const StoredJson& json) {
        for (const auto& [name, rating] : json.items()) {
            anchors[name] = {rating.at("elo").get<double>(), rating.at("se").get<double>()};
        }
    };
    return {schema, read, save, load};
}

std::vector<std::string> format_names() {
    const auto name_of_format = [](const AnyFormat& one) {
        return std::string(one->traits().name);
    };
    return all_formats() | ranges::views::transform(name_of_format) | ranges::to_vector;
}

/// The keys of all the formats but `own`. They are refused rather than ignored.
Settings other_formats_keys(const Settings& own, std::string_view own_name) {
    Settings keys;
    for (AnyFormat format : all_formats()) {
        for (const Setting& setting : format->settings()) {
            const auto refuse = [own_name, name = format->traits().name](const ConfigNode& node) {
                node.fail(
                    fmt::format(R"(does not apply to the format "{}"; it needs "format": "{}")",
                                own_name, name),
                    "inapplicable-key");
            };
            if (std::ranges::count(own, setting.key, &Setting::key) +
                    std::ranges::count(keys, setting.key, &Setting::key) ==
                0) {
                keys.push_back({setting.key, setting.description, {setting.value.schema, refuse}});
            }
        }
    }
    return keys;
}

} // namespace

Settings rule_settings(TournamentRules& rules) {
    Format& format = *rules.format;
    // Stored rules are compared as text, so the rows that are here must keep their order.
    Settings settings{
        {.key = "name",
         .description = "The event, in records and reports",
         .value = as_text(rules.name),
         .stored = true},
        // It is read first and by itself, since the other rows refer to the format.
        {.key = "format",
         .description = "Who plays whom",
         .value = {.schema = choice_schema(format_names()),
                   .save = [&format] { return StoredJson(format.traits().name); }},
         .stored = true},
        {.key = "games",
         .description = "Games in each pairing, in a tuning's final match, or to place a player",
         .value = as_whole(format.games, 1, most_games_a_pairing),
         .stored = true}};
    const Settings own = format.settings();
    const Settings common{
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
        {.key = "openings", .value = as_stored(rules.openings), .stored = true},
        {.key = "spread_openings",
         .value = as_stored(rules.spread_openings),
         .stored = rules.spread_openings},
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
        {.key = "anchors",
         .description = "Ratings that are fixed, in Elo, by their engines' names",
         .value = as_anchors(rules.anchors),
         .stored = !rules.anchors.empty()},
    };
    for (const Settings& rows :
         {own, other_formats_keys(own, format.traits().name), common, referee_settings(rules)}) {
        std::ranges::copy(rows, std::back_inserter(settings));
    }
    return settings;
}

void read_rules(const ConfigNode& root, TournamentRules& rules) {
    if (const auto format = root.find("format")) {
        rules.format = all_formats()[format->choice<std::size_t>(format_names())];
    }
    read_settings(root, rule_settings(rules));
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
    rules.format->complete(root, players);
}

Schedule TournamentRules::schedule(Ledger ledger, int games_at_once, int games_in_batches) const {
    return {std::move(ledger), format, {seed, spread_openings, games_at_once, games_in_batches}};
}

// These copy the rules, because a table of settings needs an object that it could change.

Facts facts_of(TournamentRules rules) {
    return stored_facts(rule_settings(rules));
}

Facts conditions_of(TournamentRules rules) {
    const Settings own = rules.format->settings();
    Facts facts = stored_facts(rule_settings(rules));
    std::erase_if(facts, [&](const auto& fact) {
        return fact.first == "name" || fact.first == "games" || fact.first == "anchors" ||
               std::ranges::count(own, fact.first, &Setting::key) > 0;
    });
    std::ranges::move(rules.format->conditions(), std::back_inserter(facts));
    return facts;
}

std::string serialise(TournamentRules rules) {
    return json_text(save_settings(rule_settings(rules)));
}

std::string serialise(const Facts& facts) {
    StoredJson json = StoredJson::object();
    for (const auto& [key, value] : facts) {
        json[key] = value;
    }
    return json_text(json);
}

TournamentRules parse_tournament_rules(const std::string& json) {
    const StoredJson stored = StoredJson::parse(json);
    std::size_t format = 0;
    as_choice(format, format_names()).load(stored.at("format"));
    TournamentRules rules{.format = all_formats()[format]};
    load_settings(stored, rule_settings(rules));
    return rules;
}

Facts parse_facts(const std::string& json) {
    return facts_in(StoredJson::parse(json));
}

std::string describe_tournament(const TournamentRules& rules) {
    const std::string variant = to_string(rules.rules.variant);
    return fmt::format("{} ({}, {}, {}{})", rules.name.empty() ? "Tournament" : rules.name,
                       rules.format->traits().name, to_string(rules.rules.size),
                       rules.rules.allows_swap() ? "swap" : "no swap",
                       variant.empty() ? "" : ", " + variant);
}

} // namespace hexarena
