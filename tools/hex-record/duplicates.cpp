#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/source/source_reader.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/identity.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

struct DuplicatesOptions {
    SourceOptions sources;
    OutputFormat format = OutputFormat::text;
};

Table repeats_table(const std::vector<DuplicateGroup>& groups) {
    Table table{.headings = {"Group", "Moves", "Relation", "File", "Game", "First", "Second"}};
    bool has_sources = false;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        for (const DuplicateGame& game : groups[index].games) {
            table.rows.push_back({index + 1, groups[index].move_count, std::string(game.relation),
                                  game.file, game.number, game.players[Seat::first],
                                  game.players[Seat::second]});
            if (!game.source.file.empty()) {
                has_sources = true;
                table.rows.back().insert(table.rows.back().end(),
                                         {game.source.file, game.source.game});
            }
        }
    }
    if (has_sources) {
        table.headings.insert(table.headings.end(), {"Source file", "Source game"});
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
            if (!game.source.file.empty()) {
                list.back()["games"].back().update(
                    {{"source_file", game.source.file}, {"source_game", game.source.game}});
            }
        }
    }
    return {{"groups", list}};
}

int report_duplicates(DuplicatesOptions& options) {
    options.sources.keep_positions = true;
    DuplicateFinder finder;
    const SourceSummary summary = read_sources(options.sources, [&](const SourceGame& game) {
        finder.add(game.record, game.file, game.number);
    });
    write_result(options.format, repeats_json, repeats_table, finder.take_groups());
    return summary.exit_status();
}

} // namespace

ToolCommand duplicates_command() {
    ToolCommand command("duplicates", 50,
                        "List games that repeat each other's moves, up to rotation",
                        "hex-record duplicates games/ --unique --min-moves 10");
    auto& options = command.runs(report_duplicates);
    add_source_options(command, options.sources);
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
