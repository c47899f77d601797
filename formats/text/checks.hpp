#pragma once

// Every finding about a record. The codes are stable, and docs/records.md explains each.

#include "formats/text/findings.hpp"

namespace hexarena::checks {

inline constexpr Check syntax{"syntax", Gravity::fault};
inline constexpr Check truncated{"truncated", Gravity::fault};
inline constexpr Check too_large{"too-large", Gravity::fault};
inline constexpr Check bad_size{"bad-size", Gravity::fault};
inline constexpr Check bad_move{"bad-move", Gravity::fault};
inline constexpr Check bad_value{"bad-value", Gravity::fault};
inline constexpr Check off_board{"off-board", Gravity::fault};
inline constexpr Check occupied{"occupied", Gravity::fault};
inline constexpr Check misplaced_swap{"misplaced-swap", Gravity::fault};
inline constexpr Check result_mismatch{"result-mismatch", Gravity::fault};
inline constexpr Check draw{"draw", Gravity::fault};

inline constexpr Check repaired_syntax{"repaired-syntax", Gravity::repair};
inline constexpr Check unescaped_bracket{"unescaped-bracket", Gravity::repair};
inline constexpr Check bad_charset{"bad-charset", Gravity::repair};
inline constexpr Check bad_date{"bad-date", Gravity::repair};
inline constexpr Check bad_result{"bad-result", Gravity::repair};
inline constexpr Check bad_markup{"bad-markup", Gravity::repair};
inline constexpr Check duplicate_property{"duplicate-property", Gravity::repair};
inline constexpr Check wrong_game_number{"wrong-game-number", Gravity::repair};

inline constexpr Check out_of_turn{"out-of-turn", Gravity::oddity};
inline constexpr Check after_end{"after-end", Gravity::oddity};
inline constexpr Check ambiguous_result{"ambiguous-result", Gravity::oddity};

inline constexpr Check little_golem{"little-golem", Gravity::habit};
inline constexpr Check missing_property{"missing-property", Gravity::habit};
inline constexpr Check old_identifier{"old-identifier", Gravity::habit};
inline constexpr Check undeclared_charset{"undeclared-charset", Gravity::habit};
inline constexpr Check unescaped_name{"unescaped-name", Gravity::habit};
inline constexpr Check swap_word{"swap-word", Gravity::habit};
inline constexpr Check nonstandard_value{"nonstandard-value", Gravity::habit};

} // namespace hexarena::checks
