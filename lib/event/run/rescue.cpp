#include "lib/event/run/rescue.hpp"

#include <cstdlib>
#include <system_error>

#include <fmt/format.h>

#include "formats/games/sgf/writer.hpp"
#include "lib/base/os/file.hpp"

namespace hexarena {
namespace {

/// In the spool, each game is this, its players' names and its moves. They are copied as they lie
/// in memory, since every game pays for that and hardly any is read again.
struct SpooledGame {
    GameId game = 0;
    std::optional<Result> result;
    PerSeat<std::size_t> name_sizes;
    std::size_t move_count = 0;
};

template <typename Value>
void append_bytes(std::string& bytes, std::span<const Value> values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

template <typename Value>
void take_bytes(std::string_view& bytes, std::span<Value> values) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), values.size_bytes()));
}

std::vector<std::filesystem::path> folders_for_rescue(const std::filesystem::path& database) {
    std::error_code unknown;
    const char* home = std::getenv("HOME");
    return {database.parent_path(), "", home ? home : "",
            std::filesystem::temp_directory_path(unknown)};
}

std::filesystem::path free_name(const std::filesystem::path& stem, std::string_view extension) {
    std::error_code unknown;
    std::filesystem::path path = fmt::format("{}-rescued{}", stem.string(), extension);
    for (int number = 2; exists(path, unknown); ++number) {
        path = fmt::format("{}-rescued-{}{}", stem.string(), number, extension);
    }
    return path;
}

} // namespace

Rescue::Rescue() {
    try {
        spool_ = open_temporary_file();
    } catch (const std::exception&) {
        is_spool_full_ = true;
    }
}

void Rescue::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    if (!outcome.played) {
        return;
    }
    const std::string& first = job.entrants[Seat::first].engine.name;
    const std::string& second = job.entrants[Seat::second].engine.name;
    const SpooledGame game{job.game,
                           outcome.played->result,
                           {{first.size(), second.size()}},
                           outcome.played->moves.size()};
    append_bytes(pending_, std::span(&game, 1));
    pending_.append(first).append(second);
    append_bytes(pending_, std::span(outcome.played->moves));
}

void Rescue::on_progress(const Schedule& /*schedule*/) {
    if (constexpr std::size_t block = 1 << 20; is_spool_full_ || pending_.size() < block) {
        return;
    }
    try {
        write_all(spool_.get(), pending_, "a temporary file");
        spooled_bytes_ += pending_.size();
        pending_.clear();
    } catch (const Error&) {
        is_spool_full_ = true; // The games stay in memory from now on.
    }
}

std::string Rescue::games_as_sgf(const Rules& rules) const {
    std::string bytes;
    if (spooled_bytes_ > 0) {
        bytes = read_file(fmt::format("/proc/self/fd/{}", spool_.get())).substr(0, spooled_bytes_);
    }
    bytes += pending_;
    std::string text;
    for (std::string_view rest = bytes; !rest.empty();) {
        SpooledGame game;
        take_bytes(rest, std::span(&game, 1));
        GameRecord record{.rules = rules, .result = game.result, .name = std::to_string(game.game)};
        for (const Seat seat : both_seats) {
            record.players[seat].resize(game.name_sizes[seat]);
            take_bytes(rest, std::span(record.players[seat]));
        }
        record.moves.resize(game.move_count);
        take_bytes(rest, std::span(record.moves));
        text += to_sgf(record);
    }
    return text;
}

std::string Rescue::save(Database& database, const Rules& rules) {
    const std::string lost = database.path().string();
    std::string cause;
    for (const std::filesystem::path& folder : folders_for_rescue(database.path())) {
        const std::filesystem::path stem = folder / database.path().stem();
        const std::filesystem::path copy = free_name(stem, ".db");
        try {
            if (database.rescue(copy)) {
                return fmt::format(
                    "{0} was deleted, moved or replaced, so the run has stopped. Every "
                    "game is saved in {1}\nTo go on, run again with --db {1}",
                    lost, copy.string());
            }
            const std::filesystem::path records = free_name(stem, ".sgf");
            write_file(records, games_as_sgf(rules));
            return fmt::format(
                "{} was overwritten, so the run has stopped. Every game of this run is "
                "saved in {}\nhex-tourney enter puts them into a database.",
                lost, records.string());
        } catch (const Error& error) {
            std::error_code ignored;
            remove(copy, ignored);
            cause = error.what();
        }
    }
    return fmt::format("{} was lost during the run, and its games cannot be saved: {}", lost,
                       cause);
}

} // namespace hexarena
