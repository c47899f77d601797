#include "formats/games/json/spellings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/json/json_game.hpp"
#include "formats/games/record_fields.hpp"
#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

// PlayHex's export is an array of JSON objects, which are read as ours once their keys are
// translated. The keys must first be in lower case, with `size` for `boardsize`.

void translate_word(GameJson& value, const std::map<std::string, std::string>& words) {
    const auto found =
        value.is_string() ? words.find(to_lower(value.get<std::string>())) : words.end();
    if (found != words.end()) {
        value = found->second;
    }
}

bool is_playhex_entry(const GameJson& object) {
    return object.contains("playerred") && object.contains("playerblue");
}

/// Adds our keys. A value that is not understood is left as it is, for the reader to report.
void translate_playhex_entry(GameJson& object) {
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
    if (GameJson& date = object["date"]; date.is_string()) {
        date = first_date(date.get<std::string>()).value_or(date.get<std::string>());
    }
}

const std::vector<std::string>& own_json_keys() {
    static const std::vector<std::string> keys{
        "columns",        "rows",        "first",       "second",     "moves",  "winner", "reason",
        "size",           "variant",     "setup",       "error",      "event",  "round",  "date",
        "name",           "pair",        "swap",        "seconds",    "visits", "lines",  "id",
        "opening_length", "evaluations", "source_file", "source_game"};
    return keys;
}

bool is_own_key(const std::string& key) {
    return std::ranges::find(own_json_keys(), key) != own_json_keys().end() ||
           std::ranges::count(origin_fields(), key, &RecordField::key) > 0;
}

/// The key in lower case, with only its letters and digits, or our name for it.
std::string plain_key(const std::string& key) {
    std::string plain = to_lower(key);
    std::erase_if(plain, [](char c) { return !is_letter(c) && !is_digit(c); });
    if (plain == "boardsize" || plain == "sz") {
        return "size";
    }
    for (std::string own : {"opening_length", "game_id", "first_program", "second_program",
                            "source_file", "source_game"}) {
        if (plain == std::string(own).erase(own.find('_'), 1)) {
            return own;
        }
    }
    return plain == "cols" ? "columns" : plain;
}

bool speaks_of_the_game(std::string_view key) {
    constexpr std::array<std::string_view, 17> words{
        "result", "win",   "won",    "outcome", "score", "resign", "move",   "swap", "size",
        "board",  "width", "height", "player",  "black", "white",  "stones", "rule"};
    return key == "red" || key == "blue" ||
           std::ranges::any_of(words, [&](auto word) { return key.find(word) != key.npos; });
}

/// Accepts a number, and a string that holds one.
std::optional<double> number_in(const GameJson& value) {
    return value.is_number() ? value.get<double>() : parse_number<double>(trim(string_in(value)));
}

/// Reads one move's entries of "evaluations", "visits" and "lines". The last two may be null.
std::optional<Evaluation> evaluation_in(const GameJson& rate, const GameJson& visits,
                                        const GameJson& line) {
    std::string text = fmt::format("{} {:.0f}", number_in(rate).value_or(-1),
                                   visits.is_null() ? 0 : number_in(visits).value_or(-1));
    for (const GameJson& move : line) {
        text.append(" ").append(move.is_string() ? string_in(move) : "?");
    }
    return parse_evaluation(text);
}

} // namespace

std::vector<std::string> translate_json_keys(GameJson& object) {
    auto& members = object.get_ref<GameJson::object_t&>();
    if (std::ranges::all_of(members, [](const auto& member) { return is_own_key(member.first); })) {
        return {};
    }
    GameJson plain = GameJson::object();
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

constinit const GameFormat playhex_format{
    .name = "playhex",
    .title = "PlayHex's export",
    .read_games = read_json_games,
};

std::string_view string_in(const GameJson& value) {
    return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : "";
}

const GameJson* member_of(const GameJson& object, std::string_view key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::optional<int> count_in(const GameJson& value) {
    const double number = number_in(value).value_or(-1);
    const bool is_count =
        number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number);
    return is_count ? std::optional(static_cast<int>(number)) : std::nullopt;
}

std::optional<bool> boolean_in(const GameJson& value) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> words{
        {{"true", "false"}, {"yes", "no"}, {"on", "off"}, {"t", "f"}, {"y", "n"}}};
    if (value.is_boolean()) {
        return value.get<bool>();
    }
    if (const std::optional<int> number = count_in(value); number && *number <= 1) {
        return *number == 1;
    }
    const std::string word = to_lower(trim(string_in(value)));
    for (const auto& [yes, no] : words) {
        if (word == yes || word == no) {
            return word == yes;
        }
    }
    return std::nullopt;
}

std::optional<std::vector<float>> times_in(const GameJson& value) {
    if (!value.is_array()) {
        return std::nullopt;
    }
    std::vector<float> times;
    times.reserve(value.size());
    for (const GameJson& entry : value) {
        const std::optional<double> time = entry.is_null() ? 0 : number_in(entry);
        if (!time || !std::isfinite(static_cast<float>(*time))) {
            return std::nullopt;
        }
        times.push_back(static_cast<float>(*time));
    }
    return times;
}

std::optional<Evaluations> evaluations_in(const GameJson& rates, const GameJson* visits,
                                          const GameJson* lines) {
    const auto fits = [&](const GameJson* list) {
        return list == nullptr || (list->is_array() && list->size() == rates.size());
    };
    if (!rates.is_array() || !fits(visits) || !fits(lines)) {
        return std::nullopt;
    }
    const GameJson absent;
    Evaluations evaluations;
    for (std::size_t index = 0; index < rates.size(); ++index) {
        evaluations.push_back(evaluation_in(rates[index], visits ? (*visits)[index] : absent,
                                            lines ? (*lines)[index] : absent));
        if (!evaluations.back() && !rates[index].is_null()) {
            return std::nullopt;
        }
    }
    return evaluations;
}

} // namespace hexarena
