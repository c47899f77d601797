#include "formats/source/overwrite_checks.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "formats/games/correction_sheet.hpp"
#include "formats/games/registry.hpp"
#include "formats/source/input.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {

namespace fs = std::filesystem;

namespace {

std::string head_of(const fs::path& path, std::size_t size = std::size_t{1} << 20) {
    std::string head(size, '\0');
    std::ifstream file(path);
    head.resize(file.read(head.data(), std::ssize(head)).gcount());
    return head;
}

/// Whether `path` is an SQLite database, or a file that SQLite keeps beside one. This process must
/// not have it open; see `Database`.
bool is_part_of_database(const fs::path& path) {
    std::error_code ignored;
    const std::string name = fs::weakly_canonical(path, ignored);
    const auto is_database_without = [&](std::string_view suffix) {
        if (!name.ends_with(suffix)) {
            return false;
        }
        const fs::path database = name.substr(0, name.size() - suffix.size());
        return fs::is_regular_file(database, ignored) && Input::is_database(head_of(database, 16));
    };
    return is_database_without("") ||
           std::ranges::any_of(database_companion_suffixes, is_database_without);
}

/// The writable format that a text is in. Some are read as part of another, and so are told apart
/// here.
std::optional<RecordFormat> written_format_of(std::string_view head) {
    using enum RecordFormat;
    ByteStream bytes(head);
    TextStream text(bytes);
    const GameFormat* recognised = recognise_format(text);
    const auto format = recognised ? parse_record_format(recognised->name) : std::nullopt;
    const std::string_view start = text.peek(head.size());
    const auto holds = [&](std::string_view part) { return start.find(part) != start.npos; };
    if (format == sgf && !holds("GM[") && (holds("SO[") || !holds("AP["))) {
        return hsgf;
    }
    if (format == moves && holds("://")) {
        return holds("trmph") ? trmph : hexworld;
    }
    return format;
}

bool would_replace_file(const OutputFile& output) {
    std::error_code ignored;
    return !output.is_forced && output.names_file() && fs::is_regular_file(output.path, ignored);
}

[[noreturn]] void refuse(const OutputFile& output, std::string_view cause) {
    throw UsageError(
        fmt::format("{} {}; write to another place, or pass --force", output.path.string(), cause));
}

} // namespace

OutputKind report_kind() {
    return {"a report", [](std::string_view head) { return head.starts_with(report_signature); }};
}

OutputKind games_kind(RecordFormat format) {
    return {fmt::format("a file of games as {}", name_of(format)), [format](std::string_view head) {
                return written_format_of(head) == format && !is_correction_sheet(head);
            }};
}

void OutputFile::require_replaceable(const OutputKind& kind,
                                     const std::vector<std::string>& sources) const {
    std::ranges::for_each(sources, [this](const std::string& source) { require_outside(source); });
    if (!is_forced && names_file() && is_part_of_database(path)) {
        refuse(*this, "holds a database, which would be lost");
    }
    std::error_code ignored;
    if (would_replace_file(*this) && fs::file_size(path, ignored) > 0 &&
        !kind.recognises(head_of(path))) {
        refuse(*this, fmt::format("is not {}, and would be lost", kind.name));
    }
}

void OutputFile::require_outside(const std::string& source) const {
    // A report is never read as a source.
    if (would_replace_file(*this) && lies_in_source(path, source) &&
        head_of(path, report_signature.size()) != report_signature) {
        refuse(*this, "is part of the input and would be replaced");
    }
}

void OutputFile::require_nothing_to_lose(std::string_view text) const {
    if (would_replace_file(*this) && !text.starts_with(head_of(path, text.size() + 1))) {
        refuse(*this, "is left as it was, since there is no game to write");
    }
}

bool lies_in_source(const fs::path& path, const std::string& source) {
    std::error_code ignored;
    const fs::path place = source == "-" ? "/dev/stdin" : source;
    for (fs::path above = fs::weakly_canonical(fs::absolute(path), ignored);;
         above = above.parent_path()) {
        if (fs::equivalent(above, place, ignored)) {
            return true;
        }
        if (above == above.parent_path()) {
            return false;
        }
    }
}

} // namespace hexarena
