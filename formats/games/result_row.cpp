#include "formats/games/result_row.hpp"

#include "lib/base/core/ascii.hpp"

namespace hexarena {

std::optional<float> ResultRow::first_score() const {
    if (record.result) {
        return record.result->winner == Seat::first ? 1.0F : 0.0F;
    }
    return is_draw ? std::optional(0.5F) : std::nullopt;
}

void ResultRow::set_first_score(std::optional<float> score) {
    is_draw = score == 0.5F;
    record.result.reset();
    if (score && !is_draw) {
        record.result = Result{*score == 1 ? Seat::first : Seat::second};
    }
}

std::optional<float> parse_game_score(std::string_view text) {
    if (text == "1-0" || text == "0-1") {
        return text == "1-0" ? 1.0F : 0.0F;
    }
    if (text == "1/2-1/2" || text == "½-½" || text == "1/2" || text == "0.5-0.5") {
        return 0.5F;
    }
    return std::nullopt;
}

std::string_view before_sgf(std::string_view head) {
    for (std::size_t open = head.find('('); open != std::string_view::npos;
         open = head.find('(', open + 1)) {
        if (trim(head.substr(open + 1)).starts_with(';')) {
            return head.substr(0, open);
        }
    }
    return head;
}

std::string_view results_head(TextStream& text) {
    constexpr std::size_t size = 8192;
    return text.peek(size).substr(0, size);
}

} // namespace hexarena
