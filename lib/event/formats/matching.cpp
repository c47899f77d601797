#include "lib/event/formats/matching.hpp"

#include <iterator>
#include <numeric>
#include <queue>
#include <utility>

namespace hexarena {
namespace {

/// One breadth-first search for an augmenting path, which joins two unmatched vertices.
///
/// Boost.Graph's `edmonds_augmenting_path_finder` cannot replace it. It searches depth first, and
/// so chose a different matching in 261 of the 263 rounds that needed a path in 1,000 simulated
/// Swiss tournaments. It also recurses along the path. Using it only to test whether a matching
/// exists would not help, because the choice of path decides the pairings.
class AugmentingSearch {
public:
    AugmentingSearch(const std::vector<std::vector<bool>>& allowed, Matching& matching)
        : allowed_(allowed), partner_(matching), count_(static_cast<int>(matching.size())),
          parent_(count_, unmatched), base_(count_), is_outer_(count_) {
        std::iota(base_.begin(), base_.end(), 0);
    }

    void augment_from(int root) {
        make_outer(root);
        for (; !queue_.empty(); queue_.pop()) {
            const int from = queue_.front();
            for (int to = 0; to < count_; ++to) {
                if (!allowed_[from][to] || base_[from] == base_[to] || partner_[from] == to) {
                    continue;
                }
                if (is_outer_[to]) {
                    shrink_blossom(from, to);
                } else if (parent_[to] == unmatched) {
                    parent_[to] = from;
                    if (partner_[to] == unmatched) {
                        flip_path_to(to);
                        return;
                    }
                    make_outer(partner_[to]);
                }
            }
        }
    }

private:
    void make_outer(int vertex) {
        if (!is_outer_[vertex]) {
            is_outer_[vertex] = true;
            queue_.push(vertex);
        }
    }

    int base_above(int base) const {
        return partner_[base] == unmatched ? unmatched : base_[parent_[partner_[base]]];
    }

    int common_base(int one, int another) const {
        std::vector<bool> above_one(count_);
        for (int base = base_[one]; base != unmatched; base = base_above(base)) {
            above_one[base] = true;
        }
        int base = base_[another];
        while (!above_one[base]) {
            base = base_above(base);
        }
        return base;
    }

    void shrink_blossom(int one, int another) {
        const int stem = common_base(one, another);
        std::vector<bool> in_blossom(count_);
        for (auto [vertex, across] : {std::pair(one, another), std::pair(another, one)}) {
            for (; base_[vertex] != stem; vertex = parent_[across]) {
                parent_[vertex] = across;
                across = partner_[vertex];
                in_blossom[base_[vertex]] = true;
                in_blossom[base_[across]] = true;
            }
        }
        for (int vertex = 0; vertex < count_; ++vertex) {
            if (in_blossom[base_[vertex]]) {
                base_[vertex] = stem;
                make_outer(vertex);
            }
        }
    }

    void flip_path_to(int end) {
        while (end != unmatched) {
            const int before = parent_[end];
            partner_[end] = before;
            end = std::exchange(partner_[before], end);
        }
    }

    const std::vector<std::vector<bool>>& allowed_;
    Matching& partner_;
    int count_;
    std::vector<int> parent_;
    std::vector<int> base_;
    std::vector<bool> is_outer_;
    std::queue<int> queue_;
};

} // namespace

void maximise_matching(const std::vector<std::vector<bool>>& allowed, Matching& matching) {
    for (int vertex = 0; vertex < std::ssize(matching); ++vertex) {
        if (matching[vertex] == unmatched) {
            AugmentingSearch(allowed, matching).augment_from(vertex);
        }
    }
}

} // namespace hexarena
