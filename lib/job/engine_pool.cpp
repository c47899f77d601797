#include "lib/job/engine_pool.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/core/random.hpp"
#include "lib/os/program_file.hpp"

namespace hexarena {

EnginePool::~EnginePool() {
    // They share one grace, so that stopping takes no longer with many engines.
    for (Engine& engine : engines_) {
        engine.client().begin_to_quit();
    }
    const Deadline grace(GtpClient::grace_to_end);
    for (Engine& engine : engines_) {
        engine.client().await_end(grace.limit() - grace.elapsed());
    }
}

Engine& EnginePool::prepare(const GameJob& job, Seat seat) {
    const Entrant& entrant = job.entrants[seat];
    if (const auto kept = find(entrant.engine.name); kept != engines_.end()) {
        engines_.splice(engines_.begin(), engines_, kept);
        try {
            kept->prepare(job.terms.rules, job.terms.time[seat]);
            return *kept;
        } catch (const PlayerFault&) {
            engines_.erase(kept);
        }
    }
    if (engines_.size() == capacity) {
        quit(engines_.back().spec().name);
    }
    check_program(entrant);
    try {
        engines_.emplace_front(entrant.engine, derive_seed(job.seed, name_of(seat)), &cancellation_,
                               &transcript_);
    } catch (const UnrunnableProgram& error) {
        throw PlayerFault(Reason::crash, fmt::format("is unusable: {}", error.what()));
    }
    engines_.front().prepare(job.terms.rules, job.terms.time[seat]);
    return engines_.front();
}

std::string EnginePool::error_tail(const std::string& name) {
    const auto engine = find(name);
    return engine == engines_.end() ? "" : engine->client().error_tail();
}

std::string EnginePool::stray_text(const std::string& name) {
    const auto engine = find(name);
    return engine == engines_.end() ? "" : engine->client().stray_text();
}

void EnginePool::quit(const std::string& name) {
    if (const auto engine = find(name); engine != engines_.end()) {
        engine->client().quit();
        engines_.erase(engine);
    }
}

void EnginePool::kill(const std::string& name) {
    if (const auto engine = find(name); engine != engines_.end()) {
        engines_.erase(engine);
    }
}

std::list<Engine>::iterator EnginePool::find(const std::string& name) {
    return std::ranges::find_if(engines_,
                                [&](const Engine& engine) { return engine.spec().name == name; });
}

void EnginePool::check_program(const Entrant& entrant) {
    if (entrant.sha256.empty()) {
        return;
    }
    const std::vector<std::filesystem::path> files = program_files(entrant.engine.launch);
    std::vector<std::filesystem::file_time_type> modified;
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        modified.push_back(last_write_time(file, missing));
        if (missing) {
            throw PlayerFault(Reason::crash,
                              fmt::format("is missing: {}: {}", file.string(), missing.message()));
        }
    }
    Checked& checked = checked_[entrant.engine.name];
    if (checked.modified != modified) {
        checked = {modified, sha256_of(files)};
    }
    if (checked.sha256 != entrant.sha256) {
        throw PlayerFault(Reason::crash,
                          fmt::format("is different: {} is not the program that was entered",
                                      files.back().string()));
    }
}

} // namespace hexarena
