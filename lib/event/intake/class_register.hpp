#pragma once

// What `intake` remembers of a class, so that it can tell a student's new work from the old, and
// the lecturer's edits from its own entries.

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "lib/event/intake/class_list.hpp"
#include "lib/event/intake/platform_names.hpp"

namespace hexarena {

struct RegisteredStudent {
    /// For one who has handed in nothing, the name and the number of the class list.
    Sender sender;
    std::string submission;            ///< Its folder, as the tournament file names it.
    std::vector<std::string> versions; ///< The hash of each that was taken in; the present is last.
    nlohmann::ordered_json entry;      ///< As `intake` last made it, without the lecturer's edits.
    std::string attempt;               ///< Of the present version, as in `PlatformName`.
};

struct ClassRegister {
    std::vector<RegisteredStudent> students;
    std::vector<ListedStudent> class_list;
    std::string protocol; ///< The one that the course prescribes, if any.

    /// An empty one if there is no such file. Throws `Error` for a damaged one.
    static ClassRegister load(const std::filesystem::path& path);
    void save(const std::filesystem::path& path) const;
};

} // namespace hexarena
