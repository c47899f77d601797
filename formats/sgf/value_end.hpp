#pragma once

#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"

namespace hexarena {

/// A value after repair, and where it ends.
struct ValueEnd {
    std::string raw;      ///< The value, properly escaped.
    std::size_t next = 0; ///< The offset at which parsing continues.
    bool is_cut = false;  ///< The value is truncated: at `next` the text ends or a game begins.
};

/// Finds where a value of `text` really ends. `value` runs to its first unescaped bracket, which is
/// wrong if its text was not escaped or was truncated. `is_literal_name` says that it is a player's
/// name from a producer that never escapes them. Repairs are added to `findings`.
ValueEnd find_value_end(std::string_view text, const SgfValue& value, bool is_literal_name,
                        Findings& findings);

} // namespace hexarena
