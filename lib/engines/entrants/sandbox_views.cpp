#include "lib/engines/entrants/sandbox_views.hpp"

#include <algorithm>
#include <cstdlib>
#include <pwd.h>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/process/bubblewrap.hpp"
#include "lib/base/process/process.hpp"
#include "lib/base/process/program_file.hpp"

namespace hexarena {
namespace {

using Path = std::filesystem::path;
using Paths = std::set<Path>;

bool is_part_of_system(const Path& path) {
    return std::ranges::any_of(system_folders(),
                               [&](const Path& folder) { return lies_within(path, folder); });
}

/// Of a build that is a line for the shell, the program that it begins with and any script of that.
std::vector<std::string> start_of_line(const std::vector<std::string>& build) {
    if (build.size() != 3 || build[0] != "/bin/sh") {
        return {};
    }
    const std::vector<std::string_view> words = split_words(build[2]);
    const std::size_t count = !words.empty() && is_interpreter(words[0]) ? 2 : 1;
    return {words.begin(),
            words.begin() + static_cast<std::ptrdiff_t>(std::min(count, words.size()))};
}

/// The files and folders that the words of its commands name. The last part of each is not
/// resolved, since an entrant could make it a link to anything.
Paths named_paths(const PlayerConfig& player) {
    const Launch& launch = player.entrant.engine.launch;
    const std::vector<std::string> builder = start_of_line(player.build.command);
    Paths paths;
    for (const std::vector<std::string>* command :
         {&launch.arguments, &player.build.command, &builder}) {
        for (const std::string& word : *command) {
            const auto program =
                &word == command->data() ? find_program(word, player.base_folder) : std::nullopt;
            const Path path = (launch.folder / word).lexically_normal();
            if (std::error_code unknown; !word.empty() && exists(path, unknown)) {
                paths.insert(real_path(path.parent_path()) / path.filename());
            } else if (program) {
                paths.insert(*program);
            }
        }
    }
    return paths;
}

/// What `for_each` found for an entrant, if anything.
const Path& matched_by(const PlayerConfig& player) {
    return player.submission.empty() ? player.matched_path : player.submission;
}

/// What is an entrant's own, and so no other's.
Paths belongings_of(const PlayerConfig& player) {
    if (!player.matched_path.empty()) {
        Paths paths(player.products.begin(), player.products.end());
        paths.insert(matched_by(player));
        return paths;
    }
    if (!player.written_folder.empty()) {
        return {real_path(player.entrant.engine.launch.folder)};
    }
    Paths paths = named_paths(player);
    std::erase_if(
        paths, [&](const Path& path) { return !lies_within(path, real_path(player.base_folder)); });
    return paths;
}

Paths organisers_paths(const TournamentConfig& config, const Path& database) {
    const passwd* account = ::getpwuid(::geteuid());
    const char* home = std::getenv("HOME");
    Paths paths;
    for (const Path& path : {config.file, config.log, config.report, database, config.folder,
                             Path(home ? home : ""), Path(account ? account->pw_dir : "")}) {
        if (!path.empty()) {
            paths.insert(real_path(path));
        }
    }
    return paths;
}

class ViewPlanner {
public:
    ViewPlanner(const TournamentConfig& config, const Path& database)
        : organisers_(organisers_paths(config, database)) {
        for (const PlayerConfig& player : config.players) {
            entrants_.merge(belongings_of(player));
        }
    }

    SandboxView view_for(const PlayerConfig& player) {
        own_ = belongings_of(player);
        SandboxView view{.own_folder = own_folder_of(player)};
        Paths visible;
        for (const Path& path : wanted_by(player)) {
            if (!lies_within(path, view.own_folder) && is_free(real_path(path))) {
                visible.insert(path);
            }
        }
        std::ranges::transform(player.readable, std::inserter(visible, visible.end()), real_path);
        view.hidden = hidden_folders();
        // The set has each folder just before what lies in it.
        for (const Path& path : visible) {
            const auto covers = [&](const Path& folder) { return lies_within(path, folder); };
            const bool is_shown =
                (is_part_of_system(path) && std::ranges::none_of(view.hidden, covers)) ||
                (!view.visible.empty() && covers(view.visible.back()));
            if (!is_shown) {
                view.visible.push_back(path);
            }
        }
        return view;
    }

