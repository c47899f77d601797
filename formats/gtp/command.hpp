#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena::gtp {

/// One line from a controller: `[id] name arguments`.
struct Command {
    std::string id; ///< Digits, or empty.
    std::string name;
    std::vector<std::string> arguments;

    bool operator==(const Command&) const = default;
};

/// Splits a controller's output into commands. The bytes may arrive in pieces of any size. Control
/// characters, comments and blank lines are dropped, and a line is cut off after `longest_line`
/// bytes.
class CommandReader {
public:
    static constexpr std::size_t longest_line = 4096;

    void feed(std::string_view bytes);

    /// The next complete command, if there is one.
    std::optional<Command> next();

private:
    std::string buffer_;
    std::size_t start_ = 0;       ///< The offset of the first line that `next` has not read.
    std::size_t line_length_ = 0; ///< The length so far of the line being fed.
    bool in_comment_ = false;
};

/// Appends the reply to `command`, with its `=` or `?`, its id and the closing empty line. Empty
/// lines in `text` are dropped, since they would end the reply.
void append_reply(std::string& output, const Command& command, bool success, std::string_view text);

} // namespace hexarena::gtp
