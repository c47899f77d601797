#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace hexarena {

/// A window that moves over bytes from anywhere. Its memory follows the longest `peek`.
class ByteStream {
public:
    /// Fills some of the space and returns how much, which is 0 only at the end. May throw `Error`.
    using Read = std::function<std::size_t(std::span<char>)>;

    explicit ByteStream(Read read) : read_(std::move(read)) {}

    /// Over a copy of `bytes`.
    explicit ByteStream(std::string_view bytes) : buffer_(bytes), end_(bytes.size()) {}

    /// The next bytes: `count` or more, unless the stream ends before. Valid until the next `peek`.
    std::string_view peek(std::size_t count) {
        if (end_ - begin_ < count && read_) {
            fill(count);
        }
        return {buffer_.data() + begin_, end_ - begin_};
    }

    /// Moves past bytes that `peek` has shown.
    void skip(std::size_t count) { begin_ += count; }

    /// Whether the last `peek` showed all that is left.
    bool is_drained() const { return !read_; }

    /// Takes bytes out, as a `Read` does.
    std::size_t read(std::span<char> space);

    /// Why the stream ended early, or empty. An `Error` from `Read` ends the stream instead of
    /// passing through, so that what came before it is still read.
    const std::string& failure() const { return failure_; }

private:
    void fill(std::size_t count);

    Read read_; ///< Empty after the end.
    std::string buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    std::string failure_;
};

} // namespace hexarena
