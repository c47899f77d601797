#include "lib/engines/entrants/build_products.hpp"

#include <algorithm>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "lib/base/core/confinement.hpp"
#include "lib/base/os/file.hpp"
#include "lib/base/os/host.hpp"

namespace hexarena {

namespace fs = std::filesystem;

BuildProducts::BuildProducts(std::vector<fs::path> products, Launch& build) {
    if (products.empty() || !build.confinement.sandbox) {
        return;
    }
    products_ = std::move(products);
    SandboxView& view = build.confinement.view;
    const fs::path place = view.own_folder.empty() ? fs::temp_directory_path() : view.own_folder;
    stage_ = canonical(place) / (".hexarena-" + unique_name());
    create_directory(stage_);
    view.own_folder = view.own_folder.empty() ? stage_ : view.own_folder;

    std::string before;
    std::string after;
    for (std::size_t index = 0; index < products_.size(); ++index) {
        const fs::path& product = products_[index];
        // An earlier product would be read-only.
        std::erase_if(view.visible,
                      [&](const fs::path& path) { return lies_within(product, path); });
        if (std::error_code unknown; is_directory(product.parent_path(), unknown)) {
            before += fmt::format("command -p mkdir -p {}; ",
                                  shell_quoted(product.parent_path().native()));
        }
        after += fmt::format("[ ! -e {0} ] || command -p cp -RL {0} {1} || exit; ",
                             shell_quoted(product.native()),
                             shell_quoted((stage_ / std::to_string(index)).native()));
    }
    build.arguments.insert(build.arguments.begin(),
                           {"/bin/sh", "-c", before + R"("$@" || exit; )" + after, "build"});
}

BuildProducts::~BuildProducts() {
    std::error_code ignored;
    remove_all(stage_, ignored);
}

void BuildProducts::deliver() const {
    using enum fs::copy_options;
    for (std::size_t index = 0; index < products_.size() && !is_symlink(stage_); ++index) {
        const fs::path staged = stage_ / std::to_string(index);
        const fs::path& product = products_[index];
        const fs::file_type kind = symlink_status(staged).type();
        if ((kind == fs::file_type::regular || kind == fs::file_type::directory) &&
            (!exists(symlink_status(product)) || symlink_status(product).type() == kind)) {
            create_directories(product.parent_path());
            copy(staged, product, recursive | overwrite_existing | skip_symlinks);
        }
    }
}

} // namespace hexarena
