#pragma once

#include "lib/schedule/pairing_system.hpp"

namespace hexarena {

/// Each of the first few players meets each of the others.
class Gauntlet final : public PairingSystem {
public:
    Gauntlet(int games, int challengers) : games_(games), challengers_(challengers) {}

    Plan plan(const Ledger& ledger) override;

private:
    int games_;
    int challengers_;
};

} // namespace hexarena
