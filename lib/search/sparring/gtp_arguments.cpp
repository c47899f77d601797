#include "lib/search/sparring/gtp_arguments.hpp"

#include <cmath>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

[[noreturn]] void refuse_word(std::string_view word, std::string_view wanted) {
    throw Error(fmt::format("syntax error: \"{}\" is not {}", printable(word), wanted));
}

} // namespace

Colour colour_argument(std::string_view word) {
    for (const Colour colour : both_colours) {
        const std::string_view name = name_of(colour);
        if (equals_ignoring_case(word, name.substr(0, 1)) || equals_ignoring_case(word, name)) {
            return colour;
        }
    }
    refuse_word(word, "a colour");
}

double seconds_argument(std::string_view word) {
    const auto seconds = parse_number<double>(word);
    if (!seconds || !std::isfinite(*seconds) || *seconds < 0) {
        refuse_word(word, "a number of seconds");
    }
    return *seconds;
}

int count_argument(std::string_view word) {
    const auto count = parse_number<int>(word);
    if (!count || *count < 0) {
        refuse_word(word, "a count");
    }
    return *count;
}

BoardSize size_arguments(std::span<const std::string> words) {
    const BoardSize size{count_argument(words.front()), count_argument(words.back())};
    if (!size.is_valid()) {
        throw Error("unacceptable size");
    }
    return size;
}

TimePlan time_settings_arguments(std::span<const std::string> words) {
    TimeTerms terms{.main = seconds_argument(words[0]), .period = seconds_argument(words[1])};
    const int moves = count_argument(words[2]);
    terms.period_moves = terms.period > 0 ? moves : 0;
    const bool is_unlimited = terms.period > 0 ? moves == 0 : terms.main == 0;
    return is_unlimited ? TimePlan() : TimePlan(terms);
}

} // namespace hexarena
