#pragma once

#include <string>
#include <string_view>

namespace hexarena {

/// Escapes text for HTML or XML, between tags or in a quoted attribute. Invalid bytes and
/// characters that XML forbids become U+FFFD.
std::string escape_markup(std::string_view text);

} // namespace hexarena
