
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/formats/probes.hpp"

namespace hexarena {
namespace {

std::string final_match_sentence(const TuningState& state, bool is_complete) {
    const PairCounts& pairs = state.final_pairs;
    if (pairs.total() == 0) {
        return is_complete ? "No final match was played, so the gain is unknown."
                           : "The gain is unknown until the final match.";
    }
    const Estimate lead = lead_in(pairs);
    const char* meaning = lead.low > 0    ? ""
                          : lead.high < 0 ? " The starting values are better."
                                          : " That is within chance.";
    return fmt::format("Gain over the starting values{}: {}, in a separate match of {}: {} won, {} "
                       "split, {} lost.{}",
                       is_complete ? "" : " so far", describe_lead(lead),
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

std::vector<std::string> tuning_warnings(const TuningState& state) {
    std::vector<std::string> warnings;
    for (std::size_t index = 0; index < state.values.size(); ++index) {
        const TunedParameter& parameter = state.parameters[index];
        const TunedValue& value = state.values[index];
        if (value.hardly_matters) {
            warnings.push_back(fmt::format("Warning: {} hardly matters: {}, where it was mostly "
                                           "tried, the games show no effect of it.",
                                           parameter.name, usual_span(state.probes, index)));
        } else if (value.is_at_end) {
            warnings.push_back(fmt::format(
                "Warning: {} sits at the {} end of its range, so a better value may lie beyond it.",
                parameter.name, parameter.place_of(value.best) > 0.5 ? "upper" : "lower"));
        }
    }
    return warnings;
}

} // namespace

Table tuning_table(const TuningState& state) {
    const auto figure = [](double value) { return Field::figure(parameter_text(value)); };
    Table table{.headings = {"Parameter", "Best", "Start", "Min", "Max"}};
    auto value = state.values.begin();
    for (const TunedParameter& parameter : state.parameters) {
        table.rows.push_back({parameter.name, figure(value++->best), figure(parameter.start),
                              figure(parameter.min), figure(parameter.max)});
    }
    return table;
}

std::vector<std::string> tuning_conclusions(const TuningState& state, bool is_complete) {
    std::vector<std::string> sentences = tuning_warnings(state);
    sentences.push_back(
        fmt::format("Best values{} after {}: {}", state.has_final_match ? "" : " so far,",
                    counted(state.games, "game"), fmt::join(assignments(state.best()), " ")));
    sentences.push_back(final_match_sentence(state, is_complete));
    return sentences;
}

std::vector<std::string> tuned_settings(const TuningState& state, const Facts& identity) {
    const Replacements marks = marks_for(state.best());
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

nlohmann::ordered_json tuning_json(const TuningState& state) {
    nlohmann::ordered_json json{{"best", nlohmann::ordered_json::object()},
                                {"start", nlohmann::ordered_json::object()},
                                {"games", state.games},
                                {"gain", lead_json(state.final_pairs)},
                                {"at_end", nlohmann::ordered_json::array()},
                                {"hardly_matters", nlohmann::ordered_json::array()},
                                {"warnings", tuning_warnings(state)}};
    for (std::size_t index = 0; index < state.values.size(); ++index) {
        const TunedParameter& parameter = state.parameters[index];
        const TunedValue& value = state.values[index];
        json["best"][parameter.name] = nlohmann::ordered_json::parse(parameter_text(value.best));
        json["start"][parameter.name] =
            nlohmann::ordered_json::parse(parameter_text(parameter.start));
        if (value.hardly_matters || value.is_at_end) {
            json[value.hardly_matters ? "hardly_matters" : "at_end"].push_back(parameter.name);
        }
    }
    return json;
}

nlohmann::ordered_json tuning_charts(const TuningState& state, const EventStandings& event) {
    using nlohmann::ordered_json;
    constexpr std::size_t most_path_points = 200;
    const auto path = tuning_path(event.ledger, state, most_path_points);
    std::vector<std::string> notes = tuning_conclusions(state, event.is_complete());
    const std::string headline = notes.back();
    notes.pop_back();
    ordered_json data{{"headline", headline}, {"notes", notes}};
    for (const auto& [games, values] : path) {
        data["games"].push_back(games);
    }
    for (std::size_t index = 0; index < state.parameters.size(); ++index) {
        const TunedParameter& parameter = state.parameters[index];
        const auto place_of = [&](double value) {
            return json_number(parameter.place_of(value), 4);
        };
        ordered_json chart{{"name", parameter.name},
                           {"best", parameter_text(state.values[index].best)}};
        for (const double place : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            const double value = parameter.value_at(place);
            chart["ticks"].push_back(ordered_json::array({place_of(value), parameter_text(value)}));
        }
        for (const auto& [games, values] : path) {
            chart["path"].push_back(place_of(values[index]));
        }
        data["parameters"].push_back(std::move(chart));
    }
    return data;
}

} // namespace hexarena
