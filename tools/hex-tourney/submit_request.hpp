#pragma once

#include <filesystem>

#include "lib/event/run/requests.hpp"
#include "lib/event/store/database.hpp"
#include "lib/web/report/live_report.hpp"
#include "tools/common/diagnostic_printer.hpp"

namespace hexarena {

/// Has an organiser's request carried out, by the run if one is going, and prints the event that
/// was recorded. Returns the exit status.
inline int submit_request(const std::filesystem::path& database, const OrganiserRequest& request) {
    print_notice(submit(database, request, print_notice,
                        [](Database& changed) { rewrite_kept_report(changed, print_notice); }));
    return 0;
}

} // namespace hexarena
