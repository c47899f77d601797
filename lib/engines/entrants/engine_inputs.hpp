#pragma once

// The files that determine an engine's play beside its program and its `files`: those that its
// command, set-up or environment names, and all of a submission's folder. Unlike those, they are
// recorded one by one, since some turn out to be written by the engine or by its build.

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/engines/entrants/changes.hpp"
#include "lib/event/config/tournament_config.hpp"

namespace hexarena {

/// What changes whenever a file is written or replaced. All zero for a missing file.
struct FileStamp {
    std::int64_t size = 0;
    std::int64_t nanoseconds = 0;
    std::uint64_t inode = 0;

    auto operator<=>(const FileStamp&) const = default;
};

struct EngineInput {
    std::filesystem::path path;
    bool is_submitted = false; ///< It lies in a submission's folder, where a link is not followed.
    bool is_written = false;   ///< By the engine or its build, and so no part of its identity.
    FileStamp stamp;
    std::string hash;

    FileStamp stamp_now() const;
    std::string hash_now() const;
};

/// By a name that stays the same when the tournament is moved.
using EngineInputs = std::map<std::string, EngineInput>;

/// The form in which `PlayerVersion` holds them.
std::string inputs_text(const EngineInputs& inputs);

/// Finds and hashes the inputs of a tournament's engines. A file that several share is read once.
class InputFinder {
public:
    /// `config` must outlive this object.
    explicit InputFinder(const TournamentConfig& config) : config_(config) {}

    /// As they are now. Throws `Error` for a submission of too many files.
    EngineInputs find(const PlayerConfig& player);

    /// The same for an engine that has these `stored` ones. It leaves out files that the engine may
    /// have made since, and keeps what is known to be written.
    EngineInputs find_again(const PlayerConfig& player, const std::string& stored);

private:
    EngineInputs list(const PlayerConfig& player) const;
    void add_hashes(EngineInputs& inputs);

    const TournamentConfig& config_;
    std::map<std::pair<std::filesystem::path, FileStamp>, std::string> hashes_;
};

/// One change for each input that differs from the `stored` ones, as in `was net.bin 3f2a9c0d,
/// is net.bin 77e01b52`. `now` comes from `find_again`.
std::vector<Change> changed_inputs(const std::string& stored, const EngineInputs& now);

/// A hash that is equal for entrants whose files are, whatever their names and places. It leaves
/// out what a build has compiled. `entrant` is the player's, with its program located.
std::string hash_of_own_files(const PlayerConfig& player, const Entrant& entrant,
                              const EngineInputs& inputs);

/// Whether a file with this name can be part of a hand-out, which is no input although it may
/// lie in a submission's folder.
bool is_handout_file(std::string_view name);

} // namespace hexarena
