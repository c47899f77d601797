#pragma once

// What `hex-tourney check` finds out about an engine, and the words for it.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lib/engines/running_engine.hpp"
#include "lib/game/play/referee.hpp"

namespace hexarena {

/// Who swapped in a game, as the checked engine sees it.
enum class Swapper : std::uint8_t { nobody, opponent, itself };

struct CheckedGame {
    Seat seat = Seat::first; ///< The engine's.
    PlayedGame played;
    bool was_cut_short = false;        ///< By a quick check. It then has no result.
    std::optional<double> wrong_sides; ///< See `chance_of_wrong_sides`.
    bool shows_own_sides = false;      ///< See `shows_own_sides`.

    Swapper swapper() const;
    bool was_swapped() const { return swapper() != Swapper::nobody; }
    bool has_fault() const { return played.result && is_fault(played.result->reason); }
    bool is_won() const { return played.result && played.result->winner == seat; }
    Seconds longest_move() const;
};

/// Something that would cost an engine games.
struct CheckFault {
    enum class Kind : std::uint8_t {
        failure,     ///< It could not start, or lost a game by a fault.
        wrong_sides, ///< Its stones join its opponent's sides.
        old_colour,  ///< It chooses its moves for the colour that it had before a swap.
    };

    Kind kind = Kind::failure;
    Swapper after = Swapper::nobody;
    std::string sentence; ///< Only of a failure, which is worded where it happens.
};

/// Something that a check could not test, and why.
enum class Untested : std::uint8_t {
    whole_games,          ///< The check was quick.
    own_swap,             ///< It declined every opening that it was offered.
    sides,                ///< Its games look random.
    after_opponents_swap, ///< Nothing showed for which colour it plays then.
    after_own_swap,       ///< The same.
};

/// Settings with which a faulty engine is checked again.
struct Remedy {
    std::optional<std::string> dialect;
    bool knows_no_swap = false;
    bool drops_swap_rule = false;
};

struct EngineCheck {
    std::string name;
    std::string protocol;
    bool is_quick = false;
    std::vector<CheckedGame> games;
    std::vector<CheckFault> faults;
    std::vector<Untested> untested;   ///< Empty if it has faults.
    std::vector<std::string> remarks; ///< Sentences on what would cost it no games.
    std::string advice;               ///< What might mend its first failure; it was not tried.
    std::optional<Remedy> remedy;     ///< One with which it had no faults.
    std::string error_tail;           ///< At its first fault.
    ResourceUse usage;
    /// It answered, and then went wrong in a way that another dialect might explain.
    bool may_be_dialect = false;

    bool is_ready() const { return faults.empty(); }

    /// Whether it has faults, each came after a swap, and it also played a game without one.
    bool fails_only_after_swap() const;
};

/// A step of the test of its colour after a swap has ended.
struct EndgamesShown {
    int count = 0; ///< So far.
};

/// What happens in a check: the engine has started, a game has ended, it has answered endgames, or
/// a remedy is tried, to which the further events belong.
using CheckEvent = std::variant<EngineIdentity, CheckedGame, EndgamesShown, Remedy>;
using CheckListener = std::function<void(const CheckEvent&)>;

std::string describe(const CheckFault& fault);

/// Follows "It was not tested" and a colon.
std::string describe(Untested untested);

/// The keys of a tournament's file, as in `"swap": false`.
std::string describe(const Remedy& remedy);

/// What to change, or nothing if that is not known. It names options as well as keys if
/// `has_options`.
std::string describe_mend(const EngineCheck& check, bool has_options);

} // namespace hexarena
