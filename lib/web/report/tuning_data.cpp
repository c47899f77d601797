#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/event/schedule/tuning.hpp"
#include "lib/event/status/tuning_status.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {

nlohmann::ordered_json tuning_data(const TournamentStatus& status) {
    using nlohmann::ordered_json;
    constexpr std::size_t most_path_points = 200;
    const TuneSettings& settings = status.rules.format.tune;
    const auto path = tuning_path(status.ledger, settings, most_path_points);
    std::vector<std::string> notes = tuning_conclusions(status);
    const std::string headline = notes.back();
    notes.pop_back();
    ordered_json data{{"headline", headline}, {"notes", notes}};
    for (const auto& [games, values] : path) {
        data["games"].push_back(games);
    }
    for (std::size_t index = 0; index < settings.parameters.size(); ++index) {
        const TunedParameter& parameter = settings.parameters[index];
        const auto place_of = [&](double value) {
            return json_number(parameter.place_of(value), 4);
        };
        ordered_json chart{{"name", parameter.name},
                           {"best", parameter_text(status.plan.tuning->values[index].best)}};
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
