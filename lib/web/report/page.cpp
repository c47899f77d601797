#include <map>

#include <nlohmann/json.hpp>

#include "formats/games/registry.hpp"
#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

/// Within a script element only `<` can end the data, and JSON has another way to spell it.
std::string json_for_script(const nlohmann::ordered_json& data) {
    std::string text;
    for (const char c : json_text(data)) {
        if (c == '<') {
            text += "\\u003c";
        } else {
            text += c;
        }
    }
    return text;
}

} // namespace

std::string render_page(std::string_view title, const nlohmann::ordered_json& data,
                        std::string_view plain_text) {
    const bool is_live = data.contains("progress") && data["progress"]["state"] != "finished";
    const std::map<std::string_view, std::string> parts{
        {"refresh", is_live ? R"(<meta http-equiv="refresh" content="10">)" : ""},
        {"title", escape_markup(printable(title))},
        {"style", std::string(page_style)},
        {"text", escape_markup(plain_text)},
        {"data", json_for_script(data)},
        {"script", std::string(page_script)}};
    // The template is filled in one pass, so that a name such as {{data}} is not replaced in turn.
    std::string page(report_signature);
    std::string_view rest = page_markup;
    for (std::size_t open = rest.find("{{"); open != std::string_view::npos;
         open = rest.find("{{")) {
        const std::size_t close = rest.find("}}", open);
        page.append(rest.substr(0, open)).append(parts.at(rest.substr(open + 2, close - open - 2)));
        rest.remove_prefix(close + 2);
    }
    return page.append(rest);
}

} // namespace hexarena
