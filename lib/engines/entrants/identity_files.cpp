#include "lib/engines/entrants/identity_files.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/entrants/enrolment.hpp"
#include "lib/engines/program.hpp"

namespace hexarena {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t snapshot_name_length = 16;

/// The entries of `files`, and the file that `for_each` matched.
std::vector<fs::path> listed_paths(const PlayerConfig& player) {
    std::vector<fs::path> paths;
    paths.reserve(player.files.size() + 1);
    for (const std::string& file : player.files) {
        paths.push_back(normal_path(player.entrant.engine.launch.folder / file));
    }
    if (std::error_code unknown; is_regular_file(player.matched_path, unknown)) {
        paths.push_back(player.matched_path);
    }
    return paths;
}

std::set<fs::path> files_under(const fs::path& path) {
    if (!is_directory(path)) {
        return is_regular_file(path) ? std::set{path}
                                     : throw Error(R"("files" names )" + path.string() +
                                                   ", which is not a file or a folder");
    }
    std::vector<fs::path> files = files_in_folder(path, most_identity_files);
    std::erase_if(files, [](const fs::path& file) { return !is_regular_file(file); });
    return {files.begin(), files.end()};
}

/// An interpreter is not copied, because it needs its whole installation.
std::vector<fs::path> own_program_files(const Launch& launch) {
    std::vector<fs::path> files = program_files(launch);
    std::erase_if(files, [](const fs::path& file) {
        return is_interpreter(file) || file.filename() == "env";
    });
    std::ranges::transform(files, files.begin(), normal_path);
    return files;
}

fs::path copy_in(const fs::path& snapshot, const fs::path& original) {
    return snapshot / original.relative_path();
}

/// A listed path that the engine's settings do not lead into is still watched in its own place,
/// because the engine may read it there.
void redirect_to_snapshot(const PlayerConfig& player, Entrant& entrant) {
    Launch& launch = entrant.engine.launch;
    std::vector<fs::path> reached;
    const auto redirect = [&](std::string& text, std::string_view word) {
        word.remove_prefix(word.starts_with('/') ? 0 : word.find('=') + 1);
        const fs::path path = normal_path(launch.folder / word);
        const fs::path copy = copy_in(player.snapshot_folder, path);
        const auto holds_path = [&](const fs::path& listed) { return lies_within(path, listed); };
        if (std::error_code unknown;
            !word.empty() &&
            (is_regular_file(copy, unknown) ||
             (exists(copy, unknown) && std::ranges::any_of(listed_paths(player), holds_path)))) {
            text.replace(word.data() - text.data(), word.size(), copy.string());
            reached.push_back(path);
        }
    };
    for (std::string& argument : launch.arguments) {
        redirect(argument, argument);
    }
    for (auto& [name, value] : launch.environment) {
        redirect(value, value);
    }
    for (std::string& command : entrant.engine.setup) {
        for (std::size_t word = split_words(command).size(); word-- > 1;) {
            redirect(command, split_words(command)[word]);
        }
    }
    for (const fs::path& listed : listed_paths(player)) {
        const auto is_inside = [&](const fs::path& path) { return lies_within(path, listed); };
        for (fs::path& file : entrant.files) {
            if (is_inside(file) && !lies_within(file, player.snapshot_folder) &&
                std::ranges::any_of(reached, is_inside)) {
                file = copy_in(player.snapshot_folder, file);
            }
        }
    }
    if (launch.confinement.sandbox) {
        launch.confinement.view.visible.push_back(player.snapshot_folder);
    }
}

void copy_files(const Entrant& original, const fs::path& snapshot) {
    std::vector<fs::path> files = own_program_files(original.engine.launch);
    std::ranges::copy(original.files, std::back_inserter(files));
    for (const fs::path& file : files) {
        // A copy gets its name only once it is whole, and one that is running is left alone.
        const fs::path copy = copy_in(snapshot, file);
        if (!exists(copy)) {
            create_directories(copy.parent_path());
            copy_file(file, snapshot / "draft", fs::copy_options::overwrite_existing);
            rename(snapshot / "draft", copy);
        }
    }
}

fs::path snapshots_folder(const fs::path& database) {
    return normal_path(absolute(database)).concat("-snapshots");
}

fs::path snapshot_of(const std::string& sha256, const fs::path& database) {
    return snapshots_folder(database) / sha256.substr(0, snapshot_name_length);
}

/// Gives the player the snapshot with this hash, and returns whether it then has that hash.
bool use_snapshot(PlayerConfig& player, const std::string& sha256, const fs::path& database) {
    player.snapshot_folder = snapshot_of(sha256, database);
    Entrant copy = player.entrant;
    return !locate_entrant(player, copy) && copy.sha256 == sha256;
}

} // namespace

