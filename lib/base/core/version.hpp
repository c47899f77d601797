#pragma once

#include <string_view>

namespace hexarena {

/// The version of the library and of every tool, as MAJOR.MINOR.PATCH.
std::string_view version();

} // namespace hexarena
