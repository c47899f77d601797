#include "lib/config/format_config.hpp"

#include <algorithm>

#include "lib/config/tournament_config.hpp"

namespace hexarena {
namespace {

constexpr int default_knockout_playoffs = 5;
constexpr double default_adaptive_precision = 50;

/// A key that only some formats have. Under any other, it is refused rather than ignored.
std::optional<ConfigNode> format_key(const ConfigNode& root, const std::string& key,
                                     TournamentFormat format,
                                     const std::vector<TournamentFormat>& owners) {
    auto node = root.find(key);
    if (node && std::ranges::count(owners, format) == 0) {
        node->fail("does not apply to the format \"" + name_of(format) +
                       "\"; it needs \"format\": \"" + name_of(owners.front()) + '"',
                   "inapplicable-key");
    }
    return node;
}

SprtSettings read_sprt(const ConfigNode& node) {
    node.allow_only({"elo0", "elo1", "alpha", "beta"});
    SprtSettings sprt;
    for (const auto& [key, value] :
         {std::pair("elo0", &sprt.elo0), std::pair("elo1", &sprt.elo1),
          std::pair("alpha", &sprt.alpha), std::pair("beta", &sprt.beta)}) {
        if (const auto given = node.find(key)) {
            *value = given->number();
        }
    }
    node.placing_errors([&] { validate(sprt); });
    return sprt;
}

void read_adaptive(const ConfigNode& root, FormatSettings& format) {
    if (const auto node = format_key(root, "adaptive", format.kind, {TournamentFormat::adaptive})) {
        node->allow_only({"precision", "budget"});
        if (const auto precision = node->find("precision")) {
            format.precision = precision->number();
            if (format.precision <= 0) {
                precision->fail("must be a number of Elo above 0");
            }
        }
        if (const auto budget = node->find("budget")) {
            format.budget = budget->whole(2);
        }
    }
    if (format.kind == TournamentFormat::adaptive && format.budget == 0 && root.find("games")) {
        const auto players = std::ssize(root.require("engines").items());
        format.budget = static_cast<int>(
            std::min<std::int64_t>(format.games * players * (players - 1) / 2, 1'000'000'000));
    }
    if (format.kind == TournamentFormat::adaptive && format.budget == 0 && format.precision == 0) {
        format.precision = default_adaptive_precision;
    }
}

} // namespace

FormatSettings read_format_settings(const ConfigNode& root) {
    using enum TournamentFormat;
    FormatSettings format;
    if (const auto kind = root.find("format")) {
        format.kind = kind->choice<TournamentFormat>(tournament_format_names());
    }
    format.games = format.kind == sprt ? default_sprt_games : format.games;
    format.playoffs = format.kind == knockout ? default_knockout_playoffs : 0;
    if (const auto games = root.find("games")) {
        format.games = games->whole(1, most_games_a_pairing);
    }
    if (const auto playoffs = format_key(root, "playoffs", format.kind, {round_robin, knockout})) {
        format.playoffs = playoffs->whole(0, 1000);
    }
    if (const auto challengers = format_key(root, "challengers", format.kind, {gauntlet})) {
        format.challengers = challengers->whole(1);
    }
    if (const auto rounds = format_key(root, "rounds", format.kind, {swiss})) {
        format.rounds = rounds->whole(1, 1000);
    }
    if (const auto settings = format_key(root, "sprt", format.kind, {sprt})) {
        format.sprt = read_sprt(*settings);
    }
    read_adaptive(root, format);
    return format;
}

} // namespace hexarena
