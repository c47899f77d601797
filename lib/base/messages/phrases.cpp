#include "lib/base/messages/phrases.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {

std::string with_commas(std::int64_t number) {
    return fmt::to_string(fmt::group_digits(number));
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text, std::size_t longest) {
    const std::string_view shown = text.substr(0, start_of_character(text, longest));
    return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

std::string some_of(const std::vector<std::string>& items, std::string_view separator) {
    const std::size_t shown = std::min<std::size_t>(items.size(), 5);
    const std::string text = fmt::to_string(fmt::join(std::span(items).first(shown), separator));
    return shown < items.size()
               ? fmt::format("{}{}and {} more", text, separator, items.size() - shown)
               : text;
}

std::string describe_error_tail(std::string_view tail) {
    if (trim(tail).empty()) {
        return "";
    }
    const std::vector<std::string_view> lines = split(trim(tail), '\n');
    const auto last_lines = std::span(lines).last(std::min<std::size_t>(lines.size(), 15));
    return printable_lines(
        fmt::format("\n  Its standard error ends:\n  | {}", fmt::join(last_lines, "\n  | ")));
}

} // namespace hexarena
