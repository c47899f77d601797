#include "lib/event/executors/reconnecting_engine.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace hexarena {

Choice ReconnectingEngine::choose(const Turn& turn) {
    if (engine_ == nullptr) {
        reconnect();
    }
    try {
        Choice choice = engine_->choose(turn);
        absence_ = {};
        return choice;
    } catch (const PlayerFault& fault) {
        if (fault.reason() != Reason::crash || absence_.length >= patience_) {
            throw;
        }
        engine_ = nullptr;
        absence_.cause = fault.what();
        throw MoveBegunAgain(game_.on_disconnection(fault.what()));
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
            engine_ = &restart_();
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
}

} // namespace hexarena
