#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"
#include "lib/base/core/thread_pool.hpp"

namespace hexarena {

/// Checks some of the games of a long SGF text on a second thread, before the caller comes to them.
/// It hands over only where they are, since passing whole games between cores costs as much as
/// reading them.
///
/// The caller still finds the next game itself, and then asks whether a run of checked games begins
/// there. What a tree means depends only on the text from its start on, so order and findings are
/// those of one thread. A wrong guess at where a game begins only gives a run that nobody asks for.
/// Games that have findings, need decoding or cross the end of a block are left to the caller.
class SgfReadAhead {
public:
    /// Games that need only be counted, with nothing but white space between them.
    struct Run {
        std::uint64_t offset = 0; ///< In the stream.
        std::size_t length = 0;
        std::int64_t games = 0;
    };

    /// Both must outlive this. Only the calling thread uses `stream`.
    SgfReadAhead(TextStream& stream, const ReadOptions& options)
        : stream_(stream), options_(options) {}
    SgfReadAhead(const SgfReadAhead&) = delete;
    SgfReadAhead& operator=(const SgfReadAhead&) = delete;

    /// The run that begins at the stream's next byte, if any. There is none unless the options have
    /// a `counter` and take the main line. This peeks far into the stream, but consumes nothing.
    std::optional<Run> run_here();

private:
    static constexpr std::size_t block_bytes = std::size_t{1} << 20;

    void take_next_block();

    TextStream& stream_;
    const ReadOptions& options_;
    std::vector<Run> runs_;  ///< Of the last block that was checked.
    std::size_t passed_ = 0; ///< Those of them that the stream has left behind.
    /// The bytes between two blocks, which the caller reads. It adapts so that neither thread
    /// waits.
    std::size_t gap_ = block_bytes * 3 / 4;
    /// A copy of the text that the second thread is checking, and where that begins. Short texts
    /// end before the first offset, and so never start a thread.
    std::string block_;
    std::uint64_t block_offset_ = std::uint64_t{256} << 10;
    std::vector<Run> next_runs_; ///< The second thread's, until `checked_` is ready.
    std::future<void> checked_;
    ThreadPool thread_{1}; ///< Last, since it uses the members above.
};

} // namespace hexarena
