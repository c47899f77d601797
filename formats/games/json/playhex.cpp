#include "formats/games/json/playhex.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "lib/core/ascii.hpp"
#include "lib/record/date.hpp"

namespace hexarena {
namespace {

nlohmann::json translated_word(const nlohmann::json& value,
                               const std::map<std::string, std::string>& words) {
    const auto found =
        value.is_string() ? words.find(to_lower(value.get<std::string>())) : words.end();
    return found == words.end() ? value : nlohmann::json(found->second);
}

} // namespace

bool is_playhex_entry(const nlohmann::json& object) {
    return object.contains("playerred") && object.contains("playerblue");
}

void translate_playhex_entry(nlohmann::json& object) {
    object["first"] = object["playerred"];
    object["second"] = object["playerblue"];
    object["swap"] = object["allowswap"];
    object["name"] = object["id"];
    object["winner"] = translated_word(object["winner"], {{"red", "first"}, {"blue", "second"}});
    object["reason"] =
        translated_word(object["outcome"], {{"path", "connection"}, {"resign", "resignation"}});
    const nlohmann::json start = object["startedat"];
    const auto day = start.is_string() ? first_date(start.get<std::string>()) : std::nullopt;
    object["date"] = day ? nlohmann::json(*day) : start;
}

constinit const GameFormat playhex_format{
    .name = "playhex",
    .title = "PlayHex's export",
    .read_games = read_json_games,
};

} // namespace hexarena
