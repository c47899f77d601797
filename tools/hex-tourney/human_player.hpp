#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "lib/base/os/deadline.hpp"
#include "lib/game/play/player.hpp"

namespace hexarena {

/// Where a person sits.
struct Console {
    int input = 0;
    std::ostream& screen;
    bool has_colour = false;
    /// A person is typing, and not a program. Then each game waits to be started, and each move to
    /// be confirmed.
    bool is_typed = false;
};

/// A person at the terminal, who plays or operates an engine. An illegal move is explained and
/// asked for again, and the end of the input voids the game rather than losing it.
class HumanPlayer final : public Player {
public:
    HumanPlayer(const Console& console, const Cancellation& cancellation)
        : console_(console), cancellation_(cancellation) {}

    void prepare(const Rules& rules, const TimeControl& control) override;
    void introduce(const GameHeading& heading) override;
    Choice choose(const Turn& turn) override;
    void see_end(const Game& game) override;

private:
    void show(const Game& game);
    std::string ask(const std::string& prompt, Deadline& deadline);
    std::optional<Choice> understand(std::string_view answer, const Game& game);
    std::string prompt_for(const Turn& turn, const Deadline& deadline) const;

    Console console_;
    const Cancellation& cancellation_;
    std::string terms_; ///< Of the next game, in words.
    GameHeading heading_;
    std::size_t moves_shown_ = 0;
};

/// Reads one line from a descriptor, and nothing beyond it. Returns it without the line break, or
/// nothing if the deadline passes first. Throws `Error` at the end of the input, and `Cancelled` on
/// cancellation.
std::optional<std::string> read_line(int descriptor, Deadline& deadline,
                                     const Cancellation& cancellation);

} // namespace hexarena
