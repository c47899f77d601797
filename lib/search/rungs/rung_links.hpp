#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace hexarena {

/// One colour's virtual connections, for the top rungs. The solver has a stronger search of its
/// own, which is free to change, while this one is frozen. `Set` is a `VertexSet` of empty cells.
///
/// The nodes are the empty cells, then the colour's two sides, then its other groups of stones.
template <typename Set>
class RungLinks {
public:
    /// Two nodes that stay connected whoever moves, if the cells of the carrier are kept for that.
    struct Link {
        int one;
        int two;
        Set carrier;
    };

    /// Starts from the nodes that touch. It ends early once the colour has won.
    void search(int cells, int nodes, std::span<const Link> touching, bool is_to_move) {
        reset(cells, nodes);
        waiting_.front().assign(touching.begin(), touching.end());
        for (size_ = 0; size_ < waiting_.size(); waiting_[size_++].clear()) {
            for (std::size_t next = 0; next < waiting_[size_].size() && !has_won(is_to_move);
                 ++next) {
                accept(Link(waiting_[size_][next]));
            }
        }
    }

    bool has_won(bool is_to_move) const {
        return is_to_move ? winning_cells_.any() : must_play_.none();
    }

    /// The cells among which it goes on, if it has won as the mover.
    const Set& winning_cells() const { return winning_cells_; }

    /// The opponent's moves that stop all of its threats.
    const Set& must_play() const { return must_play_; }

    /// The first link that was found for each pair of nodes.
    const std::vector<Link>& first_links() const { return first_links_; }

private:
    static constexpr int most_links_of_pair = 10;
    static constexpr int most_halves_of_pair = 24;
    static constexpr int room_for_needed_halves = 8;
    static constexpr int largest_between_cells = 4;

    /// A half is a link that needs one more move, whose cell is in its carrier.
    struct Pair {
        int links = 0;
        int halves = 0;
        Set in_all_links;
        Set in_all_halves;
    };

    struct Reach {
        int node;
        Set carrier;
        Set with_node;
    };

    bool is_cell(int node) const { return node < cells_; }
    bool is_side(int node) const { return node == cells_ || node == cells_ + 1; }
    Set with(Set set, int node) const { return is_cell(node) ? set | Set::of(node) : set; }

    static int pair_number(int one, int two) {
        const auto [low, high] = std::minmax(one, two);
        return high * (high - 1) / 2 + low;
    }

    void reset(int cells, int nodes) {
        cells_ = cells;
        winning_cells_ = must_play_ = Set();
        for (int cell = 0; cell < cells; ++cell) {
            must_play_.add(cell);
        }
        pairs_.assign(pair_number(nodes, 0), {0, 0, must_play_, must_play_});
        halves_.resize(std::max(halves_.size(), pairs_.size()));
        waiting_.resize(cells + 1);
        reaches_.resize(std::max<std::size_t>(reaches_.size(), nodes));
        std::ranges::for_each(reaches_, &std::vector<Reach>::clear);
        first_links_.clear();
    }

    static bool is_news(const Pair& pair, const Set& carrier) {
        return pair.links == 0 || !pair.in_all_links.is_within(carrier);
    }

    void accept(const Link& link) {
        Pair& pair = pairs_[pair_number(link.one, link.two)];
        if (!is_news(pair, link.carrier) || pair.links == most_links_of_pair) {
            return;
        }
        if (pair.links++ == 0) {
            first_links_.push_back(link);
        }
        pair.in_all_links &= link.carrier;
        extend(link.one, link.two, link.carrier);
        extend(link.two, link.one, link.carrier);
    }

    /// Chains a link with each that goes on from `via` through other cells.
    void extend(int from, int via, const Set& carrier) {
        if (is_side(via)) {
            return;
        }
        const Set taken = with(carrier, from);
        const Set own = with(carrier, via);
        for (const Reach& reach : reaches_[via]) {
            if (!reach.with_node.meets(taken) && reach.node != from) {
                chain({from, reach.node, own | reach.carrier}, via);
            }
        }
        reaches_[via].push_back({from, carrier, taken});
    }

    void chain(const Link& link, int via) {
        if (is_side(link.one) && is_side(link.two)) {
            if (winning_cells_.none()) {
                winning_cells_ = is_cell(via) ? Set::of(via) : link.carrier;
            }
            must_play_ = is_cell(via) ? must_play_ & link.carrier : Set();
        } else if (!is_too_large(link, is_cell(via) ? 1 : 0) &&
                   is_news(pairs_[pair_number(link.one, link.two)], link.carrier)) {
            is_cell(via) ? add_half(link) : enqueue(link);
        }
    }

    bool is_too_large(const Link& link, int more) const {
        return is_cell(link.one) && is_cell(link.two) &&
               link.carrier.size() + more > largest_between_cells;
    }

    void enqueue(const Link& link) {
        if (!is_too_large(link, 0)) {
            waiting_[std::max<std::size_t>(size_, link.carrier.size())].push_back(link);
        }
    }

    /// Halves make a link if no one cell spoils them all.
    void add_half(const Link& link) {
        const int number = pair_number(link.one, link.two);
        Pair& pair = pairs_[number];
        const std::span known = std::span(halves_[number]).first(pair.halves);
        const Set half = link.carrier;
        if (std::ranges::any_of(known, [&](const Set& old) { return old.is_within(half); })) {
            return;
        }
        const bool is_needed = !pair.in_all_halves.is_within(half);
        if (pair.halves < most_halves_of_pair - (is_needed ? 0 : room_for_needed_halves)) {
            halves_[number][pair.halves++] = half;
            pair.in_all_halves &= half;
        }
        if (pair.in_all_halves.meets(half)) {
            return;
        }
        if (pair.links == 0) {
            unite(link, known, Set());
            return;
        }
        // A further link is of use only if it spares a cell that the others need.
        Set needed = pair.in_all_links - half;
        for (const int cell : needed) {
            if (needed.has(cell)) {
                needed &= unite(link, known, Set::of(cell)).value_or(needed);
            }
        }
    }

    /// Adds halves that spare these cells to one half, until they make a link. Returns its carrier.
    std::optional<Set> unite(Link link, std::span<const Set> halves, const Set& spared) {
        for (Set spoilers = link.carrier; spoilers.any();) {
            std::optional<std::pair<int, Set>> cheapest;
            for (const Set& half : halves) {
                if (!half.meets(spared) && !spoilers.is_within(half)) {
                    const int price = (half - link.carrier).size() + 2 * (half & spoilers).size();
                    cheapest =
                        cheapest && cheapest->first <= price ? cheapest : std::pair(price, half);
                }
            }
            if (!cheapest) {
                return std::nullopt;
            }
            spoilers &= cheapest->second;
            link.carrier |= cheapest->second;
        }
        enqueue(link);
        return link.carrier;
    }

    int cells_ = 0;
    std::size_t size_ = 0; ///< Of the carriers that are being taken from `waiting_`.
    Set winning_cells_;
    Set must_play_;
    std::vector<Pair> pairs_;
    std::vector<std::array<Set, most_halves_of_pair>> halves_;
    std::vector<std::vector<Link>> waiting_; ///< By the size of the carrier.
    std::vector<std::vector<Reach>> reaches_;
    std::vector<Link> first_links_;
};

} // namespace hexarena
