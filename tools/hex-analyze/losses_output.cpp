#include "tools/hex-analyze/losses_output.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-analyze/proportion_output.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

/// The most rows of a list in text, unless more stand out. JSON and CSV have all.
constexpr std::size_t most_listed_rows = 10;

/// The findings, added up over the games.
struct LossTotals {
    Proportion score;
    std::vector<ScoreBreakdown> breakdowns;
    std::map<Reason, int> losses;
    std::array<Proportion, phase_names.size()> thrown;
    std::vector<std::pair<const OwnGame*, Mistake>> mistakes;       ///< Those of lost games first.
    std::vector<std::pair<const OwnGame*, TurningPoint>> estimated; ///< The largest falls first.
    int searched_games = 0;
    int lost_after_estimated = 0;
    int lost_after_mistake = 0;
    int lost_while_winning = 0;
    std::vector<std::pair<const OwnGame*, Misjudgement>> misjudgements; ///< The worst first.
    bool has_evaluations = false;
};

LossTotals add_up(const LossesFindings& findings) {
    LossTotals totals{.breakdowns = break_down_score(findings.games)};
    for (auto found = findings.mistakes.begin(); const OwnGame& game : findings.games) {
        totals.score.add(game.is_won());
        if (!game.is_won()) {
            ++totals.losses[game.record.result->reason];
            totals.lost_after_mistake += found->mistakes.empty() ? 0 : 1;
        }
        totals.lost_while_winning += found->was_lost_while_winning ? 1 : 0;
        for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
            totals.thrown[phase] += found->thrown[phase];
        }
        for (const Mistake& mistake : found->mistakes) {
            totals.mistakes.emplace_back(&game, mistake);
        }
        for (const TurningPoint& point : found->estimated_mistakes) {
            totals.estimated.emplace_back(&game, point);
        }
        totals.searched_games += found->is_searched ? 1 : 0;
        totals.lost_after_estimated += found->estimated_mistakes.empty() ? 0 : 1;
        if (found->worst_misjudgement) {
            totals.misjudgements.emplace_back(&game, *found->worst_misjudgement);
        }
        totals.has_evaluations |= !game.record.evaluations.empty();
        ++found;
    }
    std::ranges::stable_sort(totals.mistakes, {},
                             [](const auto& one) { return one.first->is_won(); });
    std::ranges::stable_sort(totals.estimated, {},
                             [](const auto& one) { return one.second.after - one.second.before; });
    std::ranges::stable_sort(totals.misjudgements, std::greater(),
                             [](const auto& one) { return one.second.error(); });
    return totals;
}

const char* standing_out(const GroupScore& group) {
    return !group.stands_out ? "" : group.wins.share() < group.expected_share ? "weak" : "strong";
}

std::string truth_behind(const Misjudgement& wrong) {
    if (wrong.chance > 0.5) {
        return wrong.is_proven ? "proven loss" : "game lost";
    }
    return wrong.is_proven ? "proven win" : "game won";
}

std::string move_of(const OwnGame& game, std::size_t number) {
    return to_string(game.record.moves[number - 1]);
}

Table scores_table(const LossTotals& totals, bool is_whole) {
    Table table{
        .headings = {"By", "Group", "Games", "Score", "Low", "High", "Expected", "Stands out"}};
    for (auto [by, groups] : totals.breakdowns) {
        if (by == "opening" || by == "opponent") {
            // The most wins missed come first.
            std::ranges::stable_sort(groups, {}, [](const GroupScore& group) {
                return static_cast<double>(group.wins.trials) *
                       (group.wins.share() - group.expected_share);
            });
        }
        std::size_t shown = 0;
        for (const GroupScore& group : groups) {
            if (is_whole || shown < most_listed_rows || group.stands_out) {
                ++shown;
                std::vector<Field>& row =
                    table.rows.emplace_back(std::vector<Field>{by, group.name, group.wins.trials});
                append_with_interval(row, group.wins);
                row.insert(row.end(), {Field::percent(group.expected_share), standing_out(group)});
            }
        }
        if (shown < groups.size()) {
            table.notes.push_back(fmt::format("{} that went better are left out; CSV has all.",
                                              counted(std::ssize(groups) - shown, by)));
        }
    }
    table.notes.emplace_back("Low and High bound the 95% interval. Expected is its score with the "
                             "same opponents and seats.");
    table.notes.emplace_back(
        "Only the groups that are marked differ from that by more than chance.");
    return table;
}

