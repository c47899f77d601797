#include "lib/event/status/tuning_status.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/command_line.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/schedule/tuning.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/terms/placeholders.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

std::string final_match_sentence(const TournamentStatus& status) {
    const PairCounts& pairs = status.plan.tuning->final_pairs;
    if (pairs.total() == 0) {
        return status.is_complete() ? "No final match was played, so the gain is unknown."
                                    : "The gain is unknown until the final match.";
    }
    const Estimate lead = lead_in(pairs);
    const char* meaning = !(std::abs(lead.elo) > errors_in_margin * lead.se)
                              ? " That is within chance."
                          : lead.elo < 0 ? " The starting values are better."
                                         : "";
    return fmt::format("Gain over the starting values{}: {}, in a separate match of {}: {} won, {} "
                       "split, {} lost.{}",
                       status.is_complete() ? "" : " so far", describe_lead(pairs),
                       counted(pairs.total(), "pair"), pairs.won_both, pairs.split, pairs.lost_both,
                       meaning);
}

/// Where nine tenths of the values that were tried for a parameter lie.
std::string usual_span(const std::vector<Probe>& probes, std::size_t parameter) {
    std::vector<double> tried;
    for (const auto& [plus, minus] : probes) {
        tried.insert(tried.end(), {plus[parameter], minus[parameter]});
    }
    std::ranges::sort(tried);
    const std::size_t tail = tried.size() / 20;
    return fmt::format("from {} to {}", parameter_text(tried.at(tail)),
                       parameter_text(tried.at(tried.size() - 1 - tail)));
}

/// Words for a shell, without the quotes that only their placeholders needed.
std::string requoted(const std::string& line) {
    std::vector<std::string> words = split_command(line);
    for (std::string& word : words) {
        const std::size_t equals = word.find('=');
        const bool is_assignment =
            equals != word.npos && shell_quoted(word.substr(0, equals)) == word.substr(0, equals);
        word = is_assignment ? word.substr(0, equals + 1) + shell_quoted(word.substr(equals + 1))
                             : shell_quoted(word);
    }
    return fmt::format("{}", fmt::join(words, " "));
}

} // namespace

Table tuning_table(const TournamentStatus& status) {
    const auto figure = [](double value) { return Field::figure(parameter_text(value)); };
    Table table{.headings = {"Parameter", "Best", "Start", "Min", "Max"}};
    auto value = status.plan.tuning->values.begin();
    for (const TunedParameter& parameter : status.rules.format.tune.parameters) {
        table.rows.push_back({parameter.name, figure(value++->best), figure(parameter.start),
                              figure(parameter.min), figure(parameter.max)});
    }
    return table;
}

std::vector<std::string> tuning_warnings(const TournamentStatus& status) {
    std::vector<std::string> warnings;
    for (std::size_t index = 0; index < status.plan.tuning->values.size(); ++index) {
        const TunedParameter& parameter = status.rules.format.tune.parameters[index];
        const TunedValue& value = status.plan.tuning->values[index];
        if (value.hardly_matters) {
            warnings.push_back(fmt::format("Warning: {} hardly matters: {}, where it was mostly "
                                           "tried, the games show no effect of it.",
                                           parameter.name,
                                           usual_span(status.ledger.probes, index)));
        } else if (value.is_at_end) {
            warnings.push_back(fmt::format(
                "Warning: {} sits at the {} end of its range, so a better value may lie beyond it.",
                parameter.name, parameter.place_of(value.best) > 0.5 ? "upper" : "lower"));
        }
    }
    return warnings;
}

std::vector<std::string> tuning_conclusions(const TournamentStatus& status) {
    const TuningState& state = *status.plan.tuning;
    std::vector<std::string> sentences = tuning_warnings(status);
    sentences.push_back(fmt::format(
        "Best values{} after {}: {}", state.final_stage ? "" : " so far,",
        counted(state.games, "game"),
        fmt::join(assignments(status.rules.format.tune.parameters, best_values(state.values)),
                  " ")));
    sentences.push_back(final_match_sentence(status));
    return sentences;
}

std::vector<std::string> tuned_settings(const TournamentStatus& status) {
    const Facts& identity =
        status.players[player_as(TuningRole::tuned, status.ledger)].version.identity;
    const Replacements marks =
        marks_for(status.rules.format.tune.parameters, best_values(status.plan.tuning->values));
    std::vector<std::string> lines;
    for (const char* key : {"command", "setup"}) {
        const std::string written = fact_named(key, identity);
        if (const std::string text = replaced(written, marks); text != written) {
            lines.push_back(fmt::format("{}: {}", key,
                                        key == std::string_view("setup") ? text : requoted(text)));
        }
    }
    return lines;
}

} // namespace hexarena
