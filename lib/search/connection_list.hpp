#pragma once

#include <array>
#include <optional>
#include <span>

namespace hexarena {

/// What H-search keeps about one pair of points. A full connection holds even if the opponent moves
/// first, a semi-connection only with the first move; the carrier is the empty cells that it needs.
/// A connection is worth keeping only if it avoids a cell that all full ones so far have needed.
template <typename Set>
class ConnectionList {
public:
    void reset(const Set& everything) {
        fulls_need_ = everything;
        semis_need_ = everything;
        full_count_ = 0;
        semi_count_ = 0;
    }

    bool has_full() const { return full_count_ > 0; }

    bool would_gain_from(const Set& carrier) const {
        return full_count_ == 0 || !fulls_need_.is_within(carrier);
    }

    /// Says whether the connection was worth keeping.
    bool add_full(const Set& carrier) {
        if (!would_gain_from(carrier) || full_count_ >= most_fulls) {
            return false;
        }
        fulls_need_ &= carrier;
        ++full_count_;
        return true;
    }

    /// The OR rule: semi-connections that have no cell in common make a full one. Calls `found`
    /// with the carriers of those that the new one completes.
    template <typename Found>
    void add_semi(const Set& carrier, Found found) {
        if (!keep_semi(carrier) || semis_need_.any()) {
            return;
        }
        if (full_count_ == 0) {
            if (const auto full = combine(carrier, Set())) {
                found(*full);
            }
            return;
        }
        for (Set unavoided = fulls_need_ - carrier; unavoided.any();) {
            const int avoided = unavoided.first();
            unavoided.remove(avoided);
            if (const auto full = combine(carrier, Set::of(avoided))) {
                unavoided &= *full;
                found(*full);
            }
        }
    }

private:
    static constexpr int most_fulls = 12;
    static constexpr int most_semis = 24;
    /// Beyond this, the room is kept for those that avoid a cell which all the others need.
    static constexpr int ample_semis = 18;

    std::span<const Set> semis() const { return std::span(semis_).first(semi_count_); }

    bool keep_semi(const Set& carrier) {
        for (const Set& semi : semis()) {
            if (semi.is_within(carrier)) {
                return false;
            }
        }
        int kept = 0;
        for (const Set& semi : semis()) {
            semis_[kept] = semi;
            kept += carrier.is_within(semi) ? 0 : 1;
        }
        semi_count_ = kept;
        if (semi_count_ >= (semis_need_.is_within(carrier) ? ample_semis : most_semis)) {
            return false;
        }
        semis_[semi_count_++] = carrier;
        semis_need_ &= carrier;
        return true;
    }

    /// Adds to `start` the semi-connections outside `barred` that cost the fewest new cells, until
    /// no cell is common to all.
    std::optional<Set> combine(const Set& start, const Set& barred) const {
        Set common = start;
        for (const Set& semi : semis()) {
            common &= semi.meets(barred) ? start : semi;
        }
        if (common.any()) {
            return std::nullopt;
        }
        Set carrier = start;
        for (common = start; common.any();) {
            const Set* best = nullptr;
            int least_cost = 0;
            for (const Set& semi : semis()) {
                if (semi.meets(barred) || common.is_within(semi)) {
                    continue;
                }
                const int cost = (semi - carrier).size() + 2 * (semi & common).size();
                if (best == nullptr || cost < least_cost) {
                    best = &semi;
                    least_cost = cost;
                }
            }
            carrier |= *best;
            common &= *best;
        }
        return carrier;
    }

    Set fulls_need_;
    Set semis_need_;
    int full_count_ = 0;
    int semi_count_ = 0;
    std::array<Set, most_semis> semis_;
};

} // namespace hexarena
