#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <unistd.h>

#include "formats/games/json/json_game.hpp"
#include "formats/games/sgf/annotations.hpp"
#include "lib/python/conversions.hpp"
#include "lib/python/long_work.hpp"
#include "lib/python/source_calls.hpp"
#include "tools/common/files/sources.hpp"

namespace hexarena {
namespace {

/// A game, with the remarks that were made since the one before. The last item has only remarks.
struct ReadItem {
    std::string remarks;
    std::string json;
    std::string annotated_sgf;
    std::string file;
};

/// A reader, and the queue between the thread that runs it and the one that takes its games.
class ReadQueue {
public:
    ReadQueue(SourceOptions options, HeldFiles held)
        : remarks_(options, std::move(held), [this] { return request_.load(); }),
          reader_(options, remarks_.sink()) {}

    void fill() {
        reader_.read([this](const SourceGame& game) {
            push({remarks_.take(), to_json_line(game.record, {.metadata = true}),
                  annotated_sgf(game.parsed), game.file});
        });
        remarks_.require_games(reader_.summary().games, reader_.summary());
        push({.remarks = remarks_.finish()});
    }

    /// All that is waiting, which may be nothing after a short wait.
    std::vector<ReadItem> take() {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, Seconds(0.02), [&] { return !items_.empty(); });
        bytes_ = 0;
        changed_.notify_all();
        return std::exchange(items_, {});
    }

    void stop() {
        const std::scoped_lock lock(mutex_);
        request_ = Interrupts::Request::stop_now;
        changed_.notify_all();
    }

private:
    static constexpr std::size_t most_bytes = std::size_t{1} << 18;

    void push(ReadItem item) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock,
                      [&] { return bytes_ < most_bytes || request_ != Interrupts::Request::none; });
        bytes_ += item.remarks.size() + item.json.size() + item.annotated_sgf.size();
        items_.push_back(std::move(item));
        changed_.notify_all();
    }

    std::atomic<Interrupts::Request> request_ = Interrupts::Request::none;
    Remarks remarks_;
    SourceReader reader_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<ReadItem> items_;
    std::size_t bytes_ = 0;
};

/// Python asks for games, whereas our readers call a visitor. So the reader gets a thread, which
/// starts at the first request and stays a little ahead.
class GameStream {
public:
    explicit GameStream(py::handle call) {
        ToolCommand command = command_for("read");
        SourceOptions options{.keep_positions = true};
        add_source_options(command, options);
        HeldFiles held = take_call(command, call, options);
        queue_ = std::make_shared<ReadQueue>(std::move(options), std::move(held));
    }

    GameStream(const GameStream&) = delete;
    GameStream& operator=(const GameStream&) = delete;

    /// A thread that waits for a pipe is left to end by itself.
    ~GameStream() {
        if (end_.valid() && process_ == ::getpid()) {
            queue_->stop();
            end_.wait_for(Seconds(0.3));
        }
    }

    /// At least one item. It must not be called after the last.
    py::list next_items() {
        start();
        std::vector<ReadItem> items;
        run_without_gil([&](const StopRequest& stop_request) {
            while (items.empty() && stop_request() == Interrupts::Request::none) {
                const bool has_ended = end_.wait_for(Seconds(0)) == std::future_status::ready;
                if (items = queue_->take(); items.empty() && has_ended) {
                    end_.get();
                    return;
                }
            }
        });
        py::list list;
        for (const ReadItem& item : items) {
            list.append(py::make_tuple(python_text(item.remarks), python_text(item.json),
                                       python_text(item.annotated_sgf), python_path(item.file)));
        }
        return list;
    }

private:
    void start() {
        if (!end_.valid()) {
            std::packaged_task<void()> task([queue = queue_] { queue->fill(); });
            end_ = task.get_future().share();
            process_ = ::getpid();
            std::thread(std::move(task)).detach();
        } else if (process_ != ::getpid()) {
            throw UsageError("this reading began before the process was forked; call read() in "
                             "the process that uses the games");
        }
    }

    std::shared_ptr<ReadQueue> queue_;
    std::shared_future<void> end_;
    pid_t process_ = 0;
};

} // namespace

void bind_reading(py::module_& module) {
    py::class_<GameStream>(module, "GameStream")
        .def(py::init<py::handle>())
        .def("next_items", &GameStream::next_items);
}

} // namespace hexarena