Table endings_table(const LossTotals& totals) {
    Table table{.headings = {"Lost by", "Games"}};
    int faults = 0;
    for (const auto& [reason, count] : totals.losses) {
        table.rows.push_back({std::string(name_of(reason)), count});
        faults += is_fault(reason) ? count : 0;
    }
    table.notes.push_back(
        fmt::format("It lost {} to time and faults, and resigned or failed in {}.",
                    counted(faults, "game"), counted(totals.lost_while_winning, "proven win")));
    return table;
}

Table phases_table(const LossTotals& totals, double effort) {
    Table table{
        .headings = {"Phase", "Moves in a proven win", "Thrown away", "Share", "Low", "High"}};
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
        const Proportion& thrown = totals.thrown[phase];
        table.rows.push_back({std::string(phase_names[phase]), thrown.trials, thrown.successes});
        append_with_interval(table.rows.back(), thrown);
    }
    table.notes = {
        fmt::format("It threw away {}, and lost {} after doing so.",
                    counted(std::ssize(totals.mistakes), "proven win"),
                    counted(totals.lost_after_mistake, "game")),
        fmt::format("Phases are thirds of a game. Early positions are seldom proven; more --effort "
                    "than {:.3g} proves more.",
                    effort)};
    return table;
}

Table mistakes_table(const LossTotals& totals) {
    Table table{.headings = {"Game", "Opponent", "Move", "Played", "Would have won", "Result"}};
    for (const auto& [game, mistake] : totals.mistakes) {
        if (table.rows.size() < most_listed_rows) {
            table.rows.push_back(
                {game->number, game->opponent(), mistake.move, move_of(*game, mistake.move),
                 some_of(names_of(mistake.winning_moves), " "), game->is_won() ? "won" : "lost"});
        }
    }
    if (table.rows.size() < totals.mistakes.size()) {
        table.notes.emplace_back("JSON has all the mistakes, and -o writes them as a suite.");
    }
    return table;
}

Table estimated_table(const LossTotals& totals) {
    Table table{
        .headings = {"Game", "Opponent", "Move", "Played", "Looks better", "Before", "After"}};
    for (const auto& [game, point] : totals.estimated) {
        if (table.rows.size() < most_listed_rows) {
            table.rows.push_back({game->number, game->opponent(), point.number,
                                  to_string(point.played),
                                  point.better ? to_string(*point.better) : "",
                                  Field::percent(point.before, 0), Field::percent(point.after, 0)});
        }
    }
    if (totals.searched_games > 0) {
        table.notes.push_back(fmt::format(
            "A search of {} of its {} found {} in {}. These are not proven.", totals.searched_games,
            counted(totals.score.trials - totals.score.successes, "lost game"),
            counted(std::ssize(totals.estimated), "estimated mistake"),
            counted(totals.lost_after_estimated, "game")));
    }
    if (table.rows.size() < totals.estimated.size()) {
        table.notes.emplace_back(
            "The table has the largest falls of its chance, and JSON has all.");
    }
    return table;
}

Table misjudgements_table(const LossTotals& totals) {
    Table table{.headings = {"Game", "Opponent", "Move", "Played", "Gave itself", "But"}};
    for (const auto& [game, wrong] : totals.misjudgements) {
        if (table.rows.size() < most_listed_rows) {
            table.rows.push_back({game->number, game->opponent(), wrong.move,
                                  move_of(*game, wrong.move), Field::percent(wrong.chance),
                                  truth_behind(wrong)});
        }
    }
    table.notes.emplace_back(
        !table.rows.empty() ? "These are the games in which it was most wrong about its chances."
        : totals.has_evaluations
            ? "None of its evaluations was contradicted."
            : "The games have no evaluations; hex-tourney run --evaluations keeps them.");
    return table;
}

