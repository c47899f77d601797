#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "formats/text/position.hpp"

namespace hexarena {

enum class Severity : std::uint8_t { warning, error };

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

/// An error or warning about a user's file. Its texts may hold any bytes; `to_string` escapes them.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string code;    ///< A stable identifier, such as `result-mismatch`.
    std::string message; ///< What is wrong, and why.
    std::string file;
    TextPosition position;
    std::int64_t game = 0; ///< Counted from 1 in its file; 0 if it is not about one game.
    int move = 0;          ///< Counted from 1; 0 if it is not about one move.
    std::string excerpt;   ///< The source line around the place, if known.
    std::size_t caret = 0; ///< The place, as an offset into `excerpt`.

    /// Fills `excerpt` and `caret` from the line of `text` that holds `offset`.
    void quote(std::string_view text, std::size_t offset);
};

using DiagnosticSink = std::function<void(const Diagnostic&)>;

/// Receives a sentence that the user should see at once, such as the reason for a long wait.
using NoticeSink = std::function<void(const std::string&)>;

/// Formats it as `FILE:LINE:COLUMN: error: game 3, move 7: message [code]`, with control characters
/// escaped.
std::string to_string(const Diagnostic& diagnostic, bool colour = false);

} // namespace hexarena
