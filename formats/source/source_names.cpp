#include "formats/source/source_names.hpp"

#include <set>
#include <utility>

namespace hexarena {

SourceNames::SourceNames(const std::vector<std::string>& sources)
    : has_several_(sources.size() > 1) {
    std::set<std::filesystem::path> paths;
    for (const std::string& source : sources) {
        paths.insert(absolute_of(source));
    }
    for (const std::filesystem::path& path : paths) {
        for (std::filesystem::path above = path; above.has_relative_path();) {
            above = above.parent_path();
            ++uses_[path.lexically_relative(above)];
        }
    }
}

GamePlace SourceNames::place_to_remember(const SourceGame& game) {
    if ((!has_several_ && game.found_in.empty()) || game.file.starts_with('<')) {
        return {};
    }
    if (std::exchange(file_, game.file) != game.file) {
        name_ = label_from(
            short_name(file_, game.found_in.empty() ? file_ : std::string(game.found_in)));
    }
    return {name_, game.number};
}

std::filesystem::path SourceNames::absolute_of(const std::string& name) const {
    return (working_folder_ / name / "").lexically_normal().parent_path();
}

std::string SourceNames::short_name(const std::string& file, const std::string& source) const {
    const std::filesystem::path typed = std::filesystem::path(file).lexically_normal();
    if (typed.is_relative() && *typed.begin() != "..") {
        return typed;
    }
    const std::filesystem::path whole = absolute_of(source);
    std::filesystem::path above = whole.parent_path();
    const auto is_shared = [&] {
        const auto uses = uses_.find(whole.lexically_relative(above));
        return uses != uses_.end() && uses->second > 1;
    };
    while (above.has_relative_path() && is_shared()) {
        above = above.parent_path();
    }
    return absolute_of(file).lexically_relative(above);
}

} // namespace hexarena
