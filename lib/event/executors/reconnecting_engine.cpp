#include "lib/event/executors/reconnecting_engine.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace hexarena {

void ReconnectingEngine::prepare(const Rules& /*rules*/, const TimeControl& /*control*/) {
    try {
        engine_ = &start_(false);
    } catch (const PlayerFault& fault) {
        absence_.cause = fault.what();
        game_.on_disconnection(seat_, fault.what());
        reconnect();
        absence_ = {};
    }
}

Choice ReconnectingEngine::choose(const Turn& turn) {
    if (engine_ == nullptr) {
        reconnect();
    }
    const Seconds asked = game_.unheld_time();
    try {
        Choice choice = engine_->choose(turn);
        absence_ = {};
        return choice;
    } catch (const PlayerFault& fault) {
        const bool is_silent = fault.reason() == Reason::time && !game_.has_clock_started();
        if ((fault.reason() != Reason::crash && !is_silent) || absence_.length >= patience_) {
            throw;
        }
        absence_.length += is_silent ? game_.unheld_time() - asked : Seconds(0);
        engine_ = nullptr;
        absence_.cause = fault.what();
        throw MoveBegunAgain(game_.on_disconnection(seat_, fault.what()));
    }
}

void ReconnectingEngine::see_end(const Game& game) {
    if (engine_ != nullptr) {
        engine_->see_end(game);
    }
}

/// The delays grow over all absences of one move, so an engine that ends whenever it is given this
/// position uses up its patience too.
void ReconnectingEngine::reconnect() {
    constexpr Seconds first_delay{0.25};
    constexpr Seconds longest_delay{2};
    while (engine_ == nullptr) {
        const Seconds start = game_.unheld_time();
        Deadline delay(std::min(absence_.delay, patience_ - absence_.length));
        delay.obey(&game_.cancellation());
        if (pollfd stop{game_.cancellation().descriptor(), POLLIN, 0}; delay.wait({&stop, 1})) {
            throw Cancelled();
        }
        absence_.delay = std::clamp(2 * absence_.delay, first_delay, longest_delay);
        std::string failure;
        try {
            engine_ = &start_(true);
        } catch (const PlayerFault& fault) {
            failure = fault.what();
        }
        absence_.length += game_.unheld_time() - start;
        if (engine_ == nullptr && absence_.length >= patience_) {
            throw PlayerFault(Reason::crash,
                              fmt::format("{}, and was not back within {:g} s: it {}",
                                          absence_.cause, patience_.count(), failure));
        }
    }
    game_.on_reconnection();
}

} // namespace hexarena
