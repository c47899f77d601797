#include "lib/base/messages/findings.hpp"

#include <algorithm>

#include "lib/base/messages/phrases.hpp"

namespace hexarena {

void Findings::add(const Check& check, std::size_t offset, std::string_view message, int move) {
    if (!wants(check)) {
        return;
    }
    const int most_kept = check.level == CheckLevel::fault ? 5 : 1;
    int kept = 0;
    for (Finding& finding : found_) {
        if (finding.check.code == check.code && finding.check.level == check.level &&
            ++kept == most_kept) {
            ++finding.repeats;
            return;
        }
    }
    found_.push_back({check, offset, std::string(message), move, 0});
}

void Findings::remove(const Check& check, const std::function<bool(std::size_t)>& stays) {
    std::erase_if(found_, [&](const Finding& finding) {
        return finding.check.code == check.code && !(stays && stays(finding.offset));
    });
}

bool Findings::has(const Check& check) const {
    return std::ranges::any_of(
        found_, [&](const Finding& finding) { return finding.check.code == check.code; });
}

std::string_view Findings::first_error() const {
    for (const Finding& finding : found_) {
        if (severity_of(finding.check) == Severity::error) {
            return finding.check.code;
        }
    }
    return {};
}

std::vector<Diagnostic> Findings::diagnostics(std::string_view text, TextPosition start) const {
    std::vector<Finding> in_order = found_;
    std::ranges::stable_sort(in_order, {}, &Finding::offset);
    std::vector<Diagnostic> diagnostics;
    for (const Finding& finding : in_order) {
        Diagnostic& diagnostic = diagnostics.emplace_back(
            Diagnostic{.severity = severity_of(finding.check),
                       .code = std::string(finding.check.code),
                       .message = finding.message,
                       .position = advanced(start, text.substr(0, finding.offset)),
                       .move = finding.move});
        diagnostic.quote(text, finding.offset);
        if (finding.repeats > 0) {
            diagnostic.message += " (and " + counted(finding.repeats, "more time") + ')';
        }
    }
    return diagnostics;
}

Severity Findings::severity_of(const Check& check) const {
    const bool error =
        check.level == CheckLevel::fault || (strict_ && check.level != CheckLevel::oddity);
    return error ? Severity::error : Severity::warning;
}

} // namespace hexarena