std::vector<fs::path> files_in_folder(const fs::path& folder, std::size_t most) {
    std::vector<fs::path> files;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, unreadable),
         end;
         entry != end && files.size() <= most; entry.increment(unreadable)) {
        const std::string name = entry->path().filename();
        if (std::error_code gone; name.starts_with('.') || name == "__pycache__") {
            entry.disable_recursion_pending();
        } else if (entry->is_symlink(gone) || entry->is_regular_file(gone)) {
            files.push_back(entry->path());
        }
    }
    return files;
}

void find_identity_files(const PlayerConfig& player, Entrant& entrant) {
    std::set<fs::path> files;
    try {
        for (const fs::path& path : listed_paths(player)) {
            files.merge(files_under(path));
        }
    } catch (const fs::filesystem_error& error) {
        throw Error(
            fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
    }
    if (files.size() > most_identity_files) {
        throw Error(fmt::format(R"(its "files" come to more than {})",
                                counted(most_identity_files, "file")));
    }
    for (const fs::path& program : program_files(entrant.engine.launch)) {
        files.erase(normal_path(program));
    }
    entrant.files.assign(files.begin(), files.end());
    if (!player.snapshot_folder.empty()) {
        redirect_to_snapshot(player, entrant);
    }
}

std::vector<std::string> take_snapshots(TournamentConfig& config, const TournamentState& state,
                                        const std::set<PlayerId>& keep, const fs::path& database) {
    std::vector<std::string> changed;
    for (PlayerConfig& player : config.players) {
        Entrant original = player.entrant;
        player.snapshot_folder.clear();
        if (!player.snapshot || !original.has_process() || locate_entrant(player, original)) {
            continue;
        }
        const std::string& name = original.engine.name;
        const auto id = state.find_player(name);
        const std::string stored = id && keep.contains(*id)
                                       ? fact_named("sha256", state.players[*id].version.identity)
                                       : "";
        if (!stored.empty() && stored != original.sha256 &&
            use_snapshot(player, stored, database)) {
            changed.push_back(in_quotes(name));
            continue;
        }
        try {
            copy_files(original, snapshot_of(original.sha256, database));
        } catch (const fs::filesystem_error& error) {
            throw Error(fmt::format("cannot take a snapshot of {} in {}: {}", in_quotes(name),
                                    snapshots_folder(database).string(), error.code().message()));
        }
        if (!use_snapshot(player, original.sha256, database)) {
            remove_all(player.snapshot_folder);
            throw Error(fmt::format("the files of {} changed while they were being copied; run "
                                    "again when its build is done",
                                    in_quotes(name)));
        }
    }
    if (changed.empty()) {
        return {};
    }
    return {
        fmt::format("The files of {} have changed, and the games go on with the snapshot of the "
                    "earlier ones. To play the new ones, use a new database.",
                    some_of(changed))};
}

void remove_snapshots(const fs::path& database, const std::vector<StoredPlayer>& kept) {
    if (database.empty()) {
        return;
    }
    std::error_code left_behind;
    for (const auto& entry : fs::directory_iterator(snapshots_folder(database), left_behind)) {
        const std::string name = entry.path().filename();
        const auto is_owner = [&](const StoredPlayer& player) {
            return fact_named("sha256", player.version.identity).starts_with(name);
        };
        if (name.size() == snapshot_name_length && std::ranges::none_of(kept, is_owner) &&
            name.find_first_not_of("0123456789abcdef") == name.npos) {
            remove_all(entry.path(), left_behind);
        }
    }
    fs::remove(snapshots_folder(database), left_behind);
}

} // namespace hexarena
