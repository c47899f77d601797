#include "lib/cluster/commands.hpp"

#include <iostream>

#include "lib/cluster/cluster_plan.hpp"
#include "lib/cluster/cluster_status.hpp"
#include "lib/tournament/status_output.hpp"

namespace hexarena {

int run_from_flags(const RunFlags& flags, RunOptions options) {
    if (options.database.empty()) {
        options.database = default_database(flags);
    }
    TournamentConfig config = make_config(flags);
    if (config.executor) {
        options.remote = plan_cluster_run(config, options.database);
    }
    return run_tournament(std::move(config), options);
}

int print_status(const std::filesystem::path& path, OutputFormat format) {
    Database database(path, Database::Access::read);
    TournamentStatus status = load_status(database);
    status.remote = survey_cluster(database);
    write_status(status, format, std::cout, std::cerr);
    return 0;
}

} // namespace hexarena