    /// Whether a path holds nothing of the organiser's, or of any entrant but that of the last
    /// view.
    bool is_free(const Path& path) const {
        const auto is_inside = [&](const Path& other) { return lies_within(other, path); };
        for (auto other = entrants_.lower_bound(path);
             other != entrants_.end() && is_inside(*other); ++other) {
            if (!own_.contains(*other)) {
                return false;
            }
        }
        return !path.empty() && std::ranges::none_of(organisers_, is_inside);
    }

private:
    Path own_folder_of(const PlayerConfig& player) const {
        std::error_code unknown;
        for (const Path& path :
             {matched_by(player), real_path(player.entrant.engine.launch.folder)}) {
            if (is_directory(path, unknown) && is_free(path)) {
                return path;
            }
        }
        return {};
    }

    /// What it needs beside its own folder, whether or not that can be shown.
    Paths wanted_by(const PlayerConfig& player) const {
        Paths paths{own_program().parent_path(), real_path(player.entrant.engine.launch.folder)};
        if (!player.matched_path.empty()) {
            paths.insert(matched_by(player));
        }
        Paths named = named_paths(player);
        if (const auto python = find_program("python3", "/")) {
            named.insert(*python); // A wrapper script should get the one that it gets outside.
        }
        for (const Path& path : named) {
            const bool is_entrants = lies_within(path, matched_by(player));
            if (!is_entrants) {
                paths.insert({path, path.parent_path()});
            }
            // An interpreter needs its whole installation, such as a virtual environment.
            for (const Path& program : {path, is_entrants ? path : real_path(path)}) {
                const Path prefix = program.parent_path().parent_path();
                if (is_interpreter(program) && prefix.filename() != ".local") {
                    paths.insert(prefix);
                }
            }
        }
        return paths;
    }

    /// Others' folders that lie within the system's, as in /opt/course.
    std::vector<Path> hidden_folders() const {
        const auto holds_programs = [](const Path& folder) {
            return std::ranges::count(system_folders(), folder) > 0 || folder.filename() == "bin" ||
                   folder.filename() == "sbin" || folder.filename() == "games";
        };
        Paths folders;
        for (const Paths* paths : {&organisers_, &entrants_}) {
            for (const Path& path : *paths) {
                std::error_code unknown;
                if (is_part_of_system(path) && !own_.contains(path)) {
                    folders.insert(is_directory(path, unknown) ? path : path.parent_path());
                }
            }
        }
        std::vector<Path> outermost;
        for (const Path& folder : folders) {
            if (!holds_programs(folder) &&
                (outermost.empty() || !lies_within(folder, outermost.back()))) {
                outermost.push_back(folder);
            }
        }
        return outermost;
    }

    Paths organisers_;
    Paths entrants_;
    Paths own_; ///< Of the entrant whose view is being made.
};

} // namespace

std::vector<std::string> plan_sandboxes(TournamentConfig& config,
                                        const std::filesystem::path& database,
                                        bool is_needed_here) {
    const auto is_confined = [](const PlayerConfig& player) {
        return player.entrant.engine.launch.confinement.sandbox && player.entrant.has_process();
    };
    if (std::ranges::none_of(config.players, is_confined)) {
        return {};
    }
    try {
        if (is_needed_here) {
            require_working_sandbox();
        }
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    ViewPlanner planner(config, database);
    std::vector<std::string> warnings;
    for (PlayerConfig& player : config.players) {
        if (!is_confined(player)) {
            continue;
        }
        SandboxView& view = player.entrant.engine.launch.confinement.view;
        view = planner.view_for(player);
        std::erase_if(player.products, [&](const Path& path) { return !planner.is_free(path); });
        if (view.own_folder.empty() && !player.written_folder.empty() &&
            player.matched_path.empty()) {
            warnings.push_back(fmt::format(
                "The sandbox of {} shows only the files that its command names, because its folder "
                "holds the tournament, your home or another entrant.",
                in_quotes(player.entrant.engine.name)));
        }
    }
    return warnings;
}

} // namespace hexarena
