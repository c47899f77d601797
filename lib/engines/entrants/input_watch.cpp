#include "lib/engines/entrants/input_watch.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/process_tree.hpp"
#include "lib/event/store/writer.hpp"

namespace hexarena {

std::string InputWatch::Finding::describe(const std::string& name) const {
    if (is_own) {
        return fmt::format(
            R"(Note: {} seems to write to {}, which is therefore no part of its identity. If it )"
            R"(only reads that file, list it in its "files".)",
            in_quotes(name), file);
    }
    return fmt::format(
        "{} gets no more games in this run, because {} has changed. Restore that file, or "
        "run again with --replay-changed. If the engine writes to it, list it in its "
        R"("writes".)",
        in_quotes(name), file);
}

void InputWatch::add(const std::map<PlayerId, Contestant>& contestants) {
    for (const auto& [player, contestant] : contestants) {
        const bool can_write = !contestant.entrant.engine.launch.confinement.sandbox;
        if (!contestant.inputs.empty() && !engines_.contains(player)) {
            engines_[player] = {contestant.inputs, can_write, contestant.has_new_inputs};
        }
    }
}

void InputWatch::note_game(PlayerId player) {
    if (const auto engine = engines_.find(player); engine != engines_.end()) {
        engine->second.has_played = true;
    }
}

std::vector<InputWatch::Finding> InputWatch::look(bool must) {
    std::vector<Finding> findings;
    if (const auto start = std::chrono::steady_clock::now(); must || start >= next_look_) {
        for (auto& [player, engine] : engines_) {
            look_at(player, engine, findings);
        }
        const auto end = std::chrono::steady_clock::now();
        next_look_ = findings.empty() ? end + 50 * (end - start) : end;
    }
    return findings;
}

std::vector<InputWatch::Finding> InputWatch::look_after_quitting() {
    for (auto& [player, engine] : engines_) {
        engine.is_on_trial = true;
    }
    return look(true);
}

void InputWatch::look_at(PlayerId player, Watched& engine, std::vector<Finding>& findings) {
    bool has_written = false;
    for (auto& [name, input] : engine.inputs) {
        if (input.is_written) {
            continue;
        }
        if (const FileStamp stamp = input.stamp_now(); std::exchange(input.stamp, stamp) == stamp) {
            continue;
        }
        if (engine.can_write &&
            (engine.is_on_trial || is_open_for_writing_below(::getpid(), input.path))) {
            input.is_written = true;
            if (!std::exchange(has_written, true)) {
                findings.push_back({player, name, true});
            }
        } else if (input.hash_now() != input.hash) {
            findings.push_back({player, name, false});
            engine.inputs.clear(); // Nothing more is learnt of an engine that has stopped playing.
            return;
        }
    }
    if (has_written) {
        correct_inputs(database_, player, inputs_text(engine.inputs));
    }
    engine.is_on_trial &= !engine.has_played;
}

} // namespace hexarena
