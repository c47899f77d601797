#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "lib/base/os/deadline.hpp"
#include "lib/game/play/player.hpp"

namespace hexarena {

/// A person at the terminal. A mistyped or illegal move is explained and asked for again, and the
/// end of the input voids the game rather than losing it.
class HumanPlayer final : public Player {
public:
    HumanPlayer(int input, std::ostream& screen, bool colour, const Cancellation& cancellation)
        : input_(input), screen_(screen), colour_(colour), cancellation_(cancellation) {}

    void prepare(const Rules& rules, const TimeControl& control) override;
    Choice choose(const Turn& turn) override;
    void see_end(const Game& game) override;

private:
    void show(const Game& game);

    int input_;
    std::ostream& screen_;
    bool colour_;
    const Cancellation& cancellation_;
    std::size_t moves_shown_ = 0;
};

/// Reads one line from a descriptor, and nothing beyond it. Returns it without the line break, or
/// nothing if the deadline passes first. Throws `Error` at the end of the input, and `Cancelled` on
/// cancellation.
std::optional<std::string> read_line(int descriptor, Deadline& deadline,
                                     const Cancellation& cancellation);

} // namespace hexarena
