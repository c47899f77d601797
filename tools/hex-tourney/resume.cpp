#include <filesystem>

#include "lib/event/run/requests.hpp"
#include "tools/common/options.hpp"
#include "tools/common/program.hpp"
#include "tools/hex-tourney/submit_request.hpp"

namespace hexarena {
namespace {

int resume_run(const std::filesystem::path& database) {
    return submit_request(database, ResumeRequest());
}

} // namespace

ToolCommand resume_command() {
    return {.name = "resume",
            .place = 150,
            .summary = "Let a paused run go on",
            .examples = "hex-tourney resume league.db",
            .define = options_and_work(add_database_argument, resume_run)};
}

} // namespace hexarena