ordered_json losses_json(const LossesFindings& findings, const LossTotals& totals) {
    ordered_json json{{"player", findings.player},
                      {"games", totals.score.trials},
                      {"score", proportion_json(totals.score)},
                      {"by", ordered_json::object()},
                      {"lost_by", ordered_json::object()},
                      {"lost_after_mistake", totals.lost_after_mistake},
                      {"lost_while_winning", totals.lost_while_winning},
                      {"effort", findings.effort},
                      {"thrown_by_phase", ordered_json::object()},
                      {"mistakes", ordered_json::array()},
                      {"searched_games", totals.searched_games},
                      {"lost_after_estimated_mistake", totals.lost_after_estimated},
                      {"estimated_mistakes", ordered_json::array()},
                      {"misjudgements", ordered_json::array()},
                      {"notes", findings.notes}};
    for (const auto& [by, groups] : totals.breakdowns) {
        ordered_json& rows = json["by"][by] = ordered_json::array();
        for (const GroupScore& group : groups) {
            rows.push_back(
                {{"name", group.name},
                 {"score", proportion_json(group.wins)},
                 {"expected", json_number(group.expected_share, 4)},
                 {"p", json_number(group.p_value, 6)},
                 {"stands_out", group.stands_out ? standing_out(group) : ordered_json()}});
        }
    }
    for (const auto& [reason, count] : totals.losses) {
        json["lost_by"][std::string(name_of(reason))] = count;
    }
    for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
        json["thrown_by_phase"][std::string(phase_names[phase])] =
            proportion_json(totals.thrown[phase]);
    }
    const auto move_json = [](const OwnGame& game, std::size_t move) {
        return ordered_json{{"game", game.number},
                            {"opponent", game.opponent()},
                            {"won", game.is_won()},
                            {"move", move},
                            {"played", move_of(game, move)}};
    };
    for (const auto& [game, mistake] : totals.mistakes) {
        ordered_json& row = json["mistakes"].emplace_back(move_json(*game, mistake.move));
        row["phase"] = phase_names[mistake.phase];
        row["winning_moves"] = names_of(mistake.winning_moves);
    }
    for (const auto& [game, point] : totals.estimated) {
        json["estimated_mistakes"]
            .emplace_back(move_json(*game, point.number))
            .update(turning_point_json(point));
    }
    for (const auto& [game, wrong] : totals.misjudgements) {
        ordered_json& row = json["misjudgements"].emplace_back(move_json(*game, wrong.move));
        row["chance"] = json_number(wrong.chance, 4);
        row["proven"] = wrong.is_proven;
    }
    return json;
}

} // namespace

void write_losses(const LossesFindings& findings, OutputFormat format) {
    const LossTotals totals = add_up(findings);
    if (format == OutputFormat::json) {
        write_json(losses_json(findings, totals));
        return;
    }
    if (format == OutputFormat::csv) {
        write_table(scores_table(totals, true), format);
        return;
    }
    const auto [low, high] = totals.score.interval();
    Table heading{.notes = findings.notes};
    heading.notes.insert(heading.notes.begin(),
                         fmt::format("{} won {} of {}: {:.1f}% ({:.1f} to {:.1f}).",
                                     findings.player, with_commas(totals.score.successes),
                                     counted(totals.score.trials, "game"),
                                     100 * totals.score.share(), 100 * low, 100 * high));
    std::vector tables{heading,
                       scores_table(totals, false),
                       endings_table(totals),
                       phases_table(totals, findings.effort),
                       mistakes_table(totals),
                       estimated_table(totals),
                       misjudgements_table(totals)};
    for (Table& table : tables) {
        table.headings.resize(table.rows.empty() ? 0 : table.headings.size());
    }
    write_tables(tables, format);
}

} // namespace hexarena
