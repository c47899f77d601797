#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <utility>

#include "lib/base/messages/diagnostic.hpp"

namespace hexarena {

/// Prints diagnostics for people. With `fold`, only the first few of each code are printed, and the
/// rest are counted.
class DiagnosticPrinter {
public:
    struct Style {
        bool excerpts = false; ///< Also print the source line, with a caret.
        bool colour = false;
        bool fold = true;
    };

    /// Prints to standard error, with excerpts and colour if that is a terminal.
    explicit DiagnosticPrinter(bool fold = true);
    DiagnosticPrinter(std::ostream& out, Style style) : out_(out), style_(style) {}

    void print(const Diagnostic& diagnostic);

    /// A sink that calls `print`. It must not outlive the printer.
    DiagnosticSink sink();

    /// Prints how many diagnostics were not shown, and resets the counts.
    void finish();

private:
    std::ostream& out_;
    Style style_;
    std::map<std::pair<Severity, std::string>, std::int64_t> counts_;
};

/// Writes text and a line break to standard error, with control characters made printable. It can
/// serve as a `NoticeSink`.
void print_notice(const std::string& text);

} // namespace hexarena
