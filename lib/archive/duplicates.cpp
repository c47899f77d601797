#include "lib/archive/duplicates.hpp"

#include <iostream>
#include <unordered_map>

#include <fmt/core.h>

#include "formats/games/json_game.hpp"
#include "formats/table/writers.hpp"
#include "lib/source/source_reader.hpp"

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

void write_repeats_json(const std::vector<RepeatGroup>& groups, std::ostream& out) {
    out << R"({"groups":[)";
    for (const RepeatGroup& group : groups) {
        out << fmt::format("{}\n{{\"moves\":{},\"games\":[", &group == groups.data() ? "" : ",",
                           group.move_count);
        for (const Occurrence& game : group.games) {
            out << fmt::format(
                R"({}{{"file":{},"game":{},"first":{},"second":{},"relation":"{}"}})",
                &game == group.games.data() ? "" : ",", json_string(game.file), game.number,
                json_string(game.players[Seat::first]), json_string(game.players[Seat::second]),
                game.relation);
        }
        out << "]}";
    }
    out << "]}\n";
}

} // namespace

int report_duplicates(SourceOptions options, OutputFormat format, std::ostream& out) {
    options.keep_positions = true;
    RepeatFinder finder;
    const SourceSummary summary =
        read_sources(options, [&](const SourceGame& game) { finder.add(game); });
    if (format == OutputFormat::json) {
        write_repeats_json(finder.take_repeats(), out);
    } else {
        write_table(repeats_table(finder.take_repeats()), format, out, std::cerr);
    }
    return summary.exit_status();
}

} // namespace hexarena
