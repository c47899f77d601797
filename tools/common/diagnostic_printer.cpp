#include "tools/common/diagnostic_printer.hpp"

#include <iostream>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {
namespace {

constexpr std::int64_t most_shown(Severity severity) {
    return severity == Severity::error ? 20 : 5;
}

std::string excerpt_with_caret(const Diagnostic& diagnostic) {
    const int indent = display_width(printable(diagnostic.excerpt.substr(0, diagnostic.caret)));
    return fmt::format("    {}\n    {}^\n", printable(diagnostic.excerpt),
                       std::string(indent, ' '));
}

} // namespace

DiagnosticPrinter::DiagnosticPrinter(bool fold)
    : DiagnosticPrinter(std::cerr,
                        {is_terminal(Stream::error), wants_colour(Stream::error), fold}) {}

void DiagnosticPrinter::print(const Diagnostic& diagnostic) {
    if (style_.fold &&
        ++counts_[{diagnostic.severity, diagnostic.code}] > most_shown(diagnostic.severity)) {
        return;
    }
    std::string text = to_string(diagnostic, style_.colour) + '\n';
    if (style_.excerpts && !diagnostic.excerpt.empty()) {
        text += excerpt_with_caret(diagnostic);
    }
    out_ << text;
}

DiagnosticSink DiagnosticPrinter::sink() {
    return [this](const Diagnostic& diagnostic) { print(diagnostic); };
}

void DiagnosticPrinter::finish() {
    for (const auto& [kind, count] : counts_) {
        const auto& [severity, code] = kind;
        if (const std::int64_t folded = count - most_shown(severity); folded > 0) {
            out_ << fmt::format("... and {} of this kind; --all-findings shows each [{}]\n",
                                counted(folded, fmt::format("more {}", name_of(severity))), code);
        }
    }
    counts_.clear();
}

void print_notice(const std::string& text) {
    std::cerr << printable_lines(text) + '\n';
}

} // namespace hexarena
