#pragma once

#include <memory>

#include "lib/event/terms/in_process.hpp"
#include "lib/python/bindings.hpp"
#include "lib/python/play_desk.hpp"
#include "lib/python/play_stopwatch.hpp"

namespace hexarena {

/// What the Python functions of one tournament share. Only the serving thread uses the handles.
struct FunctionStage {
    Desk& desk;
    Stopwatch* stopwatch = nullptr; ///< Set while games are played.
    py::handle seed_generators;     ///< Takes a number.
    /// Whether a game between two plain functions is refereed by the serving thread. No move then
    /// passes between threads, but the GIL is held for the whole game.
    bool hosts_games = true;
    bool keeps_evaluations = true;
};

/// A `Function` of hexarena/_functions.py as a program. `stage` and `function` must outlive the
/// program's players. Needs the GIL.
std::shared_ptr<const InProcessProgram> program_of(py::handle function, FunctionStage& stage);

} // namespace hexarena
