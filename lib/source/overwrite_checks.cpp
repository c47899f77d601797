#include "lib/source/overwrite_checks.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "lib/core/error.hpp"
#include "lib/os/file.hpp"
#include "lib/source/input.hpp"

namespace hexarena {

namespace fs = std::filesystem;

namespace {

std::string head_of(const fs::path& path, std::size_t size) {
    std::string head(size, '\0');
    std::ifstream(path).read(head.data(), std::ssize(head));
    return head;
}

bool holds_report(const fs::path& path) {
    return head_of(path, report_signature.size()) == report_signature;
}

} // namespace

bool names_file(const fs::path& output) {
    return !output.empty() && output != "-";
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

void require_distinct_output(const fs::path& output, const std::vector<std::string>& sources) {
    std::error_code ignored;
    if (!names_file(output) || !fs::is_regular_file(output, ignored)) {
        return;
    }
    for (const std::string& source : sources) {
        if (lies_in_source(output, source) && !holds_report(output)) {
            throw UsageError(fmt::format("{} is part of the input and would be replaced; write to "
                                         "another place",
                                         output.string()));
        }
    }
    if (is_part_of_database(output)) {
        throw UsageError(output.string() +
                         " holds a database, which would be lost; write to another place");
    }
}

} // namespace hexarena
