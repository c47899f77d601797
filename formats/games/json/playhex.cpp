#include "formats/games/json/playhex.hpp"

#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

void translate_word(nlohmann::json& value, const std::map<std::string, std::string>& words) {
    const auto found =
        value.is_string() ? words.find(to_lower(value.get<std::string>())) : words.end();
    if (found != words.end()) {
        value = found->second;
    }
}

} // namespace

bool is_playhex_entry(const nlohmann::json& object) {
    return object.contains("playerred") && object.contains("playerblue");
}

void translate_playhex_entry(nlohmann::json& object) {
    for (const auto& [theirs, ours] : {std::pair{"playerred", "first"},
                                       {"playerblue", "second"},
                                       {"allowswap", "swap"},
                                       {"id", "name"},
                                       {"outcome", "reason"},
                                       {"startedat", "date"}}) {
        object[ours] = std::move(object[theirs]);
    }
    translate_word(object["winner"], {{"red", "first"}, {"blue", "second"}});
    translate_word(object["reason"], {{"path", "connection"}, {"resign", "resignation"}});
    if (nlohmann::json& date = object["date"]; date.is_string()) {
        date = first_date(date.get<std::string>()).value_or(date.get<std::string>());
    }
}

constinit const GameFormat playhex_format{
    .name = "playhex",
    .title = "PlayHex's export",
    .read_games = read_json_games,
};

} // namespace hexarena
