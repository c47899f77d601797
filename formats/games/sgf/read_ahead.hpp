#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <string>
#include <vector>

#include "formats/games/parsed_game.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// Reads some of the games of a long SGF text on a second thread, before the caller comes to them.
///
/// The caller still finds every game itself, and then asks whether that one has been read. What a
/// tree means depends only on the text from its start on, so order and findings are those of one
/// thread. A wrong guess at where a game begins only gives a game that nobody asks for. Games that
/// are damaged, need decoding or cross the end of a block are left to the caller.
class SgfReadAhead {
public:
    /// `stream` must outlive this. Only the calling thread uses it.
    SgfReadAhead(TextStream& stream, bool strict) : stream_(stream), strict_(strict) {}
    SgfReadAhead(const SgfReadAhead&) = delete;
    SgfReadAhead& operator=(const SgfReadAhead&) = delete;

    /// The game that begins at the stream's next byte, or null if the caller must read it. It has
    /// no `tree` or `start`, and is valid until the next call. This peeks far into the stream, but
    /// consumes nothing.
    ParsedGame* game_here();

private:
    /// A copy of some of the text, and the games in it.
    struct Block {
        std::uint64_t offset = 0; ///< Of `text` in the stream.
        std::string text;
        std::vector<ParsedGame> games; ///< Those beyond `count` are kept for their memory.
        std::size_t count = 0;

        void read_games(bool strict);
        std::uint64_t offset_of(const ParsedGame& game) const {
            return offset + (game.text.data() - text.data());
        }
    };

    void take_next_block();

    TextStream& stream_;
    bool strict_;
    Block current_;
    std::size_t passed_ = 0; ///< The games of `current_` that the stream has left behind.
    /// The bytes between two blocks, which the caller reads. It adapts so that neither thread
    /// waits.
    std::size_t gap_ = std::size_t{128} << 10;
    /// Where the next block begins. Short texts end before that, and so never start a thread.
    std::uint64_t next_offset_ = std::uint64_t{256} << 10;
    std::future<Block> next_;
};

} // namespace hexarena
