#include "lib/event/run/resume_checks.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/process/concealed_environment.hpp"

namespace hexarena {

std::vector<std::string> changed_facts(const Facts& before, const Facts& now) {
    std::map<std::string, std::pair<std::string, std::string>> values;
    for (const auto& [key, value] : before) {
        values[key].first = value;
    }
    for (const auto& [key, value] : now) {
        values[key].second = value;
    }
    const auto shown = [](const std::string& value) {
        return value.empty() ? "unset" : printable(value);
    };
    std::vector<std::string> changes;
    for (const auto& [key, both] : values) {
        if (key == "environment" && both.first != both.second) {
            changes.push_back(printable(fmt::format(
                "environment: {}", fmt::join(changed_variables(both.first, both.second), ", "))));
        } else if (both.first != both.second) {
            changes.push_back(fmt::format("{}: was {}, is {}",
                                          key == "sha256" ? "binary (SHA-256)" : key,
                                          shown(both.first), shown(both.second)));
        }
    }
    return changes;
}

std::vector<std::string> changed_rules(const TournamentRules& before, const TournamentRules& now) {
    TournamentRules extended = before;
    extended.name = now.name;
    extended.format.games = now.format.games;
    extended.format.playoffs = now.format.playoffs;
    extended.format.challengers = now.format.challengers;
    extended.format.rounds = now.format.rounds;
    extended.format.precision = now.format.precision;
    extended.format.budget = now.format.budget;
    extended.format.tune.games = now.format.tune.games;
    return changed_facts(facts_of(extended), facts_of(now));
}

void require_compatible_format(TournamentFormat before, TournamentFormat now) {
    using enum TournamentFormat;
    const auto is_league = [](TournamentFormat kind) {
        return kind == round_robin || kind == gauntlet;
    };
    const bool may_go_on =
        is_league(before) ? is_league(now) || now == adaptive : before == ladder && now == adaptive;
    if (before != now && !may_go_on) {
        throw UsageError(
            fmt::format("the database holds a tournament of the format {}, which cannot "
                        "be continued as {}; use a new database",
                        name_of(before), name_of(now)));
    }
}

void require_same_structure(const TournamentState& state, const FormatSettings& format,
                            const std::vector<PlayerId>& lineup) {
    using enum TournamentFormat;
    const FormatSettings& before = state.rules->format;
    if ((format.kind == knockout || format.kind == sprt || format.kind == tune) &&
        lineup != state.ledger.lineup) {
        throw UsageError(fmt::format("the engines of this {} and their order are fixed once it has "
                                     "begun; use a new database",
                                     format.kind == tune ? "tuning" : name_of(format.kind)));
    }
    const auto kind_of = [](const TunedParameter& one) {
        return std::tuple(one.name, one.integer, one.log);
    };
    if (!std::ranges::equal(format.tune.parameters, before.tune.parameters, {}, kind_of, kind_of)) {
        throw UsageError(
            "the parameters of a tuning, their order and their kinds are fixed once it "
            "has begun; use a new database");
    }
    if (format.kind == knockout &&
        (format.games != before.games || format.playoffs != before.playoffs)) {
        throw UsageError(
            "\"games\" and \"playoffs\" of a knockout are fixed once it has begun; use "
            "a new database");
    }
}

void refuse_changes(const std::vector<std::string>& changes, bool has_changed_engine) {
    throw UsageError(fmt::format(
        "the stored games were played under other conditions:\n  {}\n{} a new database; or pass "
        "--accept-changes to mix old and new games, which is recorded.",
        fmt::join(changes, "\n  "),
        has_changed_engine
            ? "Pass --replay-changed to set the games of each changed engine aside and "
              "play them again.\nOr give it a new name, or use"
            : "Use"));
}

} // namespace hexarena
