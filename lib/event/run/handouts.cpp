#include "lib/event/run/handouts.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "formats/games/sgf/writer.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/engines/entrants/engine_inputs.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/store/reader.hpp"

namespace hexarena {
namespace {

/// A name as one part of a path, which differs from all in `taken` even where case does not count.
std::string folder_name_for(const std::string& name, std::set<std::string>& taken) {
    constexpr std::size_t longest = 200;
    std::string plain = name.substr(0, start_of_character(name, longest));
    std::ranges::replace_if(
        plain, [](char c) { return c == '/' || c == '\\' || static_cast<unsigned char>(c) < ' '; },
        '_');
    if (plain.empty() || plain.front() == '.') {
        plain.insert(0, "_");
    }
    std::string unique = plain;
    for (int number = 2; !taken.insert(folded(unique)).second; ++number) {
        unique = fmt::format("{}-{}", plain, number);
    }
    return unique;
}

/// The entries of a transcript that are one engine's. An entry starts "MILLISECONDS NAME > " and
/// may go on over further lines.
std::string own_entries(std::string_view transcript, const std::string& name) {
    std::string own;
    bool is_own = false;
    for (const std::string_view line : split(transcript, '\n')) {
        const std::size_t digits = line.find_first_not_of("0123456789");
        const std::size_t arrow = std::min(line.find(" > "), line.find(" < "));
        if (digits > 0 && arrow != line.npos && line[digits] == ' ') {
            is_own = line.substr(digits).starts_with(' ' + name + " > ") ||
                     line.substr(digits).starts_with(' ' + name + " < ");
        }
        if (is_own) {
            own.append(line).push_back('\n');
        }
    }
    return own;
}

/// A folder's hand-out files are ours if its summary is.
void require_only_handouts(const OutputFile& folder) {
    const auto is_summary = [](std::string_view text) {
        const std::string_view title = text.substr(0, text.find('\n'));
        return title.find("), among ") != title.npos;
    };
    OutputFile{folder.path / "summary.txt", folder.is_forced}.require_replaceable(
        {"a hand-out", is_summary});
    if (std::error_code unknown; !exists(folder.path / "summary.txt", unknown)) {
        for (const auto& entry : std::filesystem::directory_iterator(folder.path, unknown)) {
            if (is_handout_file(entry.path().filename().native()) && !entry.is_symlink(unknown)) {
                OutputFile{entry.path(), folder.is_forced}.require_replaceable(
                    {"a hand-out", [](std::string_view) { return false; }});
            }
        }
    }
}

class Handouts {
public:
    explicit Handouts(Database& database) : database_(database) {
        database.transact([&](SQLite::Database&) {
            status_ = load_status(database);
            games_ = list_games(database);
            incidents_ = load_incidents(database, std::nullopt);
            start_failures_ = load_start_failures(database);
            read_stored_games(database, [&](GameRecord&& record) {
                const std::string sgf = to_sgf(record);
                for (const std::string& name : record.players.values) {
                    sgf_by_name_[name] += sgf;
                }
            });
        });
        marks_ = marks_table(status_);
    }

