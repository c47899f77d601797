#pragma once

#include <iosfwd>
#include <map>

#include "lib/messages/diagnostic.hpp"

namespace hexarena {

/// Prints diagnostics for people, and folds the repeats of each code into a count.
class DiagnosticPrinter {
public:
    struct Style {
        bool excerpts = false; ///< The source line, with a caret.
        bool colour = false;
        bool fold = true;
    };

    /// To standard error, with excerpts and colour if that is a terminal.
    explicit DiagnosticPrinter(bool fold = true);
    DiagnosticPrinter(std::ostream& out, Style style) : out_(out), style_(style) {}

    void print(const Diagnostic& diagnostic);

    /// Calls `print`. Valid as long as the printer is.
    DiagnosticSink sink();

    /// Says how many diagnostics were folded, and starts afresh.
    void finish();

private:
    std::ostream& out_;
    Style style_;
    std::map<std::pair<Severity, std::string>, std::int64_t> counts_;
};

/// Writes lines that may hold a user's text to standard error. It serves as a `NoticeSink`.
void print_notice(const std::string& text);

} // namespace hexarena
