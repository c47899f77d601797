#pragma once

#include <cstdint>
#include <string_view>

namespace hexarena {

/// Whom a note is for.
enum class Audience : std::uint8_t {
    user,   ///< Has run the command, and can run it again with other options.
    reader, ///< Has only the result, as a report's page.
};

/// A part of a note that is about options or commands, which a reader is spared.
constexpr std::string_view hint_for(Audience audience, std::string_view hint) {
    return audience == Audience::user ? hint : "";
}

} // namespace hexarena
