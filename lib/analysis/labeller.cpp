#include "lib/analysis/labeller.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/os/deadline.hpp"
#include "lib/base/os/memory.hpp"

namespace hexarena {

Labeller::Labeller(Settings settings)
    : settings_(std::move(settings)), threads_(settings_.threads) {}

void Labeller::add(GameToLabel game) {
    // The other threads go on with this many positions while one is busy with a hard one.
    constexpr std::size_t most_ahead = 256;
    wait_until_at_most(most_ahead * settings_.threads);
    std::unique_lock lock(mutex_);
    std::optional<std::string>& place = lines_.emplace_back();
    lock.unlock();
    threads_.run([this, &place, game = std::move(game)]() mutable {
        try {
            if (!is_abandoned_) {
                deliver(place, line_for(game));
            }
        } catch (const std::exception&) {
            const std::scoped_lock failing(mutex_);
            failure_ = failure_ ? failure_ : std::current_exception();
            is_abandoned_ = true;
            has_written_.notify_one();
        }
    });
}

void Labeller::wait_until_at_most(std::size_t unwritten) {
    for (bool is_ready = false; !is_ready;) {
        std::unique_lock lock(mutex_);
        is_ready = has_written_.wait_for(lock, Seconds(0.2),
                                         [&] { return failure_ || lines_.size() <= unwritten; });
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        settings_.on_progress(written_);
    }
}

std::string Labeller::line_for(GameToLabel& game) const {
    if (game.error.empty()) {
        Budget budget{.deadline = SearchDeadline::in(settings_.seconds),
                      .most_bytes = settings_.bytes};
        budget.on_progress = [&](const Budget& spent) {
            if (is_abandoned_) {
                throw Cancelled();
            }
            // The limits of all threads together may be more than the machine has.
            if (spent.positions % 4096 == 4095 && free_share_of_memory() < 0.03) {
                budget.most_bytes = 0;
            }
        };
        fill_solution(game.solution, budget, {}, 1);
    }
    nlohmann::ordered_json json{{"game", game.number}, {"source", printable(game.source)}};
    json["move"] = game.move_count;
    json.update(solution_object(game.solution));
    if (!game.error.empty()) {
        json["move"] = json["to_move"] = nullptr;
        json["error"] = printable(game.error);
    }
    return json_text(json) + '\n';
}

void Labeller::deliver(std::optional<std::string>& place, std::string line) {
    const std::scoped_lock lock(mutex_);
    place = std::move(line);
    std::string due;
    for (; !lines_.empty() && lines_.front(); lines_.pop_front(), ++written_) {
        due += *lines_.front();
    }
    if (!due.empty() && !is_abandoned_) {
        try {
            settings_.write(due);
        } catch (const std::exception&) {
            failure_ = std::current_exception();
            is_abandoned_ = true;
        }
        has_written_.notify_one();
    }
}

} // namespace hexarena
