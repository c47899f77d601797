#include "formats/games/sgf/katago.hpp"

#include <algorithm>

#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

/// The whole number that follows `key` in `text`, whatever the case.
std::optional<std::int64_t> number_after(std::string_view text, std::string_view key) {
    const std::size_t at = to_lower(text).find(key);
    const std::string_view rest = at == text.npos ? "" : text.substr(at + key.size());
    return parse_number<std::int64_t>({rest.begin(), std::ranges::find_if_not(rest, is_digit)});
}

} // namespace

bool are_katago_hex_rules(std::string_view rules) {
    const std::string lower = to_lower(rules.substr(0, 32));
    return lower.starts_with("scoreareamaxmoves") || lower.starts_with("taxnone");
}

bool has_katago_move_limit(const SgfTree& tree) {
    const SgfValue* rules = tree.find(SgfTree::root, "RU");
    return rules != nullptr && number_after(rules->raw, "maxmoves") > 0;
}

std::optional<int> katago_opening_length(const SgfTree& tree) {
    constexpr std::string_view key = "startturnidx=";
    const SgfValue* comment = tree.find(SgfTree::root, "C");
    const auto length = comment != nullptr
                            ? number_after(comment->raw.substr(0, key.size() + 4), key)
                            : std::nullopt;
    return length ? std::optional(static_cast<int>(*length)) : std::nullopt;
}

std::optional<Evaluation> parse_katago_comment(std::string_view comment, Colour mover) {
    const std::vector<std::string_view> words = split_words(comment);
    const float chance =
        words.size() < 3 ? -1
                         : parse_number<float>(words[mover == Colour::white ? 0 : 1]).value_or(-1);
    if (chance >= 0 && chance <= 1) {
        return Evaluation{chance, number_after(comment, " v=").value_or(0)};
    }
    return std::nullopt;
}

} // namespace hexarena
