#include "lib/analysis/duplicates.hpp"

#include <iostream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/commands/record/commands.hpp"
#include "lib/terminal/standard_output.hpp"

namespace hexarena {
namespace {

Table repeats_table(const std::vector<DuplicateGroup>& groups) {
    Table table{.headings = {"Group", "Moves", "Relation", "File", "Game", "First", "Second"}};
    for (std::size_t index = 0; index < groups.size(); ++index) {
        for (const DuplicateGame& game : groups[index].games) {
            table.rows.push_back({index + 1, groups[index].move_count, std::string(game.relation),
                                  game.file, game.number, game.players[Seat::first],
                                  game.players[Seat::second]});
        }
    }
    table.notes = {fmt::format("Found {} in {}.",
                               counted(std::ssize(table.rows) - std::ssize(groups), "repeat"),
                               counted(std::ssize(groups), "group"))};
    return table;
}

nlohmann::ordered_json repeats_json(const std::vector<DuplicateGroup>& groups) {
    auto list = nlohmann::ordered_json::array();
    for (const DuplicateGroup& group : groups) {
        list.push_back({{"moves", group.move_count}});
        for (const DuplicateGame& game : group.games) {
            list.back()["games"].push_back({{"file", game.file},
                                            {"game", game.number},
                                            {"first", game.players[Seat::first]},
                                            {"second", game.players[Seat::second]},
                                            {"relation", game.relation}});
        }
    }
    return {{"groups", list}};
}

} // namespace

int report_duplicates(SourceOptions options, OutputFormat format, std::ostream& out) {
    options.keep_positions = true;
    DuplicateFinder finder;
    const SourceSummary summary = read_sources(
        options, [&](const SourceGame& game) { finder.add(game.record, game.file, game.number); });
    if (format == OutputFormat::json) {
        out << json_text(repeats_json(finder.take_groups())) << '\n';
    } else {
        write_table(repeats_table(finder.take_groups()), format, out, std::cerr);
    }
    return summary.exit_status();
}

} // namespace hexarena
