#include "lib/rating/rating_list.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <tuple>

#include "lib/core/error.hpp"

namespace hexarena {
namespace {

void rank_players(std::vector<ListedPlayer>& players, const Fit& fit) {
    // Ratings that differ only by rounding errors are ordered by name.
    std::ranges::sort(players, {}, [](const ListedPlayer& player) {
        return std::tuple(player.rating.group, -std::round(player.rating.elo * 1e4),
                          std::string_view(player.name));
    });
    for (ListedPlayer* above = nullptr; ListedPlayer & player : players) {
        const auto lead = above ? fit.difference(above->number, player.number) : std::nullopt;
        player.rank = lead ? above->rank + 1 : 1;
        if (lead && fit.errors != ErrorMethod::none) {
            above->superiority = superiority(*lead);
        }
        above = &player;
    }
}

std::int64_t count_pairs(const Tally& tally) {
    double pairs = 0;
    for (const auto& [players, outcomes] : tally.pairs) {
        pairs += outcomes[0][0] + outcomes[0][1] + outcomes[1][0] + outcomes[1][1];
    }
    return std::llround(pairs);
}

FitOptions resolve_anchors(const ResultSet& results, const RatingOptions& options) {
    FitOptions fit = options.fit;
    fit.anchors.clear();
    for (const auto& [name, rating] : options.anchors) {
        const int player = results.player_named(name, "--anchor");
        if (std::ranges::count(fit.anchors, player, &Anchor::player) > 0) {
            throw UsageError("--anchor: \"" + results.names()[player] + "\" is anchored twice");
        }
        fit.anchors.push_back({player, rating});
    }
    return fit;
}

std::vector<bool> groups_without_anchor(const Fit& fit, const FitOptions& options) {
    std::vector<bool> lacks_anchor(fit.groups, !options.anchors.empty());
    for (const Anchor& anchor : options.anchors) {
        lacks_anchor[fit.ratings[anchor.player].group] = false;
    }
    return lacks_anchor;
}

} // namespace

std::vector<ListedPlayer> list_players(const std::vector<std::string>& names, const Tally& tally,
                                       const Fit& fit, const FitOptions& options,
                                       const std::function<bool(const ListedPlayer&)>& is_shown) {
    std::vector<ListedPlayer> players;
    players.reserve(names.size());
    for (int number = 0; number < tally.players; ++number) {
        players.push_back({.number = number, .name = names[number], .rating = fit.ratings[number]});
    }
    for (const auto& [first, second, games, first_wins] : tally.matchups) {
        players[first].games += static_cast<std::int64_t>(games);
        players[second].games += static_cast<std::int64_t>(games);
        players[first].wins += first_wins;
        players[second].wins += games - first_wins;
    }
    for (const Anchor& anchor : options.anchors) {
        players[anchor.player].is_anchor = true;
    }
    const std::vector<bool> lacks_anchor = groups_without_anchor(fit, options);
    for (ListedPlayer& player : players) {
        player.is_cut_off = lacks_anchor[player.rating.group];
    }
    std::erase_if(players, std::not_fn(is_shown));
    rank_players(players, fit);
    return players;
}

RatingList rate(const ResultSet& results, const RatingOptions& options) {
    RatingList list{.options = options,
                    .names = results.names(),
                    .games = std::ssize(results.games()),
                    .left_out = results.left_out(),
                    .unused_aliases = results.unused_aliases()};
    list.options.fit = resolve_anchors(results, options);
    Tally tally = results.evidence();
    list.fit = fit_ratings(tally, list.options.fit);
    list.pairs = list.fit.errors == ErrorMethod::exact ? count_pairs(tally) : 0;
    list.repeats = results.repeats();
    list.copies = list.games - std::ssize(tally.matchups);
    if (list.copies > 0) {
        tally = results.tally();
    }
    list.players = list_players(
        list.names, tally, list.fit, list.options.fit,
        [&](const ListedPlayer& player) { return player.games >= options.least_games; });
    return list;
}

} // namespace hexarena
