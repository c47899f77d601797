#include "lib/engines/python/function_turn.hpp"

#include <algorithm>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/agent.hpp"

namespace hexarena {

Seconds safe_time(const Turn& turn, Seconds without_clock) {
    return std::min(turn.clock.control().is_limited() ? turn.clock.suggested_time() : without_clock,
                    std::max(0.7 * turn.limit, Seconds(0.001)));
}

Choice read_function_answer(std::string_view answer, BoardSize size) {
    Choice choice;
    if (const std::size_t mark = answer.rfind(" @"); mark != answer.npos) {
        const auto win_rate = parse_number<double>(answer.substr(mark + 2));
        if (win_rate && *win_rate >= 0 && *win_rate <= 1) {
            choice.evaluation = Evaluation{static_cast<float>(*win_rate)};
            answer = answer.substr(0, mark);
        }
    }
    choice.move = is_one_of(answer, {"resign", "swap", "pass"})
                      ? parse_move(answer)
                      : Agent::stone_named(parse_row_and_column(answer), answer, size);
    return choice;
}

} // namespace hexarena
