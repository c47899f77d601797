#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "lib/base/os/deadline.hpp"
#include "lib/engines/entrants/check/findings.hpp"

namespace hexarena {

class ProcessorQueue;

/// How a check is carried out. What is pointed to must outlive it.
struct CheckSetting {
    bool is_quick = false; ///< Each game is cut short after a few moves.
    CheckListener listener = [](const CheckEvent&) {};
    const Cancellation* cancellation = nullptr;
    ProcessorQueue* processors = nullptr; ///< If other engines run too. It needs a `cancellation`.
};

/// The kinds of game in a check.
enum class GameKind : std::uint8_t {
    first,
    first_and_swapped,
    second_after_edge,
    second_after_centre,
};

/// An engine that is being checked, of which one copy runs at a time, and the random opponent that
/// it plays. It is started when it is needed, and again after `stop`.
///
/// Members throw `Cancelled`; and `UnrunnableProgram` or `PlayerFault` if it cannot start.
class Examinee {
public:
    /// It plays under the first seat's part of `terms`. The arguments must outlive it.
    Examinee(const EngineSpec& spec, const GameTerms& terms, const CheckSetting& setting);

    const EngineSpec& spec() const { return spec_; }
    const Rules& rules() const { return terms_.rules; }
    RunningEngine& engine();

    CheckedGame play(GameKind kind);

    /// Offers it one opening after another, and plays the game in which it swaps or fails. Returns
    /// nothing if there is none.
    std::optional<CheckedGame> play_after_own_swap();

    /// Has its opponent swap one opening after another, for one reply each. Returns the first game
    /// in which it fails.
    std::optional<CheckedGame> find_fault_in_reply_to_swap();

    /// Begins a game that is not refereed, in which `answer` asks for moves.
    void begin_game();

    /// Returns its move, if that is legal. The time `limit` can only shorten the usual one. Throws
    /// `PlayerFault`.
    std::optional<Move> answer(const Game& game, Seconds limit = forever);

    /// Calls `offer` with openings that it may want to swap, until that returns true, and returns
    /// whether it did. It begins with the last that was taken.
    bool tempt(const std::function<bool(Cell opening)>& offer);

    /// An opening that few would swap.
    Cell weak_opening() const;

    std::string error_tail();
    ResourceUse usage();
    void stop();
    void quit();

private:
    /// The game is cut short once `has_seen_enough`. The opponent opens with `opening` unless the
    /// `dictated` moves do.
    CheckedGame referee(GameKind kind, Cell opening, const std::vector<Move>& dictated,
                        const std::function<bool(const Game&)>& has_seen_enough);
    Cell tempting_opening(std::size_t number) const;
    Player& player();

    const EngineSpec& spec_;
    const GameTerms& terms_;
    const CheckSetting& setting_;
    std::unique_ptr<RunningEngine> engine_;
    std::unique_ptr<Player> queued_engine_;
    std::uint64_t games_ = 0;
    std::optional<std::size_t> swapped_opening_; ///< For `tempting_opening`.
    Seconds time_in_games_{};
    ResourceUse usage_;
};

} // namespace hexarena
