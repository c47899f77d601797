#include "lib/ratings/stats/connectivity.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <optional>
#include <tuple>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include "lib/base/core/thread_pool.hpp"

namespace hexarena {
namespace {

/// A directed graph on the players. It keeps each player's arcs in the order given, so the searches
/// below, none of which recurses, visit the players in an order that depends only on the tally.
using PlayerGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, unsigned, std::size_t>;
using Arcs = std::vector<std::pair<int, int>>;

/// An arc from the winner to the loser of each result. A draw gives an arc each way.
Arcs arcs_of_wins(const Tally& tally) {
    // Both arcs are written and the unwanted one is overwritten, since who won cannot be predicted.
    Arcs arcs(tally.matchups.size() + 2);
    std::size_t count = 0;
    for (const auto& [first, second, games, first_wins, has_seats] : tally.matchups) {
        if (count + 2 > arcs.size()) {
            arcs.resize(2 * count);
        }
        arcs[count] = {first, second};
        count += first_wins > 0 ? 1 : 0;
        arcs[count] = {second, first};
        count += first_wins < games ? 1 : 0;
    }
    arcs.resize(count);
    return arcs;
}

void reverse_arcs(std::span<std::pair<int, int>> arcs) {
    for (auto& [from, to] : arcs) {
        std::swap(from, to);
    }
}

PlayerGraph make_player_graph(int players, const Arcs& arcs) {
    return {boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(),
            static_cast<unsigned>(players)};
}

/// The graph with an arc each way between players who have met.
PlayerGraph make_opponent_graph(int players, const Arcs& wins) {
    Arcs arcs;
    arcs.reserve(2 * wins.size());
    arcs.insert(arcs.end(), wins.begin(), wins.end());
    arcs.insert(arcs.end(), wins.begin(), wins.end());
    reverse_arcs(std::span(arcs).subspan(wins.size()));
    return make_player_graph(players, arcs);
}

/// Breadth-first searches of one graph. Each skips the players that earlier ones have reached.
class BreadthFirstSearch {
public:
    explicit BreadthFirstSearch(const PlayerGraph& graph)
        : graph_(graph), colours_(num_vertices(graph), boost::white_color) {}

    bool has_reached(int player) const { return colours_[player] != boost::white_color; }

