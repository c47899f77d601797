#include "lib/base/os/temporary_folder.hpp"

#include <cstdlib>
#include <string>
#include <system_error>

#include "lib/base/os/descriptor.hpp"

namespace hexarena {

TemporaryFolder::TemporaryFolder() {
    std::error_code unusable;
    const std::filesystem::path usual = std::filesystem::temp_directory_path(unusable);
    const std::filesystem::path parent = unusable ? "/tmp" : absolute(usual);
    std::string pattern = parent / "hexarena-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) {
        throw_system_error("cannot make a folder in " + parent.string());
    }
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code left_behind;
    remove_all(path_, left_behind);
}

} // namespace hexarena
