#pragma once

#include <string>

#include "formats/text/stream.hpp"

namespace hexarena {

struct UnreadableText {
    std::string why; ///< What it seems to be, and what would make it readable.
    /// Games are often kept in such files, so one in a folder or an archive deserves a warning.
    bool may_hold_games = false;
};

/// Explains a text that is in none of the formats. Consumes nothing.
UnreadableText explain_unreadable(TextStream& text);

} // namespace hexarena
