#pragma once

#include <string>
#include <string_view>

#include "formats/sgf/tree.hpp"

namespace hexarena {

struct ValueEnd {
    std::string raw;      ///< Properly escaped.
    std::size_t next = 0; ///< The offset at which parsing goes on.
    bool is_cut = false;  ///< The value has no end, and at `next` the text ends or a game begins.
};

/// Finds the true end of a value of `text` that runs to its first unescaped bracket, but may hold
/// unescaped text or may have been cut short. Repairs go to `findings`.
ValueEnd find_value_end(std::string_view text, const SgfValue& value, bool is_literal_name,
                        Findings& findings);

} // namespace hexarena
