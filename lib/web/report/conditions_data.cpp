#include <algorithm>
#include <cctype>
#include <span>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lib/base/core/version.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/settings/placeholders.hpp"
#include "lib/event/schedule/event_standings.hpp"
#include "lib/event/store/events.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/event/terms/tournament_rules.hpp"
#include "lib/ratings/lists/calendar.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "lib/web/report/game_digest.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

ordered_json fact_sheet(const std::string& title, Facts facts) {
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    for (auto& [label, value] : facts) {
        label = as_heading(std::move(label));
    }
    return {{"title", title}, {"facts", facts}};
}

/// A report is published, so it leaves out the environment and the folders of the machine.
Facts public_facts(const PlayerVersion& engine) {
    Facts facts{{"engine", engine.engine_name},
                {"version", engine.engine_version},
                {setting_in_words("dialect"), engine.dialect}};
    for (const auto& [key, value] : engine.identity) {
        if (key == "command" || key == "setup" || key == "time" || key == "sha256") {
            facts.emplace_back(setting_in_words(key), value);
        }
    }
    return facts;
}

Facts organisers_log(const Conditions& tournament) {
    Facts log;
    for (const TournamentEvent& event : tournament.events) {
        log.emplace_back(
            event.at + " UTC",
            event.kind == EventKind::rule_change && !event.setting.empty()
                ? "Accepted a change of the rules: " + setting_in_words(event.setting) + '.'
                : event.text);
    }
    return log;
}

std::string date_range(const ResultSet& results) {
    Day earliest = no_day;
    Day latest = no_day;
    for (const RatedGame& game : results.games()) {
        if (game.day != no_day) {
            earliest = earliest == no_day ? game.day : std::min(earliest, game.day);
            latest = std::max(latest, game.day);
        }
    }
    if (earliest == no_day) {
        return "";
    }
    const std::string start = period_label(earliest, Period::day);
    return earliest == latest ? start : start + " to " + period_label(latest, Period::day);
}

std::string board_list(const GameDigest& digest) {
    std::string text;
    for (const auto& [name, board] : digest.boards()) {
        text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", name,
                            counted(board.first_moves.stats().games, "game"));
    }
    return text;
}

std::string anchor_list(const RatingList& list) {
    std::string text;
    for (const auto& [name, rating] : list.options.anchors) {
        text += fmt::format("{}{} at {:g}", text.empty() ? "" : ", ", name, rating.elo);
        text += rating.se > 0 ? fmt::format(" with a standard error of {:g}", rating.se) : "";
    }
    return text.empty() ? "the mean is 0" : text;
}

std::string error_method(const RatingList& list) {
    if (list.fit.errors == ErrorMethod::sampled) {
        return "approximate, partly simulated";
    }
    return fmt::format("{}, with intervals that allow for doubt about the prior",
                       list.pairs > 0 ? "sandwich estimate over opening pairs"
                                      : "inverse Fisher information");
}

} // namespace

std::string as_heading(std::string label) {
    label.at(0) = static_cast<char>(std::toupper(static_cast<unsigned char>(label.at(0))));
    return label;
}

void hide_commands(Conditions& tournament) {
    for (StoredPlayer& player : tournament.players) {
        std::erase_if(player.version.identity, [](const auto& fact) {
            return fact.first != "time" && fact.first != "sha256";
        });
    }
    for (TournamentEvent& event : tournament.events) {
        if (event.kind == EventKind::engine_change) {
            event.setting = setting_in_words(event.setting);
        }
    }
    hide_commands(tournament.events);
}

ordered_json conditions_data(std::span<const Conditions> tournaments, const GameDigest& digest,
                             const ResultSet& results, const RatingList& list) {
    const bool is_history = list.options.model == RatingModel::history;
    ordered_json sheets = ordered_json::array();
    sheets.push_back(fact_sheet(
        "Rating method",
        {{"model", fmt::format("{} with a first-seat advantage, in logistic Elo",
                               is_history ? "Whole-History Rating" : "Bradley-Terry")},
         {"prior", is_history ? "a random walk and a learning curve, fitted to these games"
                              : fmt::format("virtual draws for each player: {:g}", list.fit.prior)},
         {"errors", error_method(list)},
         {"scale", anchor_list(list)}}));
    sheets.back()["isOfRatings"] = true;
    sheets.push_back(
        fact_sheet("This report", {{"boards", board_list(digest)},
                                   {"dates", date_range(results)},
                                   {"program", fmt::format("Hexarena {}", version())}}));
    for (const Conditions& tournament : tournaments) {
        sheets.push_back(fact_sheet("Rules", rules_in_words(tournament.rules)));
        for (const StoredPlayer& player : tournament.players) {
            sheets.push_back(fact_sheet(player.name, public_facts(player.version)));
            sheets.back()["isPlayer"] = true;
        }
        if (!tournament.events.empty()) {
            sheets.push_back(fact_sheet("The organiser's log", organisers_log(tournament)));
        }
    }
    return sheets;
}

} // namespace hexarena
