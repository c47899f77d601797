#pragma once

#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"

namespace hexarena {

/// A round-robin: every player plays `games` games against every other. Players who then share the
/// lead play each other a further pair of games, up to `playoffs` times, until one is ahead. A
/// leader who has left forfeits those games.
class RoundRobin final : public PairingSystem {
public:
    RoundRobin(int games, int playoffs) : games_(games), playoffs_(playoffs) {}

    Plan plan(const Ledger& ledger) override;
    bool waits_for_all_games() const override { return true; }

private:
    int games_;
    int playoffs_;
};

} // namespace hexarena
