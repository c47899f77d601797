#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/status/status.hpp"

namespace hexarena {

/// The closing sentences of a status: the champion, what the format has to say, and warnings about
/// repeated games and void attempts.
std::vector<std::string> conclusions(const TournamentStatus& status);

/// Those, and then the lines with engines' commands, which pages for spectators lack.
std::vector<std::string> closing_lines(const TournamentStatus& status);

/// What those of `leaders_of` are called, as in "Champion", "Leaders" or "Best mark".
std::string title_of_leaders(const TournamentStatus& status);

/// What a spectator needs to know beside the standings and the leaders' names. It gives no advice
/// to the organiser, and so names no command, option or key.
std::vector<std::string> notes_for_spectators(const TournamentStatus& status);

/// The games that cannot be played until a suspended engine is repaired or withdrawn.
struct WaitingGames {
    PlayerId player = 0;
    std::string cause;
    int games = 0;
    std::map<PlayerId, int> by_opponent;
};

/// One entry for each suspended engine that has games left.
std::vector<WaitingGames> find_waiting_games(const TournamentStatus& status);

/// How many of the games that are paired and unplayed have an external entrant.
int games_to_enter(const TournamentStatus& status);

/// Sentences on both kinds of game and on how to continue. Empty if no game waits.
std::vector<std::string> describe_waiting_games(const TournamentStatus& status);

/// What to do about repeated games.
inline constexpr std::string_view repeat_advice =
    "Copies of a game are one piece of evidence: put {seed} in the engines' commands, or use more "
    "openings.";

} // namespace hexarena
