#include <iostream>
#include <unordered_map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/commands/common/sources.hpp"
#include "lib/commands/record/commands.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/source/source_reader.hpp"
#include "lib/terminal/table_output.hpp"

namespace hexarena {
namespace {

struct Occurrence {
    std::string file;
    std::int64_t number;
    PerSeat<std::string> players;
    std::string_view relation; ///< To the games before it in its group.
};

struct RepeatGroup {
    Fingerprint orientation; ///< Of its first game.
    std::size_t move_count;
    std::vector<Occurrence> games;
};

/// Tells a line from its rotation.
Fingerprint orientation_of(const GameRecord& record) {
    return identity_of({.rules = record.rules, .moves = record.moves, .setup = record.setup});
}

class RepeatFinder {
public:
    void add(const SourceGame& game) {
        const GameRecord& record = game.record;
        if (record.moves.empty() && !record.setup) {
            return;
        }
        const auto [entry, is_new] =
            group_numbers_.try_emplace(line_of_play(record), groups_.size());
        if (is_new) {
            groups_.push_back({orientation_of(record), record.moves.size()});
        }
        RepeatGroup& group = groups_[entry->second];
        const bool is_copy = !records_.insert(identity_of(record)).second;
        const char* relation = is_new                                        ? "original"
                               : is_copy                                     ? "same record"
                               : orientation_of(record) == group.orientation ? "same moves"
                                                                             : "rotated";
        group.games.push_back({game.file, game.number, record.players, relation});
    }

    std::vector<RepeatGroup> take_repeats() {
        std::erase_if(groups_, [](const RepeatGroup& group) { return group.games.size() < 2; });
        return std::move(groups_);
    }

private:
    std::vector<RepeatGroup> groups_;
    std::unordered_map<Fingerprint, std::size_t, Fingerprint::Hash> group_numbers_;
    std::unordered_set<Fingerprint, Fingerprint::Hash> records_;
};

Table repeats_table(const std::vector<RepeatGroup>& groups) {
    Table table{.headings = {"Group", "Moves", "Relation", "File", "Game", "First", "Second"}};
    for (std::size_t index = 0; index < groups.size(); ++index) {
        for (const Occurrence& game : groups[index].games) {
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

nlohmann::ordered_json repeats_json(const std::vector<RepeatGroup>& groups) {
    auto list = nlohmann::ordered_json::array();
    for (const RepeatGroup& group : groups) {
        list.push_back({{"moves", group.move_count}});
        for (const Occurrence& game : group.games) {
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
    RepeatFinder finder;
    const SourceSummary summary =
        read_sources(options, [&](const SourceGame& game) { finder.add(game); });
    if (format == OutputFormat::json) {
        out << json_text(repeats_json(finder.take_repeats())) << '\n';
    } else {
        write_table(repeats_table(finder.take_repeats()), format, out, std::cerr);
    }
    return summary.exit_status();
}

} // namespace hexarena
