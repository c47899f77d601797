#include "lib/event/status/plan_announcement.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/status.hpp"

namespace hexarena {
namespace {

/// A count to two digits.
std::string roughly(double count) {
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(count)) - 1));
    return with_commas(std::llround(std::min(std::round(count / unit) * unit, 1e15)));
}

std::string sprt_forecast(const TournamentState& state) {
    const FormatSettings& format = state.rules->format;
    const auto& [elo0, elo1, alpha, beta] = format.sprt;
    const auto games_at = [&](double elo) { return expected_sprt_games(format.sprt, elo); };
    const double middle = (elo0 + elo1) / 2;
    const double large = elo1 + 2 * (elo1 - elo0);
    return fmt::format(
        "Expect about {} games if {} leads {} by {:g} Elo, {} at {:g}, {} at {:g} and {} at "
        "{:g}.{}",
        roughly(games_at(elo0)), state.players[state.ledger.lineup[0]].name,
        state.players[state.ledger.lineup[1]].name, elo0, roughly(games_at(middle)), middle,
        roughly(games_at(elo1)), elo1, roughly(games_at(large)), large,
        format.games < 2 * games_at(middle)
            ? fmt::format(" It may reach its cap of {} first.", counted(format.games, "game"))
            : "");
}

} // namespace

std::vector<std::string> describe_plan(const TournamentState& state, const Schedule& schedule,
                                       const std::filesystem::path& database) {
    using enum TournamentFormat;
    const FormatSettings& format = state.rules->format;
    const bool is_count_known = format.kind != sprt && format.kind != adaptive;
    std::vector lines{
        fmt::format("{}: {} stored in {}{}.", describe_tournament(*state.rules),
                    counted(schedule.games_played(), "game"), database.string(),
                    is_count_known ? fmt::format(", {} to play", schedule.games_left()) : "")};
    if (format.kind == sprt) {
        lines.push_back(describe(format.sprt));
    }
    if (format.kind == sprt && schedule.games_left() > 0) {
        lines.push_back(sprt_forecast(state));
    }
    if (format.kind == tune && schedule.games_left() > 0) {
        lines.push_back(
            fmt::format("Tuning {} in {}. The best values then play {} against the starting ones.",
                        counted(std::ssize(format.tune.parameters), "parameter"),
                        counted(format.tune.games, "game"), with_commas(format.games)));
    }
    return lines;
}

} // namespace hexarena
