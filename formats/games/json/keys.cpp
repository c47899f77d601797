#include "formats/games/json/keys.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "formats/games/json/playhex.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

const std::vector<std::string>& own_json_keys() {
    static const std::vector<std::string> keys{
        "columns", "rows",    "first",  "second", "moves", "winner",         "reason",     "size",
        "variant", "setup",   "error",  "event",  "round", "date",           "name",       "pair",
        "swap",    "seconds", "visits", "lines",  "id",    "opening_length", "evaluations"};
    return keys;
}

bool is_own_key(const std::string& key) {
    return std::ranges::find(own_json_keys(), key) != own_json_keys().end();
}

/// The key in lower case, with only its letters and digits, or our name for it.
std::string plain_key(const std::string& key) {
    std::string plain = to_lower(key);
    std::erase_if(plain, [](char c) { return !is_letter(c) && !is_digit(c); });
    if (plain == "boardsize" || plain == "sz") {
        return "size";
    }
    return plain == "cols" ? "columns" : plain == "openinglength" ? "opening_length" : plain;
}

bool speaks_of_the_game(std::string_view key) {
    constexpr std::array<std::string_view, 17> words{
        "result", "win",   "won",    "outcome", "score", "resign", "move",   "swap", "size",
        "board",  "width", "height", "player",  "black", "white",  "stones", "rule"};
    return key == "red" || key == "blue" ||
           std::ranges::any_of(words, [&](auto word) { return key.find(word) != key.npos; });
}

} // namespace

std::vector<std::string> translate_json_keys(nlohmann::json& object) {
    auto& members = object.get_ref<nlohmann::json::object_t&>();
    if (std::ranges::all_of(members, [](const auto& member) { return is_own_key(member.first); })) {
        return {};
    }
    nlohmann::json plain = nlohmann::json::object();
    std::vector<std::string> unread;
    std::vector<std::string> foreign;
    for (auto& [key, value] : members) {
        const bool is_board = plain_key(key) == "board" && (value.is_number() || value.is_string());
        const std::string name = is_board ? "size" : plain_key(key);
        if (!is_own_key(name)) {
            foreign.push_back(key);
        }
        if (!plain.contains(name) && (name == key || !members.contains(name))) {
            plain[name] = std::move(value);
        } else if (is_own_key(name)) {
            unread.push_back(in_quotes(key) + ", which repeats another");
        }
    }
    object = std::move(plain);
    if (is_playhex_entry(object)) {
        translate_playhex_entry(object);
        return unread;
    }
    for (const std::string& key : foreign) {
        const std::string name = plain_key(key);
        const std::string hint = name.size() > 3 ? suggest_near_miss(name, own_json_keys()) : "";
        if (speaks_of_the_game(name) || !hint.empty()) {
            unread.push_back(in_quotes(key) + hint);
        }
    }
    return unread;
}

} // namespace hexarena
