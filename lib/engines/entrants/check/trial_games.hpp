#pragma once

#include "lib/engines/entrants/check/examinee.hpp"

namespace hexarena {

/// Checks an engine as it is, and tries no remedy. It plays further games while it suspects the
/// engine of playing for the wrong sides. Throws `Cancelled`, and `Error` if the machine is at
/// fault.
EngineCheck play_trial_games(const EngineSpec& spec, const GameTerms& terms,
                             const CheckSetting& setting, bool stops_at_fault);

} // namespace hexarena
