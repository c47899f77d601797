#include "lib/event/status/mark_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <range/v3/numeric/accumulate.hpp>
#include <range/v3/view/map.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

/// The students' lines, in the order of the file.
std::vector<const Standing*> students_of(const TournamentStatus& status) {
    std::vector<const Standing*> by_player(status.players.size());
    for (const Standing& line : status.standings) {
        by_player[line.player] = &line;
    }
    std::vector<const Standing*> lines;
    for (const PlayerId player : status.ledger.lineup) {
        if (by_player[player]->rank > 0) {
            lines.push_back(by_player[player]);
        }
    }
    return lines;
}

/// Groups of two or more students for whom `text_of` gives the same text, which is not empty.
std::map<std::string, std::vector<const Standing*>> students_sharing(const TournamentStatus& status,
                                                                     auto text_of) {
    std::map<std::string, std::vector<const Standing*>> groups;
    for (const Standing* line : students_of(status)) {
        groups[std::invoke(text_of, status.players[line->player])].push_back(line);
    }
    std::erase_if(groups,
                  [](const auto& group) { return group.first.empty() || group.second.size() < 2; });
    return groups;
}

/// Those whose files are identical, by the hash of these.
std::map<std::string, std::vector<const Standing*>> twins_in(const TournamentStatus& status) {
    return students_sharing(status, &StoredPlayer::files_hash);
}

std::vector<std::string> names_in(const TournamentStatus& status,
                                  const std::vector<const Standing*>& group,
                                  const Standing* left_out = nullptr) {
    std::vector<std::string> names;
    for (const Standing* line : group) {
        if (line != left_out) {
            names.push_back(status.players[line->player].name);
        }
    }
    return names;
}

int count_faults(const TournamentStatus& status, PlayerId player) {
    return ranges::accumulate(status.tallies.conduct[player].faults | ranges::views::values, 0);
}

std::string state_of_student(const TournamentStatus& status, const Roster& roster,
                             const Standing& line) {
    if (roster.is_annulled(line.player)) {
        return "annulled";
    }
    if (status.start_failures.contains(line.player)) {
        return "cannot start";
    }
    if (status.ledger.is_withdrawn(line.player)) {
        return "withdrawn";
    }
    return line.mark ? "marked" : "incomplete";
}

} // namespace

Table mark_sheet(const TournamentStatus& status) {
    const std::vector<PlayerId> references = status.ledger.active_references();
    const Roster roster = status.ledger.roster();
    Table sheet{.headings = {"Number", "Player", "Mark"}};
    for (const PlayerId reference : references) {
        sheet.headings.push_back(status.players[reference].name);
    }
    sheet.headings.insert(sheet.headings.end(), {"Faults", "State", "Identical to"});
    const auto twins = twins_in(status);
    for (const Standing* line : students_of(status)) {
        const StoredPlayer& student = status.players[line->player];
        std::vector<Field>& row = sheet.rows.emplace_back(std::vector<Field>{
            student.course.number, student.name, Field::fixed(line->mark.value_or(NAN), 1)});
        for (const PlayerId reference : references) {
            row.push_back(Field::fixed(100 * line->shares.at(reference), 1));
        }
        const auto group = twins.find(student.files_hash);
        row.insert(row.end(),
                   {count_faults(status, line->player), state_of_student(status, roster, *line),
                    group == twins.end() ? "" : some_of(names_in(status, group->second, line))});
    }
    return sheet;
}

std::vector<std::string> warnings_on_marks(const TournamentStatus& status) {
    std::vector<std::string> warnings;
    for (const auto& [hash, group] : twins_in(status)) {
        const auto differs = [&first = *group.front()](const Standing* line) {
            return line->mark && first.mark && line->mark != first.mark;
        };
        warnings.push_back(fmt::format(
            "These handed in identical files: {}.{}", some_of(names_in(status, group)),
            std::ranges::any_of(group, differs)
                ? " Their marks differ, as they can if a program goes by the clock or ignores its "
                  "seed."
                : ""));
    }
    const auto number_of = [](const StoredPlayer& student) { return student.course.number; };
    for (const auto& [number, group] : students_sharing(status, number_of)) {
        warnings.push_back(fmt::format("Warning: {} have the same number, {}.",
                                       some_of(names_in(status, group)), in_quotes(number)));
    }
    std::ranges::sort(warnings);
    for (const PlayerId reference : status.ledger.active_references()) {
        if (const int faults = count_faults(status, reference); faults > 0) {
            warnings.push_back(fmt::format(
                "Warning: the reference {} lost {} by faults, and those count as students' wins. "
                "Mend it, and run again with --replay-changed.",
                in_quotes(status.players[reference].name), counted(faults, "game")));
        }
    }
    return warnings;
}

void add_marks(const TournamentStatus& status, nlohmann::ordered_json& standings) {
    const auto twins = twins_in(status);
    for (std::size_t place = 0; place < status.standings.size(); ++place) {
        const Standing& line = status.standings[place];
        const StoredPlayer& player = status.players[line.player];
        nlohmann::ordered_json& json = standings[place];
        json["reference"] = player.course.reference.has_value();
        json["number"] = player.course.number;
        json["mark"] = json_number(line.mark.value_or(NAN), 1);
        json["scores"] = nlohmann::ordered_json::object();
        for (const auto& [reference, share] : line.shares) {
            json["scores"][status.players[reference].name] = json_number(100 * share, 1);
        }
        const auto group = line.rank > 0 ? twins.find(player.files_hash) : twins.end();
        json["identical_to"] = group == twins.end() ? std::vector<std::string>()
                                                    : names_in(status, group->second, &line);
    }
}

std::string explain_mark(const TournamentStatus& status, const Standing& line) {
    Table table{.headings = {"Reference", "Games won", "Weight", "Earned by"}};
    for (const PlayerId id : status.ledger.active_references()) {
        const auto& [weight, threshold] = status.ledger.references.at(id);
        table.rows.push_back(
            {status.players[id].name, Field::percent(line.shares.at(id)),
             Field::figure(fmt::format("{:g}", weight)),
             threshold ? fmt::format("winning at least {:g}% of the games", 100 * *threshold)
                       : "each game won"});
    }
    return (line.mark ? fmt::format("Mark: {:.1f} of 100\n\n", *line.mark)
                      : "There is no mark yet.\n\n") +
           to_text(table);
}

} // namespace hexarena
