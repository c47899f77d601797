#pragma once

#include <string>
#include <string_view>

namespace hexarena {

/// Text as it must stand in HTML or XML, between tags or in a quoted attribute. Stray bytes and
/// characters that XML forbids become U+FFFD.
std::string escape_markup(std::string_view text);

} // namespace hexarena
