#include "lib/record/result.hpp"

#include <algorithm>
#include <array>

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
    const auto* found = std::ranges::find(reason_names, name);
    if (found == reason_names.end()) {
        return std::nullopt;
    }
    return static_cast<Reason>(found - reason_names.begin());
}

} // namespace hexarena
