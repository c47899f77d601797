#include "lib/event/config/engine_settings.hpp"
#include "lib/event/terms/json_conversions.hpp"

namespace hexarena {
namespace {

Settings time_settings(TimeControl& time) {
    constexpr bool allow_zero = true;
    return {{"main", "Seconds for the whole game", as_seconds(time.main, allow_zero)},
            {"increment", "Seconds added for each move", as_seconds(time.increment, allow_zero)},
            {"move", "A fixed number of seconds for each move", as_seconds(time.byoyomi)},
            {"byoyomi", "Seconds in each byo-yomi period", as_seconds(time.byoyomi, allow_zero)},
            {"byoyomi_moves", "Moves in each byo-yomi period", as_whole(time.byoyomi_moves, 1)}};
}

} // namespace

TimeControl read_time_control(const ConfigNode& node) {
    if (node.is_text()) {
        return node.placing_errors([&] { return parse_time_control(node.text()); });
    }
    if (node.is_number()) {
        return {.main = node.seconds()};
    }
    TimeControl time;
    const Settings settings = time_settings(time);
    node.allow_only(keys_of(settings));
    if (const auto move = node.find("move"); move && node.keys().size() > 1) {
        move->fail("is a fixed time for each move, and cannot be combined with another key");
    }
    if (node.find("byoyomi_moves")) {
        node.require("byoyomi");
    }
    read_settings(node, settings);
    return node.placing_errors([&] { return normalized(time); });
}

std::string time_control_schema() {
    TimeControl unused;
    return any_of_schema({positive_schema, text_schema, object_schema(time_settings(unused))});
}

} // namespace hexarena
