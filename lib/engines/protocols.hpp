#pragma once

// What a protocol is, which ones there are, and how to start an engine that speaks one.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/os/deadline.hpp"
#include "lib/engines/running_engine.hpp"

namespace hexarena {

/// The openings that can be dictated to an engine.
enum class OpeningSupport : std::uint8_t {
    any,
    none,    ///< It must choose every move of its own.
    only_c2, ///< Its games begin with c2.
};

/// Whether an engine can swap. Every one can face a swap.
enum class SwapSupport : std::uint8_t {
    as_ruled,
    never,
    always, ///< It cannot be told that there is no swap.
};

/// The table in docs/protocols.md shows these.
struct Abilities {
    OpeningSupport openings = OpeningSupport::any;
    SwapSupport swap = SwapSupport::as_ruled;
    int usual_side = 0; ///< The board that its agents are written for; 0 if they expect any.
    int shortest_side = 1;
    int longest_side = BoardSize::longest_side;
    bool rectangles = false;
    bool variants = false;
    bool is_told_time = false;
    bool is_python = false; ///< The command is an interpreter and a file, which we load.
    /// Each request has the whole board, on which a swap leaves the stone and changes the colours.
    bool is_shown_side_swap = false;
    int seconds_a_move = 15; ///< Enough for the agents of its course.
};

/// How `intake` tells a protocol's programs by reading them. Both members hold alternatives,
/// between bars.
struct Signs {
    /// Pieces of code, joined by `&`, of which all must be there, or with `!` be absent. Blanks do
    /// not count. One that begins with `def` must begin a function that is no placeholder. They are
    /// looked for in all of a program's files, or for a Python agent in its own.
    std::string_view in_code;
    /// Parts of the paths of those agents that come with the course's framework.
    std::string_view samples;
};

class GuardPool;
struct Protocol;

/// The arguments of `start_engine`.
struct EngineStart {
    const Protocol& protocol;
    EngineSpec spec;
    std::uint64_t seed = 1;
    const Cancellation* cancellation = nullptr;
    Transcript* transcript = nullptr;
    GuardPool* guards = nullptr;
};

struct Protocol {
    std::string_view name;
    Abilities abilities;
    std::unique_ptr<RunningEngine> (*start)(const EngineStart&);
    Signs signs;

    /// Why its engines cannot play under these rules, in words that follow an engine's name; or
    /// nothing if they can.
    std::optional<std::string> obstacle_to(const Rules& rules) const;
};

/// A `Protocol::start` for a class whose constructor takes an `EngineStart`.
template <typename EngineType>
std::unique_ptr<RunningEngine> start_as(const EngineStart& start) {
    return std::make_unique<EngineType>(start);
}

std::vector<const Protocol*> all_protocols();

/// The values that `EngineSpec::protocol` may have.
std::vector<std::string> protocol_names();

/// Throws `UsageError`, which lists the protocols, unless the engine's is one of them.
const Protocol& protocol_of(const EngineSpec& spec);

/// The same, and it also throws for a setting that does not apply to the protocol.
void require_known_protocol(const EngineSpec& spec);

/// Starts an engine's program, with `seed` in its command, and 0 for any `{slot}`. `cancellation`,
/// `transcript` and `guards`, if given, must outlive the engine. Throws `UsageError` for an unknown
/// protocol, `UnrunnableProgram` for a program that cannot run, and `Error` if the machine is at
/// fault.
std::unique_ptr<RunningEngine> start_engine(const EngineSpec& spec, std::uint64_t seed = 1,
                                            const Cancellation* cancellation = nullptr,
                                            Transcript* transcript = nullptr,
                                            GuardPool* guards = nullptr);

} // namespace hexarena
