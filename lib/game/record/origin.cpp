#include "lib/game/record/origin.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::size_t tournament_digits = 12;

} // namespace

bool is_hexadecimal(std::string_view text, std::size_t digits) {
    return text.size() == digits &&
           std::ranges::all_of(text, [](char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); });
}

std::string game_id(const Origin& origin) {
    return origin.is_known()
               ? fmt::format("{}/{}/{}", origin.tournament, origin.game, origin.revision)
               : "";
}

bool read_game_id(std::string_view text, Origin& origin) {
    const std::string lower = to_lower(text);
    const std::vector<std::string_view> parts = split(lower, '/');
    if (parts.size() != 3 || !is_hexadecimal(parts[0], tournament_digits)) {
        return false;
    }
    const std::int64_t game = parse_number<std::int64_t>(parts[1]).value_or(0);
    const int revision = parse_number<int>(parts[2]).value_or(-1);
    if (game < 1 || revision < 0) {
        return false;
    }
    origin.tournament = parts[0];
    origin.game = game;
    origin.revision = revision;
    return true;
}

std::string stored_game_name(const Origin& origin) {
    return fmt::format("{} of {}", origin.game, origin.tournament);
}

bool read_stored_game_name(std::string_view name, Origin& origin) {
    constexpr std::string_view link = " of ";
    const std::size_t at = name.size() > tournament_digits ? name.find(link) : name.npos;
    return at != name.npos &&
           read_game_id(fmt::format("{}/{}/0", name.substr(at + link.size()), name.substr(0, at)),
                        origin);
}

std::string name_with_program(std::string_view name, std::string_view program) {
    return fmt::format("{}@{}", name, program);
}

std::string_view name_without_program(std::string_view name) {
    const std::size_t at = name.rfind('@');
    return at != name.npos && is_hexadecimal(name.substr(at + 1), program_digits)
               ? name.substr(0, at)
               : name;
}

} // namespace hexarena
