#include "lib/event/status/progress.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/round_tables.hpp"
#include "lib/event/store/run_folder.hpp"

namespace hexarena {
namespace {

std::string current_round(const Schedule& schedule, const FormatSettings& format) {
    std::optional<int> stage;
    const Roster roster = schedule.ledger().roster();
    for (const Match& match : schedule.ledger().matches()) {
        if (roster.open_games(match) > 0) {
            stage = std::min(match.stage, stage.value_or(match.stage));
        }
    }
    if (stage && format.kind == TournamentFormat::swiss) {
        return fmt::format("Round {} of {}", *stage + 1, format.rounds);
    }
    if (stage && format.kind == TournamentFormat::knockout && !schedule.plan().bracket.empty()) {
        return knockout_round_name(*stage, schedule.plan().bracket.back().stage);
    }
    if (stage && format.kind == TournamentFormat::tune) {
        return *stage == 0 ? "Tuning" : "Final match";
    }
    const bool is_playoff = stage > 0 && format.kind == TournamentFormat::round_robin;
    return is_playoff ? fmt::format("Playoff {}", *stage) : "";
}

EventState state_during(const std::optional<RunState>& run) {
    if (!run) {
        return EventState::stopped;
    }
    return run->is_paused ? EventState::paused : EventState::running;
}

} // namespace

std::string_view name_of(EventState state) {
    constexpr std::array<std::string_view, 4> names{"stopped", "running", "paused", "finished"};
    return names[static_cast<std::size_t>(state)];
}

EventProgress progress_of(const Schedule& schedule, const FormatSettings& format,
                          EventState unless_finished) {
    return {.state = schedule.games_left() == 0 ? EventState::finished : unless_finished,
            .games_played = schedule.games_played(),
            .games_left = schedule.games_left(),
            .is_open_ended = format.kind == TournamentFormat::sprt ||
                             (format.kind == TournamentFormat::adaptive && format.budget == 0),
            .round = current_round(schedule, format),
            .verdict = verdict_so_far(schedule.plan(), format)};
}

EventProgress load_progress(Database& database, const Schedule& schedule,
                            const FormatSettings& format) {
    const std::optional<RunState> run = find_run(database.path());
    EventProgress progress = progress_of(schedule, format, state_during(run));
    if (progress.state == EventState::running && !progress.is_open_ended &&
        progress.games_played > run->games_before) {
        progress.time_left = Seconds(std::chrono::system_clock::now() - run->since) *
                             progress.games_left / (progress.games_played - run->games_before);
    }
    for (GameInProgress& game : load_games_in_progress(database)) {
        if (!run) {
            game.activity = GameActivity::interrupted;
        }
        if (game.activity != GameActivity::interrupted ||
            (game.fixture.match < std::ssize(schedule.ledger().matches()) &&
             schedule.wants(game.fixture))) {
            progress.playing.push_back(std::move(game));
        }
    }
    return progress;
}

std::string verdict_so_far(const Plan& plan, const FormatSettings& format) {
    if (plan.sprt) {
        return describe_progress(*plan.sprt, format.sprt);
    }
    if (plan.tuning) {
        return some_of(assignments(format.tune.parameters, best_values(plan.tuning->values)), " ");
    }
    if (plan.precision && std::isfinite(*plan.precision)) {
        return fmt::format("neighbours known to {:.0f} Elo", *plan.precision);
    }
    return "";
}

std::string clock_text(Seconds span) {
    const auto seconds = std::max(0LL, std::llround(span.count()));
    return seconds >= 3600
               ? fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
               : fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

} // namespace hexarena
