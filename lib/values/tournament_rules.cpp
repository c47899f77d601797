#include "lib/values/tournament_rules.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/core/enum_words.hpp"
#include "lib/hex/rules.hpp"

namespace hexarena {
namespace {

using OrderedJson = nlohmann::ordered_json;

void add_format(OrderedJson& json, const FormatSettings& format) {
    json["format"] = name_of(format.kind);
    json["games"] = format.games;
    if (format.playoffs > 0) {
        json["playoffs"] = format.playoffs;
    }
    if (format.kind == TournamentFormat::gauntlet) {
        json["challengers"] = format.challengers;
    } else if (format.kind == TournamentFormat::swiss && format.rounds > 0) {
        json["rounds"] = format.rounds;
    } else if (format.kind == TournamentFormat::sprt) {
        json["sprt"] = {{"elo0", format.sprt.elo0},
                        {"elo1", format.sprt.elo1},
                        {"alpha", format.sprt.alpha},
                        {"beta", format.sprt.beta}};
    } else if (format.kind == TournamentFormat::adaptive) {
        json["adaptive"] = {{"precision", format.precision}, {"budget", format.budget}};
    }
}

FormatSettings read_format(const OrderedJson& json) {
    const auto kind = enumerator_named<TournamentFormat>(json.at("format").get<std::string>(),
                                                         tournament_format_names());
    if (!kind) {
        throw Error("the stored format is unknown");
    }
    const auto count = [&](const char* key, int absent) {
        return json.contains(key) ? json_integer<int>(json[key]) : absent;
    };
    FormatSettings format{.kind = *kind,
                          .games = json_integer<int>(json.at("games")),
                          .playoffs = count("playoffs", 0),
                          .challengers = count("challengers", 1),
                          .rounds = count("rounds", 0),
                          .spread_openings = json.value("spread_openings", false)};
    if (json.contains("sprt")) {
        const OrderedJson& sprt = json["sprt"];
        format.sprt = {sprt.at("elo0"), sprt.at("elo1"), sprt.at("alpha"), sprt.at("beta")};
    }
    if (json.contains("adaptive")) {
        format.precision = json["adaptive"].at("precision");
        format.budget = json_integer<int>(json["adaptive"].at("budget"));
    }
    return format;
}

OrderedJson rules_json(const TournamentRules& rules) {
    OrderedJson json{{"name", rules.name}};
    add_format(json, rules.format);
    json["board"] = to_string(rules.rules.size);
    json["swap"] = rules.rules.swap;
    if (!rules.rules.variant.is_ordinary()) {
        json["variant"] = to_string(rules.rules.variant);
    }
    json["openings"] = rules.openings;
    if (rules.format.spread_openings) {
        json["spread_openings"] = true;
    }
    json["seed"] = rules.seed;
    if (rules.move_timeout) {
        json["move_timeout"] = rules.move_timeout->count();
    }
    json["margin"] = rules.margin.count();
    json["pass"] = name_of(rules.pass);
    json["adjudicate"] = rules.adjudicate ? "proof" : "none";
    return json;
}

Facts facts_in(const OrderedJson& json) {
    Facts facts;
    for (const auto& [key, value] : json.items()) {
        facts.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    return facts;
}

} // namespace

Facts facts_of(const TournamentRules& rules) {
    return facts_in(rules_json(rules));
}

std::string serialise(const TournamentRules& rules) {
    return json_text(rules_json(rules));
}

std::string serialise(const Facts& facts) {
    OrderedJson json = OrderedJson::object();
    for (const auto& [key, value] : facts) {
        json[key] = value;
    }
    return json_text(json);
}

TournamentRules parse_tournament_rules(const std::string& json) {
    const OrderedJson stored = OrderedJson::parse(json);
    const auto text = [&](const char* key) { return stored.value(key, ""); };
    TournamentRules rules{.name = text("name"),
                          .format = read_format(stored),
                          .rules = {.size = parse_board_size(text("board")).value(),
                                    .swap = stored.at("swap"),
                                    .variant = parse_variant(text("variant")).value()},
                          .seed = json_integer<std::uint64_t>(stored.at("seed")),
                          .openings = text("openings"),
                          .margin = Seconds(stored.at("margin").get<double>()),
                          .pass = parse_pass_policy(text("pass")).value(),
                          .adjudicate = text("adjudicate") == "proof"};
    if (stored.contains("move_timeout")) {
        rules.move_timeout = Seconds(stored["move_timeout"].get<double>());
    }
    return rules;
}

Facts parse_facts(const std::string& json) {
    return facts_in(OrderedJson::parse(json));
}

} // namespace hexarena
