#include "lib/event/executors/slurm/submitter.hpp"

#include <numeric>

#include <fmt/format.h>

namespace hexarena {
namespace {

constexpr Seconds usual_task_length{600};
/// An SPRT counts its pairs in order, so it cannot end before its oldest batch does, and a tuning
/// needs results in order to go on.
constexpr Seconds short_task_length{180};
constexpr Seconds move_without_clock{1};
constexpr double most_games_in_a_row = 200;
constexpr int games_to_learn_from = 20;

/// The time that a player is likely to spend on a game, assuming that it fills half the board.
Seconds likely_time(const TimeControl& time, const TournamentRules& rules) {
    const double moves = rules.rules.size.columns * rules.rules.size.rows / 4.0;
    const Seconds by_clock =
        time.is_limited() ? time.main + moves * (time.increment + time.byoyomi / time.byoyomi_moves)
                          : moves * move_without_clock;
    return std::min(by_clock, moves * rules.move_timeout.value_or(forever));
}

/// Tasks that end within this time of each other are replaced by one array.
constexpr Seconds submission_interval{2};
constexpr std::size_t usual_array_limit = 1001;

/// Slurm's number for the array of that name.
std::optional<std::string> id_in(const SlurmQueue& queue, const std::string& array) {
    const auto found = queue.lower_bound({array, 0});
    return found != queue.end() && found->first.array == array
               ? std::optional(found->second.array_id)
               : std::nullopt;
}

} // namespace

BatchSizer::BatchSizer(const TournamentConfig& config, const SlurmSettings& settings)
    : fixed_(settings.games_per_batch), games_at_once_(settings.games_at_once),
      target_(std::min(config.rules.format->traits().is_experiment ? short_task_length
                                                                   : usual_task_length,
                       settings.time_limit.value_or(forever) / 2)) {
    for (const PlayerConfig& player : config.players) {
        game_by_clock_ =
            std::max(game_by_clock_, 2 * likely_time(config.time_of(player), config.rules));
    }
}

void BatchSizer::note(const PlayedGame& game) {
    played_ += Seconds(std::accumulate(game.seconds.begin(), game.seconds.end(), 0.0));
    ++games_played_;
}

std::size_t BatchSizer::full() const {
    if (fixed_) {
        return *fixed_;
    }
    const Seconds game =
        games_played_ >= games_to_learn_from ? played_ / games_played_ : game_by_clock_;
    const auto in_a_row = static_cast<std::size_t>(
        std::clamp(target_ / std::max(game, Seconds(1e-3)), 1.0, most_games_in_a_row));
    // An even number keeps the two games of an opening on one node.
    return games_at_once_ * std::max<std::size_t>(1, in_a_row / 2 * 2);
}

std::size_t BatchSizer::shared(std::size_t games, std::size_t tasks) const {
    if (fixed_) {
        return *fixed_;
    }
    const std::size_t share = std::max({(games + tasks - 1) / tasks, full() / 10, games_at_once_});
    return std::min(full(), share + share % 2);
}

std::vector<std::string> task_options(const SlurmSettings& settings,
                                      const std::string& avoided_nodes) {
    std::vector<std::string> options{"--nodes=1", "--ntasks=1", "--output=/dev/null"};
    options.insert(options.end(), settings.request.begin(), settings.request.end());
    // Slurm would requeue a whole batch, and so play its finished games again.
    options.emplace_back("--no-requeue");
    const std::string& excluded = settings.excluded_nodes;
    if (!excluded.empty() || !avoided_nodes.empty()) {
        options.push_back(fmt::format("--exclude={}{}{}", excluded,
                                      excluded.empty() || avoided_nodes.empty() ? "" : ",",
                                      avoided_nodes));
    }
    return options;
}

void Submitter::skip(const std::string& array) {
    next_serial_ = std::max(next_serial_, Spool::serial_of(array) + 1);
}

void Submitter::submit_waiting(const BatchSizer& sizer, const Executor::Warn& warn) {
    const std::ptrdiff_t room = settings_.max_tasks - std::ssize(assignments_.tasks());
    if ((assignments_.waiting().empty() && !unconfirmed_) || room <= 0 || !throttle_.is_due()) {
        return;
    }
    const std::size_t size = sizer.shared(assignments_.waiting().size(), room);
    try {
        if (unconfirmed_ && !settle_unconfirmed_array()) {
            throttle_.rest(settings_.poll);
            return;
        }
        for (Batches batches; !(batches = next_batches(size)).empty();) {
            submit_array(batches);
        }
        throttle_.rest(std::min(settings_.poll, submission_interval));
    } catch (const SlurmError& refusal) {
        handle_refusal(refusal, warn);
    }
}

std::size_t Submitter::array_limit() {
    if (!array_limit_) {
        try {
            array_limit_ = read_array_limit(settings_.cluster);
        } catch (const SlurmError& error) {
            if (error.is_passing()) {
                throw;
            }
            array_limit_ = usual_array_limit; // Some sites do not let users run scontrol.
        }
    }
    return *array_limit_;
}

Submitter::Batches Submitter::next_batches(std::size_t size) {
    const std::size_t count =
        std::min({settings_.max_tasks - assignments_.tasks().size(),
                  std::max<std::size_t>(array_limit(), 1), most_in_an_array_});
    Batches batches;
    for (const GameId game : assignments_.waiting()) {
        if (batches.empty() || batches.back().size() == size) {
            if (batches.size() == count) {
                break;
            }
            batches.emplace_back();
        }
        batches.back().push_back(game);
    }
    return batches;
}

void Submitter::submit_array(const Batches& batches) {
    const Array array{Spool::array_name(next_serial_++), batches};
    for (int index = 0; index < std::ssize(batches); ++index) {
        std::string lines;
        for (const GameId game : batches[index]) {
            lines += assignments_.game(game).line;
        }
        spool_.write_batch({array.name, index}, lines);
    }
    try {
        assign_tasks(array, call_sbatch(array));
    } catch (const SlurmError& refusal) {
        if (refusal.is_passing() && !refusal.exceeds_limit()) {
            // sbatch can give up waiting for the answer to a request that is granted later.
            unconfirmed_ = array;
            throw;
        }
        remove_batches(array);
        if (!refusal.exceeds_limit() || batches.size() == 1) {
            throw;
        }
        most_in_an_array_ = batches.size() / 2;
    }
}

std::string Submitter::call_sbatch(const Array& array) {
    std::vector<std::string> arguments = task_options(settings_, nodes_.avoided());
    arguments.push_back("--job-name=" + array.name);
    if (array_limit() > 0) {
        arguments.push_back(fmt::format("--array=0-{}", array.batches.size() - 1));
    }
    std::ranges::move(spool_.script_call(array.name, settings_.worker, settings_.games_at_once),
                      std::back_inserter(arguments));
    return submit_job(std::move(arguments), settings_.cluster);
}

bool Submitter::settle_unconfirmed_array() {
    if (const auto id = id_in(read_queue(settings_.cluster), unconfirmed_->name)) {
        assign_tasks(*unconfirmed_, *id);
    } else if (!std::exchange(unconfirmed_->was_missed, true)) {
        return false; // A controller that wakes up may answer squeue before it reads the request.
    } else {
        remove_batches(*unconfirmed_);
        abandoned_.insert(unconfirmed_->name);
    }
    unconfirmed_.reset();
    return true;
}

std::vector<std::string> Submitter::take_late_arrays(const SlurmQueue& queue) {
    std::vector<std::string> ids;
    for (const std::string& name : std::set(abandoned_)) {
        if (const auto id = id_in(queue, name)) {
            ids.push_back(*id);
            abandoned_.erase(name);
        }
    }
    return ids;
}

void Submitter::assign_tasks(const Array& array, const std::string& slurm_id) {
    for (int index = 0; std::vector<GameId> games : array.batches) {
        // While an array is unconfirmed, its games may be played or withdrawn.
        std::erase_if(games,
                      [this](GameId game) { return !assignments_.waiting().contains(game); });
        assignments_.assign({array.name, index},
                            array_limit() == 0 ? slurm_id : fmt::format("{}_{}", slurm_id, index),
                            games);
        ++index;
    }
    refusals_while_idle_ = 0;
}

void Submitter::remove_batches(const Array& array) const {
    for (int index = 0; index < std::ssize(array.batches); ++index) {
        spool_.remove(TaskId{array.name, index});
    }
}

void Submitter::handle_refusal(const SlurmError& refusal, const Executor::Warn& warn) {
    const bool may_pass = refusal.is_passing() || refusal.exceeds_limit();
    if (!may_pass && !nodes_.avoided().empty()) {
        warn(fmt::format("Slurm refuses tasks that exclude {}, so no node is avoided any longer.",
                         nodes_.avoided()));
        nodes_.give_up();
        return;
    }
    if (assignments_.tasks().empty() &&
        (!may_pass || ++refusals_while_idle_ == most_passing_failures)) {
        throw SlurmError(fmt::format("Slurm refused the tasks: {}", refusal.what()));
    }
    if (std::exchange(last_refusal_, refusal.what()) != refusal.what()) {
        warn(fmt::format("Slurm accepts no more tasks for now: {}", refusal.what()));
    }
    throttle_.rest(settings_.poll);
}

} // namespace hexarena
