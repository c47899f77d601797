#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hexarena::gtp {

/// What came back for one command.
struct Reply {
    enum class Kind {
        success,
        failure,
        garbage, ///< A line of other text, where a reply should start.
    };

    Kind kind = Kind::success;
    std::string text; ///< Valid UTF-8, without the mark, the id and surrounding white space.

    bool operator==(const Reply&) const = default;
};

/// Cuts an engine's output into replies, however the bytes arrive, in time linear in their number.
class ReplyReader {
public:
    void feed(std::string_view bytes);

    /// The next complete reply, if there is one.
    std::optional<Reply> next();

    /// The same, but only if it is a line of other text.
    std::optional<Reply> next_garbage();

    /// What has been fed and is not yet part of a complete reply.
    std::string_view pending() const { return buffer_; }

private:
    /// Nothing until the first line is complete.
    std::optional<bool> is_at_reply();

    std::string buffer_;
    std::size_t searched_ = 0;       ///< No reply ends before this offset.
    std::size_t first_line_end_ = 0; ///< 0 until it has come.
};

} // namespace hexarena::gtp
