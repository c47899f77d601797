#include "lib/game/record/duplicates.hpp"

#include <iostream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/source_reader.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/common/standard_output.hpp"

namespace hexarena {
namespace {

struct DuplicatesOptions {
    SourceOptions sources;
    OutputFormat format = OutputFormat::text;
};

void add_duplicates_options(CLI::App& command, DuplicatesOptions& options) {
    add_source_options(command, options.sources);
    add_table_format_option(command, options.format);
}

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

int report_duplicates(DuplicatesOptions& options) {
    options.sources.keep_positions = true;
    DuplicateFinder finder;
    const SourceSummary summary = read_sources(options.sources, [&](const SourceGame& game) {
        finder.add(game.record, game.file, game.number);
    });
    if (options.format == OutputFormat::json) {
        std::cout << json_text(repeats_json(finder.take_groups())) << '\n';
    } else {
        write_table(repeats_table(finder.take_groups()), options.format);
    }
    return summary.exit_status();
}

} // namespace

ToolCommand duplicates_command() {
    return {.name = "duplicates",
            .place = 50,
            .summary = "List games that repeat each other's moves, up to rotation",
            .examples = "hex-record duplicates games/ --unique --min-moves 10",
            .define = options_and_work(add_duplicates_options, report_duplicates)};
}

} // namespace hexarena
