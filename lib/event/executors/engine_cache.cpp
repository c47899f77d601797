#include "lib/event/executors/engine_cache.hpp"

#include <system_error>

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/engines/program.hpp"

namespace hexarena {
namespace {

bool needs_second_copy(const GameJob& job, Seat seat) {
    return seat == Seat::second && job.entrants[Seat::first] == job.entrants[Seat::second];
}

bool can_serve_as(const Entrant& running, const Entrant& wanted) {
    if (!wanted.changes_setup) {
        return running == wanted;
    }
    Entrant changed = running;
    changed.engine.setup = wanted.engine.setup;
    return changed == wanted;
}

} // namespace

bool EngineCache::Kept::serves(const GameJob& job, Seat seat) const {
    return can_serve_as(entrant, job.entrants[seat]) &&
           is_second_copy == needs_second_copy(job, seat);
}

EngineCache::~EngineCache() {
    // They share one grace period, so that stopping takes no longer with many engines.
    for (const Kept& kept : kept_) {
        kept.engine->begin_to_quit();
    }
    const Deadline grace(RunningEngine::grace_to_end);
    for (const Kept& kept : kept_) {
        kept.engine->await_end(grace.limit() - grace.elapsed());
    }
}

RunningEngine& EngineCache::prepare(const GameJob& job, Seat seat) {
    const auto kept =
        std::ranges::find_if(kept_, [&](const Kept& one) { return one.serves(job, seat); });
    if (kept != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, kept);
        try {
            if (const auto& setup = job.entrants[seat].engine.setup;
                setup != kept->entrant.engine.setup) {
                kept->engine->change_setup(setup);
                kept->entrant.engine.setup = setup;
            }
            kept->engine->prepare(job.terms.rules, job.terms.time[seat]);
            return *kept->engine;
        } catch (const PlayerFault&) {
            kept_.erase(kept);
        }
    }

    make_room(job, seat);
    const Entrant& entrant = job.entrants[seat];
    check_program(entrant);
    try {
        kept_.push_front({start_engine(entrant.engine, derive_seed(job.seed, name_of(seat)),
                                       &cancellation_, &transcript_, &guards_),
                          entrant, needs_second_copy(job, seat)});
    } catch (const UnrunnableProgram& error) {
        throw PlayerFault(Reason::crash, fmt::format("is unusable: {}", error.what()));
    }
    RunningEngine& engine = *kept_.front().engine;
    engine.prepare(job.terms.rules, job.terms.time[seat]);
    return engine;
}

RunningEngine* EngineCache::find(const GameJob& job, Seat seat) {
    const auto kept =
        std::ranges::find_if(kept_, [&](const Kept& one) { return one.serves(job, seat); });
    return kept == kept_.end() ? nullptr : kept->engine.get();
}

bool EngineCache::holds(const GameJob& job, Seat seat) const {
    return std::ranges::any_of(kept_, [&](const Kept& one) { return one.serves(job, seat); });
}

void EngineCache::quit(RunningEngine* engine) {
    if (engine != nullptr) {
        engine->quit();
        kill(engine);
    }
}

void EngineCache::kill(const RunningEngine* engine) {
    kept_.remove_if([engine](const Kept& kept) { return kept.engine.get() == engine; });
}

/// Stops an earlier version of the same engine, or else, if the cache is full, the least recently
/// used one.
void EngineCache::make_room(const GameJob& job, Seat seat) {
    const auto outdated = std::ranges::find_if(kept_, [&](const Kept& kept) {
        return kept.entrant.engine.name == job.entrants[seat].engine.name &&
               !kept.serves(job, other(seat));
    });
    if (outdated != kept_.end()) {
        quit(outdated->engine.get());
    } else if (kept_.size() == capacity) {
        quit(kept_.back().engine.get());
    }
}

void EngineCache::check_program(const Entrant& entrant) {
    if (entrant.sha256.empty()) {
        return;
    }
    const std::vector<std::filesystem::path> files = identity_files(entrant);
    std::vector<std::filesystem::file_time_type> modified;
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        modified.push_back(last_write_time(file, missing));
        if (missing) {
            throw PlayerFault(Reason::crash,
                              fmt::format("is missing: {}: {}", file.string(), missing.message()));
        }
    }
    ProgramHash& checked = program_hashes_[files];
    if (checked.modified != modified) {
        checked = {modified, sha256_of(files)};
    }
    if (checked.sha256 != entrant.sha256) {
        throw PlayerFault(
            Reason::crash,
            fmt::format("is different: {} is not the program that was entered{}; "
                        "with --snapshot, an engine can be rebuilt during a run",
                        program_files(entrant.engine.launch).back().string(),
                        entrant.files.empty() ? "" : R"(, or one of its "files" has changed)"));
    }
}

} // namespace hexarena
