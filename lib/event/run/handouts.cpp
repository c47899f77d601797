#include "lib/event/run/handouts.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "formats/games/sgf/writer.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/engines/entrants/engine_inputs.hpp"
#include "lib/event/status/mark_sheet.hpp"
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

Seat seat_of(PlayerId player, const StoredGame& game) {
    return game.players[Seat::first] == player ? Seat::first : Seat::second;
}

class Handouts {
public:
    Handouts(Database& database, bool names_classmates)
        : database_(database), names_classmates_(names_classmates) {
        database.transact([&](SQLite::Database&) {
            status_ = load_status(database);
            games_.resize(status_.players.size());
            for (const StoredGame& game : list_games(database)) {
                for (const PlayerId player : game.players.values) {
                    games_[player].push_back(game);
                }
            }
            for (const Incident& incident : load_incidents(database, std::nullopt)) {
                games_with_faults_[incident.culprit].insert(incident.game);
            }
            uid_ = load_uid(database);
            read_stored_games(database, [&](GameRecord&& record) {
                const GameId game = record.origin.game;
                records_[game] = std::move(record);
            });
        });
        marks_ = marks_table(status_);
    }

    int write(const OutputFile& root) {
        std::map<PlayerId, std::size_t> rows;
        for (std::size_t row = 0; row < status_.standings.size(); ++row) {
            if (const Standing& line = status_.standings[row]; is_entrant(line)) {
                rows[line.player] = row;
            }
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
            const OpponentNames opponents = opponents_of(player);
            write_file(folder / "summary.txt", summary(row, std::ssize(rows), opponents));
            if (!games_[player].empty()) {
                write_file(folder / "games.sgf", sgf_of(player, opponents));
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
    using OpponentNames = std::map<PlayerId, std::string>;

    /// In a marking, references and those who have left the file have no rank.
    bool is_entrant(const Standing& line) const {
        return line.rank > 0 || !status_.format->traits().gives_marks;
    }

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

    /// Classmates are numbered anew for each hand-out, in an order that tells nothing.
    OpponentNames opponents_of(PlayerId player) const {
        OpponentNames names;
        std::map<std::uint64_t, PlayerId> classmates;
        for (const StoredGame& game : games_[player]) {
            const PlayerId id = game.players[other(seat_of(player, game))];
            const StoredPlayer& opponent = status_.players[id];
            names[id] = opponent.name;
            if (!names_classmates_ && !opponent.course.reference) {
                classmates[derive_seed(derive_seed(derive_seed(0, uid_), player), id)] = id;
            }
        }
        for (int number = 1; const auto& [order, id] : classmates) {
            names[id] = fmt::format("opponent {}", number++);
        }
        return names;
    }

    std::string sgf_of(PlayerId player, const OpponentNames& opponents) const {
        std::string text;
        for (const StoredGame& game : games_[player]) {
            GameRecord record = records_.at(game.game);
            const Seat seat = other(seat_of(player, game));
            if (const std::string& shown = opponents.at(game.players[seat]);
                shown != record.players[seat]) {
                record.players[seat] = shown;
                record.origin.programs[seat].clear();
            }
            text += to_sgf(record);
        }
        return text;
    }

    /// The entrant's row of the standings, a figure to a line.
    std::string figures_in(std::size_t row) const {
        const auto figure = [&](std::string_view heading) {
            const auto column = std::ranges::find(marks_.headings, heading);
            return marks_.rows[row][column - marks_.headings.begin()].text();
        };
        std::string text;
        for (const std::string& heading : marks_.headings) {
            std::string value = figure(heading);
            if (heading == "Elo") {
                const bool has_interval = !figure("Elo low").empty() && !figure("Elo high").empty();
                value = has_interval ? fmt::format("{} (95% interval: {} to {})", value,
                                                   figure("Elo low"), figure("Elo high"))
                                     : "";
            }
            if (!value.empty() && heading != "Player" && !heading.starts_with("Elo ")) {
                text += fmt::format("{:<20}{}\n", heading, printable(value));
            }
        }
        return text;
    }

    std::string summary(std::size_t row, std::int64_t entrants,
                        const OpponentNames& opponents) const {
        const Standing& line = status_.standings[row];
        const PlayerId player = line.player;
        const std::string& name = status_.players[player].name;
        std::string text = printable(
            fmt::format("{} in {}, among {}{}.", name, describe_tournament(status_.rules),
                        counted(entrants, "entrant"),
                        status_.is_complete() ? "" : ", while games are still to be played"));
        const bool gives_marks = status_.format->traits().gives_marks;
        text += "\n\n" + (gives_marks ? explain_mark(status_, line) : figures_in(row));
        if (const auto failure = status_.start_failures.find(player);
            failure != status_.start_failures.end()) {
            text += "\nIt could not play: " + printable_lines(failure->second) + '\n';
        }
        // A student who is being marked gets another try in each run, which outdates a failure.
        for (const TournamentEvent& event : status_.events) {
            if (event.player == name && (event.kind == EventKind::engine_replay ||
                                         (event.kind == EventKind::failure && !gives_marks))) {
                text += '\n' + printable(event.text) + '\n';
            }
        }
        const Table games = games_table(player, opponents);
        return games.rows.empty() ? text : text + '\n' + to_text(games);
    }

    Table games_table(PlayerId player, const OpponentNames& opponents) const {
        Table table{.headings = {"Game", "Seat", "Opponent", "Result", "By", "Moves", "Own fault"},
                    .notes = {"games.sgf has these games, in this order."}};
        for (const StoredGame& game : games_[player]) {
            const Seat seat = seat_of(player, game);
            const auto& result = game.result;
            const bool has_lost = result && result->winner != seat;
            // The words on an opponent's fault may quote its output.
            table.rows.push_back({game.game, std::string(name_of(seat)),
                                  opponents.at(game.players[other(seat)]),
                                  has_lost ? "lost"
                                  : result ? "won"
                                           : "undecided",
                                  std::string(result ? name_of(result->reason) : ""), game.length,
                                  has_lost && is_fault(result->reason) ? game.detail : ""});
        }
        return table;
    }

    std::map<GameId, std::string> faults_of(const std::string& name) const {
        std::map<GameId, std::string> texts;
        const auto games = games_with_faults_.find(name);
        if (games == games_with_faults_.end()) {
            return texts;
        }
        for (const GameId game : games->second) {
            for (Incident& incident : load_incidents(database_, game)) {
                if (incident.culprit == name) {
                    incident.transcript = own_entries(incident.transcript, name);
                    texts[game] += describe_incident(incident);
                }
            }
        }
        return texts;
    }

    Database& database_;
    bool names_classmates_;
    TournamentStatus status_;
    Table marks_;
    std::string uid_;
    std::vector<std::vector<StoredGame>> games_; ///< By player.
    std::map<GameId, GameRecord> records_;
    std::map<std::string, std::set<GameId>> games_with_faults_; ///< By the culprit's name.
};

} // namespace

int write_handouts(Database& database, const OutputFile& folder, bool names_classmates) {
    return Handouts(database, names_classmates).write(folder);
}

} // namespace hexarena
