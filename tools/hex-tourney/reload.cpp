#include <filesystem>

#include "lib/event/run/requests.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/submit_request.hpp"

namespace hexarena {
namespace {

int reload_run(const std::filesystem::path& database) {
    return submit_request(database, ReloadRequest());
}

} // namespace

ToolCommand reload_command() {
    return {.name = "reload",
            .place = 160,
            .summary = "Make a run read its file again, and take in new engines",
            .examples = "hex-tourney reload league.db",
            .define = options_and_work(add_database_argument, reload_run)};
}

} // namespace hexarena
