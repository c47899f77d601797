#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "formats/source/source_reader.hpp"

namespace hexarena {

/// The names under which a merged archive remembers its games' files. An archive may be published,
/// so a path that is absolute or leads out of the working folder keeps only as many of the folders
/// above its source as tell that source from the others.
class SourceNames {
public:
    explicit SourceNames(const std::vector<std::string>& sources);

    /// Has no file for a game from a pipe or a URL, or from the only file that is read.
    GamePlace place_to_remember(const SourceGame& game);

private:
    std::filesystem::path absolute_of(const std::string& name) const;
    std::string short_name(const std::string& file, const std::string& source) const;

    std::filesystem::path working_folder_ = std::filesystem::current_path();
    bool has_several_;
    /// How many different sources have a path that ends so.
    std::map<std::filesystem::path, int> uses_;
    std::string file_;
    std::string name_; ///< Of that file.
};

} // namespace hexarena
