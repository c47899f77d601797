#include "lib/ratings/lists/anchors.hpp"

#include <optional>
#include <vector>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

std::optional<double> parse_elo(std::string_view text) {
    text = trim(text);
    return parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
}

} // namespace

std::pair<std::string, Estimate> parse_anchor(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals != std::string_view::npos) {
        const std::vector<std::string_view> numbers = split(text.substr(equals + 1), ':');
        const std::optional<double> elo = parse_elo(numbers.front());
        const std::optional<double> se = numbers.size() > 1 ? parse_elo(numbers[1]) : 0;
        if (elo && se && numbers.size() <= 2) {
            return {std::string(text.substr(0, equals)), {*elo, *se}};
        }
    }
    throw UsageError("--anchor takes NAME=ELO or NAME=ELO:SE, not " + in_quotes(text));
}

} // namespace hexarena
