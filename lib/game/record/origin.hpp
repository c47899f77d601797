#pragma once

// What a tournament's database knows of a game beyond its moves. Exports carry it, so that a game
// is the same game, and is rated alike, in every file that holds it.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The part that a game has in its tournament's SPRT.
struct TestPlace {
    Seat tested = Seat::first;
    std::array<double, 4> settings{}; ///< `elo0`, `elo1`, `alpha` and `beta`.
    /// The place of its pair in the test, from 0. Nothing while an earlier game is still to come.
    std::optional<int> pair;

    bool operator==(const TestPlace&) const = default;
};

struct Origin {
    /// The database's 12 hexadecimal digits. Empty for a game from anywhere else.
    std::string tournament;
    std::int64_t game = 0;
    /// How often the game had been overruled or set aside when this record of it was made.
    int revision = 0;

    /// The hash of each engine's files, arguments and settings. Empty for a person.
    PerSeat<std::string> programs;
    PerSeat<std::string> clocks; ///< Each seat's time control, such as `60+0.5` or `none`.
    bool is_tuning = false;      ///< It was played with a tuning's changing values.
    std::optional<TestPlace> test;

    bool is_known() const { return !tournament.empty(); }
    bool operator==(const Origin&) const = default;
};

/// The length of a hash in `Origin::programs`.
inline constexpr std::size_t program_digits = 8;

/// Whether the text is just so many of `0` to `9` and `a` to `f`.
bool is_hexadecimal(std::string_view text, std::size_t digits);

/// The tournament, game and revision, as in `5be1c0d2a7f3/17/0`. Empty if the origin is unknown.
std::string game_id(const Origin& origin);

/// Sets those three. Returns false, and changes nothing, for a text of any other form.
bool read_game_id(std::string_view text, Origin& origin);

/// The name that a stored game gets in its record, as in `17 of 5be1c0d2a7f3`.
std::string stored_game_name(const Origin& origin);

/// Sets the tournament and the game from such a name. Returns false, and changes nothing, for any
/// other.
bool read_stored_game_name(std::string_view name, Origin& origin);

/// The name that tells a program from others of its name, as in `new@c41f09e2`.
std::string name_with_program(std::string_view name, std::string_view program);

/// The inverse. Any other name is returned whole.
std::string_view name_without_program(std::string_view name);

} // namespace hexarena
