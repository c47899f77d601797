#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "lib/web/serve/web_server.hpp"

namespace hexarena {

/// What the web view of a tournament answers: the report's page, and the data from which that keeps
/// itself up to date. Each answer is made only when somebody asks, and is shared by all who do.
class EventSite {
public:
    /// Unless `shows_commands` is set, no answer has a command line or a path.
    EventSite(const std::filesystem::path& database, bool shows_commands);
    EventSite(const EventSite&) = delete;
    EventSite& operator=(const EventSite&) = delete;
    ~EventSite();

    /// May be called on many threads at once.
    WebReply answer(const std::string& path);

    /// Returns when the open pages have loaded the latest results, or after half a minute.
    void wait_for_spectators();

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

} // namespace hexarena