    /// Returns the players that this search reaches, nearest first.
    std::vector<int> visit_from(unsigned start) {
        std::vector<int> reached;
        const auto list_player =
            boost::write_property(boost::typed_identity_property_map<unsigned>(),
                                  std::back_inserter(reached), boost::on_discover_vertex());
        boost::breadth_first_visit(graph_, start, queue_, boost::make_bfs_visitor(list_player),
                                   colours_.data());
        return reached;
    }

private:
    const PlayerGraph& graph_;
    std::vector<boost::default_color_type> colours_;
    boost::queue<unsigned> queue_;
};

/// The connected components, largest first. Each is listed breadth first from a peripheral player,
/// as in the Cuthill-McKee ordering, which keeps the information matrix banded.
std::vector<std::vector<int>> find_groups(int players, const Arcs& wins) {
    const PlayerGraph opponents = make_opponent_graph(players, wins);
    BreadthFirstSearch to_periphery(opponents);
    BreadthFirstSearch from_periphery(opponents);
    std::vector<std::vector<int>> groups;
    for (int player = 0; player < players; ++player) {
        if (!to_periphery.has_reached(player)) {
            groups.push_back(from_periphery.visit_from(to_periphery.visit_from(player).back()));
        }
    }
    std::ranges::stable_sort(groups, std::greater(), &std::vector<int>::size);
    return groups;
}

/// For each player, the first player of the same strongly connected component that a depth-first
/// search finds.
std::vector<int> find_strong_components(const PlayerGraph& wins) {
    const auto index = get(boost::vertex_index, wins);
    std::vector<int> numbers(num_vertices(wins));
    std::vector<unsigned> roots(num_vertices(wins));
    boost::strong_components(
        wins, boost::make_iterator_property_map(numbers.begin(), index),
        boost::root_map(boost::make_iterator_property_map(roots.begin(), index)));
    return {roots.begin(), roots.end()};
}

/// Who beat whom.
struct WinGraphs {
    PlayerGraph wins;
    PlayerGraph losses;
    std::vector<int> component; ///< As from `find_strong_components`.
};

WinGraphs make_win_graphs(int players, Arcs arcs) {
    PlayerGraph wins = make_player_graph(players, arcs);
    std::vector<int> component = find_strong_components(wins);
    reverse_arcs(arcs);
    return {std::move(wins), make_player_graph(players, arcs), std::move(component)};
}

/// Bounds are relative to one strongly connected component of each group: that of its anchors, or
/// else its largest.
std::vector<Bound> find_bounds(const std::vector<std::vector<int>>& groups,
                               const std::vector<std::optional<int>>& anchor_of_group,
                               const std::vector<int>& component, const PlayerGraph& wins,
                               const PlayerGraph& losses) {
    std::vector<int> component_size(component.size());
    for (const int root : component) {
        ++component_size[root];
    }
    const auto centrality = [&](unsigned player) {
        return std::tuple(component_size[component[player]],
                          std::min(out_degree(player, wins), out_degree(player, losses)));
    };
    BreadthFirstSearch above(losses);
    BreadthFirstSearch below(wins);
    std::vector<Bound> bounds(component.size(), Bound::none);
    for (auto anchor = anchor_of_group.begin(); const std::vector<int>& group : groups) {
        const int reference = *anchor ? **anchor : std::ranges::max(group, {}, centrality);
        ++anchor;
        above.visit_from(reference);
        below.visit_from(reference);
        for (const unsigned player : group) {
            const bool has_won = out_degree(player, wins) > 0;
            const bool has_lost = out_degree(player, losses) > 0;
            if (has_won != has_lost) {
                bounds[player] = has_won ? Bound::at_least : Bound::at_most;
            } else if (above.has_reached(player) != below.has_reached(player)) {
                bounds[player] = above.has_reached(player) ? Bound::at_least : Bound::at_most;
            }
        }
    }
    return bounds;
}

} // namespace

Connectivity find_connectivity(const Tally& tally, std::span<const int> anchors) {
    Arcs arcs = arcs_of_wins(tally);
    std::vector<std::vector<int>> groups;
    WinGraphs graphs;
    // With several anchors the graphs of wins depend on the groups, and so must wait for them.
    const bool may_link_anchors = anchors.size() > 1;
    run_both(
        arcs.size() >= least_matchups_for_two_threads,
        [&] { groups = find_groups(tally.players, arcs); },
        [&] {
            if (!may_link_anchors) {
                graphs = make_win_graphs(tally.players, arcs);
            }
        });
    Connectivity found;
    found.group.resize(tally.players);
    for (const std::vector<int>& group : groups) {
        for (const int player : group) {
            found.order.push_back(player);
            found.group[player] = found.groups;
        }
        ++found.groups;
    }

    // Arcs both ways between the anchors of a group put them in one strongly connected component.
    std::vector<std::optional<int>> anchor_of_group(groups.size());
    Arcs between_anchors;
    for (const int anchor : anchors) {
        if (const auto earlier = std::exchange(anchor_of_group[found.group[anchor]], anchor)) {
            between_anchors.emplace_back(*earlier, anchor);
            between_anchors.emplace_back(anchor, *earlier);
        }
    }
    if (may_link_anchors) {
        arcs.insert(arcs.begin(), between_anchors.begin(), between_anchors.end());
        graphs = make_win_graphs(tally.players, std::move(arcs));
    }
    found.component = std::move(graphs.component);
    found.bound = find_bounds(groups, anchor_of_group, found.component, graphs.wins, graphs.losses);
    return found;
}

bool reveals_advantage(const Tally& tally) {
    // The advantage is unidentifiable exactly when the players can be given levels such that in
    // every game the first seat is one level above the second. This union-find forest stores each
    // player's level relative to its parent, which Boost's disjoint sets cannot do.
    std::vector<int> parent(tally.players);
    std::iota(parent.begin(), parent.end(), 0);
    std::vector<int> level_above_parent(tally.players);
    const auto root_and_level = [&](int player) {
        int level = 0;
        for (; parent[player] != player; player = parent[player]) {
            level_above_parent[player] += level_above_parent[parent[player]];
            parent[player] = parent[parent[player]];
            level += level_above_parent[player];
        }
        return std::pair(player, level);
    };
    for (const Matchup& matchup : tally.matchups) {
        if (!matchup.has_seats) {
            continue;
        }
        const auto [first_root, first_level] = root_and_level(matchup.first);
        const auto [second_root, second_level] = root_and_level(matchup.second);
        if (first_root != second_root) {
            parent[first_root] = second_root;
            level_above_parent[first_root] = second_level + 1 - first_level;
        } else if (first_level != second_level + 1) {
            return true;
        }
    }
    return false;
}

} // namespace hexarena
