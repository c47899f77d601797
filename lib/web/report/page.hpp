#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace hexarena {

/// The contents of the files in page/, which embed_page.cmake compiles in.
extern const std::string_view page_markup;
extern const std::string_view page_style;
extern const std::string_view page_script;

/// The whole HTML file, which shows `data`, or `plain_text` where scripts do not run. No text in
/// any argument can become markup.
std::string render_page(std::string_view title, const nlohmann::ordered_json& data,
                        std::string_view plain_text);

} // namespace hexarena
