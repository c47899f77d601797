#include "lib/cluster/intake.hpp"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/core/ascii.hpp"
#include "lib/messages/phrases.hpp"

namespace hexarena {
namespace {

constexpr const char* unknown_node = "an unknown node";

std::string describe_task_end(const std::string& state) {
    const std::map<std::string, std::string> words{{"", "left the queue"},
                                                   {"BOOT_FAIL", "lost its node"},
                                                   {"CANCELLED", "was cancelled"},
                                                   {"COMPLETED", "ended"},
                                                   {"COMPLETING", "was stopped"},
                                                   {"FAILED", "failed"},
                                                   {"NODE_FAIL", "lost its node"},
                                                   {"OUT_OF_MEMORY", "ran out of memory"},
                                                   {"PENDING", "could not be launched"},
                                                   {"PREEMPTED", "was pre-empted"},
                                                   {"TIMEOUT", "reached its time limit"}};
    return words.contains(state) ? words.at(state) : "ended as " + state;
}

} // namespace

void Intake::scan() {
    for (const OutcomeLabel& label : spool_.list_outcomes()) {
        if (unstored_.contains(label)) {
            continue;
        }
        const std::size_t before = outcomes_.size();
        if (const OpenGame* game = board_.find(label)) {
            receive(label, *game);
        }
        if (outcomes_.size() > before) {
            unstored_.insert(label);
        } else {
            spool_.remove(label);
        }
    }
}

void Intake::receive(const OutcomeLabel& label, const OpenGame& game) {
    GameOutcome outcome{.game = label.game, .host = unknown_node};
    const bool is_owed = game.task == label.task;
    try {
        outcome = spool_.read_outcome(label);
        if (is_owed) {
            board_.task(label.task).node = outcome.host;
            board_.task(label.task).has_played |= outcome.played.has_value();
        }
    } catch (const Error& damage) {
        outcome.void_cause = to_valid_utf8(damage.what());
    }
    if (outcome.played) {
        nodes_.note_game(outcome.host, game.engines);
        board_.close(label.game);
    } else if (!is_owed) {
        return; // That attempt has been written off already.
    } else if (outcome.culprit &&
               is_excused(label.task, outcome.host, game.engines[*outcome.culprit])) {
        board_.requeue(label.game);
        return;
    } else {
        board_.release(label.game);
    }
    outcomes_.push_back(std::move(outcome));
}

void Intake::write_off(const TaskId& id, const std::string& state, int games_at_once) {
    const LiveTask task = board_.task(id);
    const std::optional<std::string> log = spool_.read_log(id);
    const std::string last_words = to_valid_utf8(split(trim(log.value_or("")), '\n').back());
    std::string cause = fmt::format("task {} {}", task.slurm_id, describe_task_end(state));
    if (!last_words.empty()) {
        cause += ": " + last_words;
    } else if (!log && state == "FAILED") {
        cause += fmt::format(" before it reached {}; can the node write there?",
                             to_valid_utf8(spool_.root().string()));
    }

    int to_void = task.has_played ? games_at_once : static_cast<int>(task.games.size());
    const bool could_not_start = state == "FAILED" && !task.has_played && (!log || !log->empty());
    if (could_not_start && is_excused(id, task.node, "")) {
        to_void = 0;
    }
    for (const GameId game : task.games) {
        if (to_void-- > 0) {
            board_.release(game);
            outcomes_.push_back({.game = game,
                                 .void_cause = cause,
                                 .host = task.node.empty() ? unknown_node : task.node});
        } else {
            board_.requeue(game);
        }
    }
}

void Intake::clear_away() {
    // Removing a file is mostly waiting for a disk or a server, and so is shared among threads.
    constexpr std::size_t most_threads = 16;
    constexpr std::size_t least_files_a_thread = 16;
    const std::vector<OutcomeLabel> labels(unstored_.begin(), unstored_.end());
    unstored_.clear();
    const std::size_t threads =
        std::clamp<std::size_t>(labels.size() / least_files_a_thread, 1, most_threads);
    std::vector<std::future<void>> removals(threads);
    for (std::size_t first = 0; first < threads; ++first) {
        removals[first] = std::async([&, first] {
            for (std::size_t index = first; index < labels.size(); index += threads) {
                spool_.remove(labels[index]);
            }
        });
    }
    std::ranges::for_each(removals, &std::future<void>::get);
}

bool Intake::is_excused(const TaskId& task, const std::string& node, const std::string& engine) {
    const NodeWatch::Verdict verdict =
        nodes_.note_failure(node, engine, Spool::serial_of(task.array), submitter_.next_serial());
    if (verdict == NodeWatch::Verdict::now_avoided) {
        warn_(fmt::format("New tasks avoid the node {}, where {} could not start.", node,
                          engine.empty() ? "the worker" : in_quotes(engine)));
    }
    return verdict == NodeWatch::Verdict::excused;
}

} // namespace hexarena
