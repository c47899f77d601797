#include <optional>

#include <nlohmann/json.hpp>

#include "lib/engines/entrants/protocol_fit.hpp"
#include "lib/event/config/reference_scale.hpp"
#include "lib/event/status/measurement.hpp"
#include "lib/python/conversions.hpp"
#include "lib/python/play.hpp"

namespace hexarena {

void bind_measure(py::module_& module) {
    module.def("measure", [](py::handle players, const py::dict& keys) {
        TournamentConfig measuring;
        const PlayedTournament played =
            play_from_python(players, keys, [&](TournamentConfig& config) {
                if (config.players.size() != 2) {
                    throw UsageError("`measure` takes one player, and this entry makes several");
                }
                make_measurement(config, keys.contains("games")
                                             ? std::optional(config.rules.format->games)
                                             : std::nullopt);
                yield_to_protocol(config);
                measuring = config;
            });
        return to_python(measurement_json(measurement_of(played.status, measuring)));
    });
}

} // namespace hexarena
