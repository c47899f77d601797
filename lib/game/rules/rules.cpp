#include "lib/game/rules/rules.hpp"

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::string_view stones_prefix = "stones=";

} // namespace

std::string to_string(const Variant& variant) {
    std::string text = variant.beck ? "beck " : "";
    if (variant.free_sides) {
        text += "free-sides ";
    }
    if (variant.stones) {
        text.append(stones_prefix).append(std::to_string(*variant.stones));
    }
    return std::string(trim(text));
}

std::optional<Variant> parse_variant(std::string_view text) {
    Variant variant;
    const std::string lower = to_lower(text);
    for (const std::string_view word : split_words(lower)) {
        if (word == "beck") {
            variant.beck = true;
        } else if (word == "free-sides") {
            variant.free_sides = true;
        } else if (word.starts_with(stones_prefix)) {
            variant.stones = parse_number<int>(word.substr(stones_prefix.size()));
            if (variant.stones.value_or(0) < 1) {
                return std::nullopt;
            }
        } else {
            return std::nullopt;
        }
    }
    return variant;
}

} // namespace hexarena
