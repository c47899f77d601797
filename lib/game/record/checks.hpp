#pragma once

// The findings about what a record says. The codes are stable, and docs/records.md explains each.

#include "lib/base/messages/findings.hpp"

namespace hexarena::checks {

inline constexpr Check bad_size{"bad-size", CheckLevel::fault};
inline constexpr Check bad_move{"bad-move", CheckLevel::fault};
inline constexpr Check bad_value{"bad-value", CheckLevel::fault};
inline constexpr Check off_board{"off-board", CheckLevel::fault};
inline constexpr Check occupied{"occupied", CheckLevel::fault};
inline constexpr Check misplaced_swap{"misplaced-swap", CheckLevel::fault};
inline constexpr Check result_mismatch{"result-mismatch", CheckLevel::fault};
inline constexpr Check draw{"draw", CheckLevel::fault};
inline constexpr Check missing_moves{"missing-moves", CheckLevel::fault};
inline constexpr Check unclear_swap{"unclear-swap", CheckLevel::fault};
inline constexpr Check bad_date{"bad-date", CheckLevel::repair};
inline constexpr Check bad_result{"bad-result", CheckLevel::repair};
inline constexpr Check bad_markup{"bad-markup", CheckLevel::repair};
inline constexpr Check duplicate_property{"duplicate-property", CheckLevel::repair};
inline constexpr Check wrong_game_number{"wrong-game-number", CheckLevel::repair};
inline constexpr Check out_of_turn{"out-of-turn", CheckLevel::oddity};
inline constexpr Check after_end{"after-end", CheckLevel::oddity};
inline constexpr Check ambiguous_result{"ambiguous-result", CheckLevel::oddity};
inline constexpr Check wrong_number{"wrong-number", CheckLevel::oddity};
inline constexpr Check unused_text{"unused-text", CheckLevel::oddity};
inline constexpr Check unknown_key{"unknown-key", CheckLevel::oddity};
inline constexpr Check inferred_swap{"inferred-swap", CheckLevel::oddity};
inline constexpr Check inferred_size{"inferred-size", CheckLevel::oddity};
inline constexpr Check inferred_sides{"inferred-sides", CheckLevel::oddity};
inline constexpr Check inferred_rows{"inferred-rows", CheckLevel::oddity};
inline constexpr Check inferred_games{"inferred-games", CheckLevel::oddity};
inline constexpr Check longer_line{"longer-line", CheckLevel::oddity};
inline constexpr Check little_golem{"little-golem", CheckLevel::habit};
inline constexpr Check missing_property{"missing-property", CheckLevel::habit};
inline constexpr Check swap_word{"swap-word", CheckLevel::habit};
inline constexpr Check nonstandard_value{"nonstandard-value", CheckLevel::habit};

} // namespace hexarena::checks
