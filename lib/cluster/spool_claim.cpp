#include "lib/cluster/spool_claim.hpp"

#include <fmt/format.h>

#include "lib/os/file.hpp"
#include "lib/store/inquiries.hpp"

namespace hexarena {
namespace {

std::filesystem::path establish_spool(const std::filesystem::path& path,
                                      const std::filesystem::path& folder) {
    try {
        if (!exists(path)) {
            remove(path); // A link whose folder has gone.
            create_directories(path.parent_path());
            create_directories(folder.empty() ? path : folder / path.filename());
            if (!exists(path)) {
                create_directory_symlink(folder / path.filename(), path);
            }
        }
        return canonical(path);
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(fmt::format("cannot make {}, to share with the nodes: {}",
                                error.path1().string(), error.code().message()));
    }
}

} // namespace

std::filesystem::path spool_path(Database& database) {
    return (canonical(database.path()) += ".slurm") / load_uid(database);
}

SpoolClaim::SpoolClaim(Database& database, const std::filesystem::path& folder)
    : path_(spool_path(database)), spool_(establish_spool(path_, folder)) {
    auto lock = try_to_lock(spool_.root() / "lock");
    if (!lock) {
        throw UsageError(fmt::format("{} is in use by a copy of {}; give one of them another "
                                     "\"folder\"",
                                     spool_.root().string(), database.path().string()));
    }
    lock_ = std::move(*lock);
    spool_.prepare();
}

void SpoolClaim::clear_away() {
    lock_.close(); // NFS cannot remove a folder while a file in it is open.
    spool_.remove_all();
    std::error_code ignored;
    remove(path_, ignored);
    remove(path_.parent_path(), ignored);
}

} // namespace hexarena
