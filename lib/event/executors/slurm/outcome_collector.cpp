#include "lib/event/executors/slurm/outcome_collector.hpp"

#include <future>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"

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

void OutcomeCollector::scan() {
    const auto labels = list_files();
    if (!labels) {
        return;
    }
    // A file that was seen once is still awaited if a listing misses it.
    std::set<OutcomeLabel> missed;
    for (const auto& [label, file] : unread_) {
        missed.insert(label);
    }
    for (const OutcomeLabel& label : *labels) {
        missed.erase(label);
        take_in(label);
    }
    for (const OutcomeLabel& label : missed) {
        take_in(label);
    }
}

std::optional<std::vector<OutcomeLabel>> OutcomeCollector::list_files() {
    try {
        std::vector<OutcomeLabel> labels = spool_.list_outcomes();
        failing_listing_.reset();
        return labels;
    } catch (const ReadFailure& failure) {
        if (!failing_listing_) {
            failing_listing_.emplace().rest(waits_.unreadable);
            warn_(fmt::format("Waiting for the shared folder: {}", failure.what()));
        }
        if (failing_listing_->is_due()) {
            throw;
        }
        return std::nullopt;
    }
}

void OutcomeCollector::take_in(const OutcomeLabel& label) {
    if (unstored_.contains(label)) {
        return;
    }
    const std::size_t before = outcomes_.size();
    if (const OpenGame* game = assignments_.find(label); game && !read(label, *game)) {
        return;
    }
    unread_.erase(label);
    if (outcomes_.size() > before) {
        unstored_.insert(label);
    } else {
        spool_.remove(label);
    }
}

bool OutcomeCollector::read(const OutcomeLabel& label, const OpenGame& game) {
    GameOutcome outcome{.game = label.game, .host = unknown_node};
    try {
        outcome = spool_.read_outcome(label);
    } catch (const Error& error) {
        const bool is_damaged = dynamic_cast<const ReadFailure*>(&error) == nullptr;
        outcome.void_cause = to_valid_utf8(error.what());
        const auto [file, is_new] = unread_.try_emplace(label);
        if (is_new) {
            file->second.wait.rest(is_damaged ? waits_.incomplete : waits_.unreadable);
            if (unread_.size() == 1) {
                warn_(fmt::format("Waiting for the outcome of game {}: {}", label.game,
                                  outcome.void_cause));
            }
        }
        if (!file->second.wait.is_due()) {
            return false;
        }
        file->second.is_given_up = true;
        receive(label, game, std::move(outcome));
        return is_damaged;
    }
    if (game.task == label.task) {
        assignments_.task(label.task).node = outcome.host;
        assignments_.task(label.task).has_played |= outcome.played.has_value();
    }
    receive(label, game, std::move(outcome));
    return true;
}

bool OutcomeCollector::awaits_file_of(const TaskId& task) const {
    return failing_listing_ || std::ranges::any_of(unread_, [&](const auto& entry) {
               return !entry.second.is_given_up && entry.first.task == task;
           });
}

bool OutcomeCollector::awaits_file_of_waiting_game() const {
    return failing_listing_ || std::ranges::any_of(unread_, [&](const auto& entry) {
               return !entry.second.is_given_up &&
                      assignments_.waiting().contains(entry.first.game);
           });
}

void OutcomeCollector::receive(const OutcomeLabel& label, const OpenGame& game,
                               GameOutcome outcome) {
    if (outcome.played) {
        nodes_.note_game(outcome.host, game.engines);
        assignments_.close(label.game);
    } else if (game.task != label.task) {
        return; // That attempt has already been counted as void.
    } else if (outcome.culprit &&
               is_excused(label.task, outcome.host, game.engines[*outcome.culprit])) {
        assignments_.requeue(label.game);
        return;
    } else {
        assignments_.release(label.game);
    }
    outcomes_.push_back(std::move(outcome));
}

void OutcomeCollector::write_off(const TaskId& id, const std::string& state, int games_at_once) {
    const LiveTask task = assignments_.task(id);
    const std::optional<std::string> log = spool_.read_log(id);
    const std::string last_line = to_valid_utf8(split(trim(log.value_or("")), '\n').back());
    std::string cause = fmt::format("task {} {}", task.slurm_id, describe_task_end(state));
    if (!last_line.empty()) {
        cause += ": " + last_line;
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
            assignments_.release(game);
            outcomes_.push_back({.game = game,
                                 .void_cause = cause,
                                 .host = task.node.empty() ? unknown_node : task.node});
        } else {
            assignments_.requeue(game);
        }
    }
}

void OutcomeCollector::clear_away() {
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

bool OutcomeCollector::is_excused(const TaskId& task, const std::string& node,
                                  const std::string& engine) {
    const AvoidedNodes::Verdict verdict =
        nodes_.note_failure(node, engine, Spool::serial_of(task.array), submitter_.next_serial());
    if (verdict == AvoidedNodes::Verdict::now_avoided) {
        warn_(fmt::format("New tasks avoid the node {}, where {} could not start.", node,
                          engine.empty() ? "the worker" : in_quotes(engine)));
    }
    return verdict == AvoidedNodes::Verdict::excused;
}

} // namespace hexarena
