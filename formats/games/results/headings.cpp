#include "formats/games/results/headings.hpp"

#include <algorithm>
#include <array>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 10> player_nouns{
    "player", "agent", "engine", "model", "program", "bot", "team", "net", "ai", "name"};

bool remove_affix(std::string_view& key, std::string_view affix) {
    if (key.starts_with(affix)) {
        key.remove_prefix(affix.size());
    } else if (key.ends_with(affix)) {
        key.remove_suffix(affix.size());
    } else {
        return false;
    }
    return true;
}

} // namespace

std::string heading_key(std::string_view heading) {
    std::string key = to_lower(heading);
    std::erase_if(
        key, [](char c) { return is_space(c) || c == '_' || c == '-' || c == '.' || c == '#'; });
    return key;
}

bool may_head_results(std::string_view line) {
    const std::string lower = to_lower(line);
    return std::ranges::any_of(
        std::array{"win", "won", "result", "outcome", "victor", "opponent"},
        [&](std::string_view word) { return lower.find(word) != lower.npos; });
}

std::string_view heading_core(std::string_view key) {
    for (const std::string_view ending : {"name", "id"}) {
        if (key.size() > ending.size() && key.ends_with(ending)) {
            return key.substr(0, key.size() - ending.size());
        }
    }
    return key;
}

std::string_view heading_side(std::string_view key) {
    key = heading_core(key);
    for (const std::string_view noun : player_nouns) {
        if (remove_affix(key, noun)) {
            return key.empty() ? "self" : key;
        }
    }
    if (key.size() == 2 && key[0] == 'p' && is_digit(key[1])) {
        return key.substr(1);
    }
    // A crosstable numbers its columns.
    return key.size() == 1 && is_digit(key[0]) ? "" : key;
}

std::optional<std::string_view> owner_of_wins(std::string_view key) {
    for (const std::string_view filler : {"total", "games", "numberof", "num"}) {
        remove_affix(key, filler);
    }
    if (!remove_affix(key, "wins") && !remove_affix(key, "won")) {
        return std::nullopt;
    }
    for (const std::string_view filler : {"by", "for"}) {
        key.remove_prefix(key.starts_with(filler) ? filler.size() : 0);
    }
    return key == "n" ? "" : key;
}

std::size_t player_heading_rank(std::string_view key) {
    std::string_view core = heading_core(key);
    const auto* noun = std::ranges::find_if(
        player_nouns, [&](std::string_view word) { return remove_affix(core, word); });
    const std::size_t rank = noun == player_nouns.end() ? 0 : 1 + (noun - player_nouns.begin());
    return key.ends_with("id") ? rank + player_nouns.size() + 1 : rank;
}

} // namespace hexarena
