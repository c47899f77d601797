#include "lib/engines/entrants/builds.hpp"

#include <system_error>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/os/host.hpp"
#include "lib/base/process/process.hpp"
#include "lib/engines/entrants/engine_inputs.hpp"
#include "lib/engines/program.hpp"
#include "lib/event/config/engine_settings.hpp"

namespace hexarena {
namespace {

/// Brings out of a build's sandbox what it makes beyond the entrant's own folder, such as the
/// program for a submission that is a single file. Nothing else that it writes there is kept.
class BuildProducts {
public:
    /// Changes `build` so that it ends by copying `products` to a hidden folder, which this object
    /// owns. Does nothing for a build without a sandbox.
    BuildProducts(std::vector<std::filesystem::path> products, Launch& build);
    BuildProducts(const BuildProducts&) = delete;
    BuildProducts& operator=(const BuildProducts&) = delete;
    ~BuildProducts();

    /// Puts those that were made into their places. Throws `std::filesystem::filesystem_error`.
    void deliver() const;

private:
    std::vector<std::filesystem::path> products_;
    std::filesystem::path stage_;
};

namespace fs = std::filesystem;

BuildProducts::BuildProducts(std::vector<fs::path> products, Launch& build) {
    if (products.empty() || !build.confinement.sandbox) {
        return;
    }
    products_ = std::move(products);
    SandboxView& view = build.confinement.view;
    const fs::path place = view.own_folder.empty() ? fs::temp_directory_path() : view.own_folder;
    stage_ = canonical(place) / (".hexarena-" + unique_name());
    create_directory(stage_);
    view.own_folder = view.own_folder.empty() ? stage_ : view.own_folder;

    std::string before;
    std::string after;
    for (std::size_t index = 0; index < products_.size(); ++index) {
        const fs::path& product = products_[index];
        // An earlier product would be read-only.
        std::erase_if(view.visible,
                      [&](const fs::path& path) { return lies_within(product, path); });
        if (std::error_code unknown; is_directory(product.parent_path(), unknown)) {
            before += fmt::format("command -p mkdir -p {}; ",
                                  shell_quoted(product.parent_path().native()));
        }
        after += fmt::format("[ ! -e {0} ] || command -p cp -RL {0} {1} || exit; ",
                             shell_quoted(product.native()),
                             shell_quoted((stage_ / std::to_string(index)).native()));
    }
    build.arguments.insert(build.arguments.begin(),
                           {"/bin/sh", "-c", before + R"("$@" || exit; )" + after, "build"});
}

BuildProducts::~BuildProducts() {
    std::error_code ignored;
    remove_all(stage_, ignored);
}

void BuildProducts::deliver() const {
    using enum fs::copy_options;
    for (std::size_t index = 0; index < products_.size() && !is_symlink(stage_); ++index) {
        const fs::path staged = stage_ / std::to_string(index);
        const fs::path& product = products_[index];
        const fs::file_type kind = symlink_status(staged).type();
        if ((kind == fs::file_type::regular || kind == fs::file_type::directory) &&
            (!exists(symlink_status(product)) || symlink_status(product).type() == kind)) {
            create_directories(product.parent_path());
            copy(staged, product, recursive | overwrite_existing | skip_symlinks);
        }
    }
}

bool has_program(const PlayerConfig& player) {
    try {
        EngineSpec spec = player.entrant.engine;
        locate_engine(spec, player.base_folder);
        return true;
    } catch (const UnrunnableProgram&) {
        return false;
    }
}

bool needs_build(const PlayerConfig& player, const TournamentState& state,
                 const std::set<PlayerId>& have_played, const std::set<PlayerId>& left_alone) {
    const auto id = state.find_player(player.entrant.engine.name);
    if (player.build.command.empty() || !player.failure.empty() ||
        (id && (state.ledger.is_withdrawn(*id) || left_alone.contains(*id)))) {
        return false;
    }
    if (!id || !have_played.contains(*id) || !has_program(player)) {
        return true;
    }
    return fact_named("build", state.players[*id].version.identity) !=
           fact_named("build", identity_facts(player, {}, ""));
}

Launch build_launch(const PlayerConfig& player) {
    Launch launch = player.entrant.engine.launch;
    launch.arguments = player.build.command;
    launch.environment.insert(player.build.environment.begin(), player.build.environment.end());
    launch.confinement.keeps_writes = true;
    launch.merges_output = true;
    return launch;
}

/// Enrolment reports an engine whose inputs cannot be listed.
EngineInputs inputs_if_any(const PlayerConfig& player, InputFinder& finder) {
    try {
        return finder.find(player);
    } catch (const Error&) {
        return {};
    }
}

/// With a block for each file, so that empty ones count too.
std::uintmax_t bytes_in(const std::filesystem::path& folder) {
    constexpr std::uintmax_t block = 4096;
    std::uintmax_t bytes = 0;
    std::error_code failure;
    for (std::filesystem::recursive_directory_iterator entry(folder, failure), end; entry != end;
         entry.increment(failure)) {
        std::error_code gone;
        const std::uintmax_t size = entry->is_symlink(gone) ? 0 : entry->file_size(gone);
        bytes += block + (gone ? 0 : size);
    }
    return bytes;
}

/// Waits until the build ends or its time is up. Returns false as soon as `folder` holds more
/// than `most_bytes`. It is empty for a build without a sandbox, which has no such limit.
bool await_build(Process& process, const Deadline& deadline, const std::filesystem::path& folder,
                 std::uintmax_t most_bytes) {
    for (bool has_ended = false; !has_ended && deadline.elapsed() < deadline.limit();) {
        Deadline step(std::min(Seconds(0.25), deadline.limit() - deadline.elapsed()));
        has_ended = process.wait_for(-1, 0, step) != Process::Wake::late;
        if (bytes_in(folder) > most_bytes) {
            return false;
        }
    }
    return true;
}

/// Returns why it failed, or an empty text.
std::string run_build(const PlayerConfig& player, const Cancellation& cancellation) {
    try {
        Launch launch = build_launch(player);
        locate_program(launch, player.base_folder);
        const BuildProducts products(player.products, launch);
        constexpr std::uintmax_t scratches_a_build = 8;
        const std::filesystem::path& folder = launch.confinement.view.own_folder;
        const std::uintmax_t megabytes = scratches_a_build * launch.confinement.scratch_megabytes;
        const std::uintmax_t most_bytes = bytes_in(folder) + (megabytes << 20);
        Process process(launch, &cancellation);
        process.finish(Seconds(0));
        const Deadline deadline(player.build.timeout);
        if (!await_build(process, deadline, folder, most_bytes)) {
            return fmt::format(
                R"(its build was stopped for writing more than {} MB ({} times "scratch_mb"))",
                megabytes, scratches_a_build);
        }
        const std::string ending =
            process.finish(Seconds(0))
                .value_or(fmt::format(R"(did not end within {:g} s ("build_timeout"))",
                                      deadline.limit().count()));
        if (!process.succeeded()) {
            return "its build " + ending + describe_error_tail(process.error_tail());
        }
        products.deliver();
        return "";
    } catch (const UnrunnableProgram& error) {
        return fmt::format("its build cannot start: {}", error.what());
    } catch (const std::filesystem::filesystem_error& error) {
        return fmt::format("what its build makes cannot be kept: {}", error.what());
    }
}

} // namespace

void build_engines(TournamentConfig& config, const TournamentState& state,
                   const std::set<PlayerId>& changed, const std::set<PlayerId>& left_alone,
                   const NoticeSink& notify, const StopRequest& stop_request) {
    // Entries with the same command in the same folder share one build.
    std::vector<std::pair<Launch, std::vector<PlayerConfig*>>> builds;
    std::set<PlayerId> have_played = state.ledger.players_with_games();
    std::erase_if(have_played, [&](PlayerId player) { return changed.contains(player); });
    InputFinder finder(config);
    std::map<PlayerConfig*, EngineInputs> inputs_before;
    for (PlayerConfig& player : config.players) {
        if (needs_build(player, state, have_played, left_alone)) {
            inputs_before[&player] = inputs_if_any(player, finder);
            const Launch launch = build_launch(player);
            const auto same = std::ranges::find(builds, launch,
                                                [](const auto& one) -> auto& { return one.first; });
            (same == builds.end() ? builds.emplace_back(launch, 0) : *same)
                .second.push_back(&player);
        }
    }
    if (!builds.empty()) {
        notify(fmt::format("Building {}.", counted(std::ssize(builds), "engine")));
    }
    in_parallel(builds.size(), config.concurrency, stop_request,
                [&](std::size_t index, const Cancellation& cancellation) {
                    const std::vector<PlayerConfig*>& players = builds[index].second;
                    const std::string failure = run_build(*players.front(), cancellation);
                    for (PlayerConfig* player : players) {
                        player->failure = failure;
                    }
                });
    for (const auto& [player, before] : inputs_before) {
        for (const auto& [name, input] : inputs_if_any(*player, finder)) {
            if (!before.contains(name) || before.at(name).hash != input.hash) {
                player->built_files.push_back(input.path);
            }
        }
    }
}

} // namespace hexarena
