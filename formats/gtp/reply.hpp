#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hexarena::gtp {

/// An engine's reply to one command.
struct Reply {
    enum class Kind {
        success,
        failure,
        garbage, ///< A line of other text, where a reply should start.
    };

    Kind kind = Kind::success;
    std::string text; ///< Valid UTF-8, without `=` or `?`, the id and surrounding white space.

    bool operator==(const Reply&) const = default;
};

/// Splits an engine's output into replies. The bytes may arrive in pieces of any size, and take
/// linear time in all.
class ReplyReader {
public:
    void feed(std::string_view bytes);

    /// By default a line of nothing but spaces ends a reply like an empty one. After this it is
    /// dropped, as suits an engine that writes it for an empty line within a reply.
    void skip_lines_of_spaces() { skips_lines_of_spaces_ = true; }

    /// The next complete reply, if there is one.
    std::optional<Reply> next();

    /// As `next`, but returns only a line of other text, and leaves a real reply pending.
    std::optional<Reply> next_garbage();

    /// Text without a line break, such as a progress bar, may have stood before a reply. This
    /// returns what would then be the reply, once the empty line after it has been reached. It may
    /// as well be debug output. Until it is taken, `next` and `next_garbage` return nothing.
    std::optional<Reply> take_hidden_reply();
    bool has_hidden_reply() const { return hidden_.has_value(); }

    /// What has been fed and is not yet part of a complete reply.
    std::string_view pending() const { return buffer_; }

private:
    /// Whether the buffer begins with a reply. Returns nothing until its first line is complete,
    /// and while a hidden reply waits.
    std::optional<bool> is_at_reply();

    void note_garbage(std::string_view line);

    bool skips_lines_of_spaces_ = false;
    std::string buffer_;
    /// Of the other text since the last empty line, what follows the last `=`.
    std::optional<std::string> after_mark_;
    std::optional<Reply> hidden_;
    std::size_t searched_ = 0;       ///< No reply ends before this offset.
    std::size_t first_line_end_ = 0; ///< 0 until the first line is complete.
};

} // namespace hexarena::gtp
