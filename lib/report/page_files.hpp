#pragma once

// The files of page/, which embed_page.cmake compiles in.

#include <string_view>

namespace hexarena {

extern const std::string_view page_markup;
extern const std::string_view page_style;
extern const std::string_view page_script;

} // namespace hexarena
