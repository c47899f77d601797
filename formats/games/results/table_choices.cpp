// The values of `--columns` and `--winner-codes`.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/games/parsed_game.hpp"
#include "formats/games/results/headings.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {

void TableChoices::take_columns(std::string_view text) {
    const std::vector<std::string> roles{"first", "second", "player", "opponent", "winner",
                                         "loser", "wins",   "losses", "draws",    "games",
                                         "date",  "event",  "round"};
    for (const std::string_view entry : split(text, ',')) {
        const std::size_t equals = std::min(entry.find('='), entry.size());
        const std::string role = to_lower(trim(entry.substr(0, equals)));
        const std::string_view heading = trim(entry.substr(std::min(equals + 1, entry.size())));
        if (heading.empty() || std::ranges::count(roles, role) == 0) {
            throw UsageError(fmt::format("--columns takes ROLE=HEADING, not {}; the roles are {}",
                                         in_quotes(entry), fmt::join(roles, ", ")));
        }
        for (const auto& [other_role, other_heading] : columns) {
            if (other_role == role || heading_key(other_heading) == heading_key(heading)) {
                throw UsageError(fmt::format("--columns has both {}={} and {}={}", other_role,
                                             in_quotes(other_heading), role, in_quotes(heading)));
            }
        }
        columns[role] = heading;
    }
    const auto has = [&](const char* role) { return columns.contains(role); };
    if (has("first") != has("second") || has("player") != has("opponent") ||
        (has("loser") && !has("winner")) || (has("first") && has("player"))) {
        throw UsageError("--columns takes the players together: first and second, player and "
                         "opponent, or winner and loser");
    }
}

void TableChoices::take_winner_codes(std::string_view text) {
    const std::vector<std::string_view> codes = split(text, ',');
    if (codes.size() != 2 || trim(codes[0]).empty() || trim(codes[1]).empty() ||
        equals_ignoring_case(trim(codes[0]), trim(codes[1]))) {
        throw UsageError("--winner-codes takes two different values, as in 1,2, not " +
                         in_quotes(text));
    }
    winner_codes = {std::string(trim(codes[0])), std::string(trim(codes[1]))};
}

} // namespace hexarena
