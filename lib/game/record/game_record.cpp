#include "lib/game/record/game_record.hpp"

#include <array>

#include "lib/base/core/keywords.hpp"

namespace hexarena {
namespace {

constexpr std::array<std::string_view, 10> reason_names{
    "connection", "resignation", "time",         "crash",  "illegal-move",
    "protocol",   "forfeit",     "adjudication", "ruling", "unknown"};

} // namespace

std::string_view name_of(Reason reason) {
    return reason_names[static_cast<std::size_t>(reason)];
}

std::optional<Reason> parse_reason(std::string_view name) {
    return enumerator_named<Reason>(name, reason_names);
}

bool is_fault(Reason reason) {
    return reason == Reason::time || reason == Reason::crash || reason == Reason::illegal_move ||
           reason == Reason::protocol;
}

} // namespace hexarena
