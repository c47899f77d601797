#pragma once

// The format `tune`. The engine takes part as four players, which differ only in their values.
// Stage 0 is the tuning, in which pair number N of every match plays probe number N. The final
// match has the number of probes as its stage, so that a longer tuning gets a final match of its
// own.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "lib/event/schedule/format_settings.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/pairing_system.hpp"
#include "lib/ratings/stats/tuner.hpp"

namespace hexarena {

/// The first places of a tuning's line-up. Any further players are fixed opponents.
enum class TuningRole : std::uint8_t { plus, minus, tuned, start };
inline constexpr std::size_t tuning_roles = 4;

inline PlayerId player_as(TuningRole role, const Ledger& ledger) {
    return ledger.lineup.at(static_cast<std::size_t>(role));
}

/// The role of a player, or nothing for a fixed opponent.
std::optional<TuningRole> role_of(PlayerId player, const Ledger& ledger);

/// The values with which a player plays a game. A fixed opponent has the starting ones. Returns
/// nothing if they have not been chosen yet.
std::optional<std::vector<double>> values_in_game(const Ledger& ledger,
                                                  const TuneSettings& settings, Fixture fixture,
                                                  PlayerId player);

/// Draws probes as the results of earlier ones come in, and then has the recommended values play
/// the starting ones.
class TuningPairing final : public PairingSystem {
public:
    explicit TuningPairing(const FormatSettings& settings);

    Plan plan(const Ledger& ledger) override;

private:
    void count_new_results(const Ledger& ledger);
    Probe draw_probe(std::size_t number) const;

    FormatSettings settings_;
    Tuner tuner_;
    std::vector<bool> is_counted_; ///< For each probe.
    std::size_t first_uncounted_ = 0;
};

/// How the recommended values changed, at up to `points` moments. Each has the number of games and
/// the values; the first is the start.
std::vector<std::pair<int, std::vector<double>>>
tuning_path(const Ledger& ledger, const TuneSettings& settings, std::size_t points);

} // namespace hexarena
