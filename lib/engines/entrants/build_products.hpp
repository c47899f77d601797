#pragma once

#include <filesystem>
#include <vector>

#include "lib/base/core/command_line.hpp"

namespace hexarena {

/// Brings out of a build's sandbox what it makes beyond the entrant's own folder, such as the
/// program for a submission that is a single file. Nothing else that it writes there is kept.
class BuildProducts {
public:
    /// Changes `build` so that it ends by copying `products` to a hidden folder, which this object
    /// owns. Does nothing for a build without a sandbox.
    BuildProducts(std::vector<std::filesystem::path> products, Launch& build);
    BuildProducts(const BuildProducts&) = delete;
    BuildProducts& operator=(const BuildProducts&) = delete;
    ~BuildProducts();

    /// Puts those that were made into their places. Throws `std::filesystem::filesystem_error`.
    void deliver() const;

private:
    std::vector<std::filesystem::path> products_;
    std::filesystem::path stage_;
};

} // namespace hexarena
