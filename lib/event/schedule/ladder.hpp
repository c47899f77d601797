#pragma once

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"

namespace hexarena {

/// Places each player but the tournament's first with `games` games of its own, in which it is the
/// `a` of the match. They come in a few batches: the first against its neighbour in the line-up,
/// and the others against those whose games tell most about its rating. A player who has been
/// placed plays on only as an opponent of newcomers.
class Ladder final : public PairingSystem {
public:
    explicit Ladder(const FormatSettings& settings) : settings_(settings) {}

    Plan plan(const Ledger& ledger) override;
    bool waits_for_all_games() const override { return true; }

private:
    FormatSettings settings_;
};

} // namespace hexarena
