#include "lib/analysis/self_play.hpp"

#include <algorithm>

#include "lib/base/core/error.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/executors/local_executor.hpp"
#include "lib/game/play/match.hpp"

namespace hexarena {
namespace {

constexpr std::size_t candidates_for_each_place = 3;

class SelfPlay {
public:
    SelfPlay(const SelfPlayOptions& options, const BookStandard& standard,
             BookCandidates& candidates, const std::function<void(const GameRecord&)>& keep,
             const SelfPlayProgress& on_progress)
        : options_(options), standard_(standard), candidates_(candidates), keep_(keep),
          on_progress_(on_progress), spec_(engine_spec(options.engine)),
          random_(options.engine.seed), executor_({.concurrency = options.concurrency}) {}

    /// An engine tends to repeat its moves, so each pass dictates one more random stone, until
    /// there are enough candidates.
    void scout() {
        const std::size_t wanted = candidates_for_each_place * standard_.count;
        for (std::size_t dictated = 1; dictated <= standard_.depth; ++dictated) {
            std::vector<Cell> first_stones = distinct_first_stones();
            const std::size_t missing = wanted - std::min(wanted, candidates_.all().size());
            const std::size_t games =
                dictated == 1 ? std::min(missing, first_stones.size()) : missing;
            for (std::size_t game = 0; game < games; ++game) {
                add_job(random_line(first_stones[game % first_stones.size()], dictated), false);
            }
            play_jobs("Scouting");
        }
    }

    /// Returns false when no candidate needs another pair.
    bool play_pair_of_each() {
        for (const BookOpening& opening : candidates_.all()) {
            if (needs_more_games(opening.black_wins)) {
                add_job(opening.stones, true);
                add_job(opening.stones, true);
            }
        }
        const bool has_jobs = !jobs_.empty();
        play_jobs(counted(std::ssize(jobs_) / 2, "candidate") + " left");
        return has_jobs;
    }

private:
    bool needs_more_games(const Proportion& wins) const {
        const std::int64_t leader_wins = std::max(wins.successes, wins.trials - wins.successes);
        return wins.trials < options_.games &&
               leader_wins <= (0.5 + standard_.tolerance) * (options_.games + 1);
    }

    std::vector<Cell> distinct_first_stones() {
        std::vector<Cell> cells = Board(options_.size).empty_cells();
        cells.resize((cells.size() + 1) / 2);
        random_.shuffle(cells);
        return cells;
    }

    /// Random stones after `first`. The line is shorter than `length` if it would otherwise end the
    /// game.
    std::vector<Cell> random_line(Cell first, std::size_t length) {
        Board board(options_.size);
        std::vector<Cell> stones;
        for (Cell cell = first; stones.size() < length;) {
            board.place(cell, both_colours[stones.size() % 2]);
            if (board.winner()) {
                break;
            }
            stones.push_back(cell);
            const std::vector<Cell> empty = board.empty_cells();
            cell = empty[random_.below(empty.size())];
        }
        return stones;
    }

    void add_job(const std::vector<Cell>& stones, bool is_paired) {
        const auto number = games_played_ + std::ssize(jobs_) + 1;
        GameJob job{.game = number, .seed = derive_seed(options_.engine.seed, number)};
        job.terms.rules = {.size = options_.size, .swap = false};
        job.terms.pass = PassPolicy::resign;
        for (const Cell stone : stones) {
            job.terms.opening.push_back(Move::stone(stone));
        }
        for (const Seat seat : both_seats) {
            const bool is_a = (jobs_.size() % 2 == 0) == (seat == Seat::first);
            job.entrants[seat].engine = spec_;
            job.entrants[seat].engine.name += is_a ? "-a" : "-b";
            job.terms.move_timeout[seat] = Seconds(options_.engine.move_timeout);
        }
        are_paired_ = is_paired;
        jobs_.push_back(std::move(job));
    }

    void play_jobs(std::string_view phase) {
        play_in_order(executor_, jobs_, std::bind_front(&SelfPlay::take_game, this), [&] {
            if (on_progress_) {
                on_progress_(phase, games_played_);
            }
        });
        jobs_.clear();
    }

    void take_game(const GameJob& job, const GameOutcome& outcome) {
        if (!outcome.played || outcome.culprit) {
            const std::string& cause = outcome.played ? outcome.played->detail : outcome.void_cause;
            throw Error(outcome.culprit ? describe_engine_failure(spec_, cause, outcome.error_tail)
                                        : cause);
        }
        GameRecord record = record_of(
            job.terms,
            {{job.entrants[Seat::first].engine.name, job.entrants[Seat::second].engine.name}},
            *outcome.played);
        record.seconds.clear(); // So that the same seed gives the same file.
        record.event = "Self-play";
        record.name = std::to_string(job.game);
        if (are_paired_) {
            record.pair = std::to_string(job.game - (job.game - jobs_.front().game) % 2);
        }
        ++games_played_;
        candidates_.add(record);
        keep_(record);
    }

    const SelfPlayOptions& options_;
    const BookStandard& standard_;
    BookCandidates& candidates_;
    const std::function<void(const GameRecord&)>& keep_;
    const SelfPlayProgress& on_progress_;
    EngineSpec spec_;
    Random random_;
    LocalExecutor executor_;

    std::vector<GameJob> jobs_;
    bool are_paired_ = false;
    std::int64_t games_played_ = 0;
};

} // namespace

void play_for_book(const SelfPlayOptions& options, const BookStandard& standard,
                   BookCandidates& candidates, const std::function<void(const GameRecord&)>& keep,
                   const SelfPlayProgress& on_progress) {
    SelfPlay play(options, standard, candidates, keep, on_progress);
    play.scout();
    for (int round = 0; round < options.games && play.play_pair_of_each(); ++round) {
    }
}

} // namespace hexarena