    int write(const OutputFile& root) {
        std::map<PlayerId, std::size_t> rows;
        for (std::size_t row = 0; row < status_.standings.size(); ++row) {
            rows[status_.standings[row].player] = row;
        }
        std::set<std::string> taken;
        std::map<PlayerId, std::filesystem::path> folders;
        for (const auto& [player, row] : rows) {
            folders[player] = root.path / folder_name_for(status_.players[player].name, taken);
            require_only_handouts({folders[player], root.is_forced});
        }
        for (const auto& [player, row] : rows) {
            const std::string& name = status_.players[player].name;
            const std::filesystem::path& folder = folders[player];
            clear(folder);
            write_file(folder / "summary.txt", summary(player, row));
            if (sgf_by_name_.contains(name)) {
                write_file(folder / "games.sgf", sgf_by_name_[name]);
            }
            for (const auto& [game, text] : faults_of(name)) {
                write_file(folder / fmt::format("fault-in-game-{}.txt", game), text);
            }
            for (const KeptErrors& kept : load_kept_errors_of_player(database_, player)) {
                write_file(folder / fmt::format("stderr-of-game-{}.txt", kept.game),
                           printable_lines(kept.text));
            }
        }
        return static_cast<int>(rows.size());
    }

private:
    /// Removes only what we write. It may be a link, if the folder is the entrant's submission.
    static void clear(const std::filesystem::path& folder) {
        try {
            create_directories(folder);
            for (const auto& entry : std::filesystem::directory_iterator(folder)) {
                if (is_handout_file(entry.path().filename().native())) {
                    remove(entry.path());
                }
            }
        } catch (const std::filesystem::filesystem_error& error) {
            throw Error(
                fmt::format("cannot write {}: {}", folder.string(), error.code().message()));
        }
    }

    std::string summary(PlayerId player, std::size_t row) const {
        const std::string& name = status_.players[player].name;
        std::string text = printable(
            fmt::format("{} in {}, among {}{}.", name, describe_tournament(status_.rules),
                        counted(std::ssize(status_.standings), "entrant"),
                        status_.is_complete() ? "" : ", while games are still to be played"));
        text += "\n\n";
        for (std::size_t column = 0; column < marks_.headings.size(); ++column) {
            const std::string& value = marks_.rows[row][column].text();
            if (!value.empty() && column != name_column) {
                text += fmt::format("{:<20}{}\n", marks_.headings[column], printable(value));
            }
        }
        if (const auto failure = start_failures_.find(player); failure != start_failures_.end()) {
            text += "\nIt could not play: " + printable_lines(failure->second) + '\n';
        }
        for (const TournamentEvent& event : status_.events) {
            if (event.player == name &&
                (event.kind == EventKind::failure || event.kind == EventKind::engine_replay)) {
                text += '\n' + printable(event.text) + '\n';
            }
        }
        const Table games = games_table(player);
        return games.rows.empty() ? text : text + '\n' + to_text(games);
    }

    Table games_table(PlayerId player) const {
        Table table{.headings = {"Game", "Seat", "Opponent", "Result", "By", "Moves", "Own fault"},
                    .notes = {"games.sgf has these games, in this order."}};
        for (const StoredGame& game : games_) {
            for (const Seat seat : both_seats) {
                if (game.players[seat] != player) {
                    continue;
                }
                const auto& result = game.result;
                const bool has_lost = result && result->winner != seat;
                // The words on an opponent's fault may quote its output.
                table.rows.push_back({game.game, std::string(name_of(seat)),
                                      status_.players[game.players[other(seat)]].name,
                                      has_lost ? "lost"
                                      : result ? "won"
                                               : "undecided",
                                      std::string(result ? name_of(result->reason) : ""),
                                      game.length,
                                      has_lost && is_fault(result->reason) ? game.detail : ""});
            }
        }
        return table;
    }

    std::map<GameId, std::string> faults_of(const std::string& name) const {
        std::map<GameId, std::string> texts;
        for (const Incident& listed : incidents_) {
            if (listed.culprit != name || !texts.try_emplace(listed.game).second) {
                continue;
            }
            for (Incident& incident : load_incidents(database_, listed.game)) {
                if (incident.culprit == name) {
                    incident.transcript = own_entries(incident.transcript, name);
                    texts[listed.game] += describe_incident(incident);
                }
            }
        }
        return texts;
    }

    Database& database_;
    TournamentStatus status_;
    Table marks_;
    std::vector<StoredGame> games_;
    std::vector<Incident> incidents_;
    std::map<PlayerId, std::string> start_failures_;
    std::map<std::string, std::string> sgf_by_name_;
};

} // namespace

int write_handouts(Database& database, const OutputFile& folder) {
    return Handouts(database).write(folder);
}

} // namespace hexarena
