#pragma once

#include "lib/cluster/spool.hpp"
#include "lib/os/descriptor.hpp"
#include "lib/store/database.hpp"

namespace hexarena {

/// Where a tournament's spool is, or a link to it: `DATABASE.slurm/UID`. So databases that follow
/// one another under one name, or share a folder, never see each other's games.
std::filesystem::path spool_path(Database& database);

/// A coordinator's hold on its spool.
class SpoolClaim {
public:
    /// Takes over the spool that an earlier run left, or makes one: in `folder`, unless that is
    /// empty. Throws `UsageError` if a copy of the database is using it.
    SpoolClaim(Database& database, const std::filesystem::path& folder);

    const Spool& spool() const { return spool_; }

    /// Removes the spool and the way to it.
    void clear_away();

private:
    std::filesystem::path path_;
    Spool spool_;
    Descriptor lock_;
};

} // namespace hexarena
