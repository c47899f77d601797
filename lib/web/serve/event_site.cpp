#include "lib/web/serve/event_site.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/base/core/random.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/store/database.hpp"
#include "lib/web/report/event_data.hpp"
#include "lib/web/report/report.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;
using SharedText = std::shared_ptr<const std::string>;
using SiteClock = std::chrono::steady_clock;

constexpr std::int64_t games_in_part = 250;
constexpr std::string_view games_path = "/games/";
constexpr std::chrono::seconds longest_silence{15}; ///< Of a page that is still open.

SharedText share(std::string text) {
    return std::make_shared<const std::string>(std::move(text));
}

} // namespace

/// A value that is made again when it is asked for and has become stale, but at most for a quarter
/// of the time. Meanwhile other threads get the last one.
template <typename Value>
class PacedValue {
public:
    using Shared = std::shared_ptr<const Value>;

    Shared get(const std::function<bool(const Value&)>& is_stale,
               const std::function<Value()>& make) {
        std::unique_lock making(making_, std::try_to_lock);
        if (!making.owns_lock()) {
            if (Shared value = last()) {
                return value;
            }
            making.lock();
        }
        const auto start = SiteClock::now();
        if (const Shared value = last(); !value || (start >= next_ && is_stale(*value))) {
            Shared made = std::make_shared<const Value>(make());
            next_ = start + std::max<SiteClock::duration>(std::chrono::milliseconds(150),
                                                          4 * (SiteClock::now() - start));
            const std::scoped_lock lock(reading_);
            value_ = std::move(made);
        }
        return last();
    }

    /// Waits for any making under way, and lets the next one start at once.
    void hurry() {
        const std::scoped_lock making(making_);
        next_ = {};
    }

    Shared last() const {
        const std::scoped_lock lock(reading_);
        return value_;
    }

private:
    std::mutex making_;
    mutable std::mutex reading_;
    Shared value_;
    SiteClock::time_point next_;
};

struct LiveEdition {
    std::string revision;
    EventProgress progress;
    SharedText json;
};

struct ReportEdition {
    std::string revision;
    SharedText page;
    SharedText json;
    /// The list of games, by the hash of each part; so a browser loads only the parts that change.
    std::map<std::string, SharedText, std::less<>> parts;
    std::map<std::string, SharedText, std::less<>> earlier_parts;
};

struct StatusEdition {
    std::string revision;
    ordered_json json;
};

namespace {

/// Moves the list of games from `data` into the parts of `edition`.
void split_games(ordered_json& data, ReportEdition& edition) {
    std::map<std::int64_t, ordered_json> parts;
    for (ordered_json& game : std::exchange(data["games"]["list"], ordered_json::array())) {
        const std::int64_t number = game["number"];
        parts[number / games_in_part].push_back(std::move(game));
    }
    ordered_json names = ordered_json::array();
    for (const auto& [number, games] : parts) {
        std::string text = json_text(games);
        const std::string name = fmt::format("{:016x}.json", derive_seed(0, text));
        edition.parts[name] = share(std::move(text));
        names.push_back(name);
    }
    data["gameParts"] = std::move(names);
}

} // namespace

class EventSite::Implementation {
public:
    Implementation(const std::filesystem::path& database, bool shows_commands)
        : database_(absolute(database)), shows_commands_(shows_commands), reader_(database_) {}

    WebReply answer(const std::string& path) {
        try {
            return route(path);
        } catch (const std::exception& error) {
            return text_reply(503, shows_commands_ ? error.what()
                                                   : "The tournament cannot be read at present.");
        }
    }

    void wait_for_spectators() {
        if (last_poll_.load() == SiteClock::time_point{}) {
            return;
        }
        // Here, since on a busy machine the server's own threads could take too long over it.
        live_.hurry();
        report_.hurry();
        answer("/data.json");

        // A page asks for news again only when it has loaded what the last news announced. So one
        // poll proves nothing, however late it comes, but later ones with no load between them do.
        const auto give_up = SiteClock::now() + std::chrono::seconds(30);
        SiteClock::time_point first_poll_since_load;
        while (SiteClock::now() < std::min(give_up, last_poll_.load() + longest_silence)) {
            const SiteClock::time_point poll = last_poll_;
            if (first_poll_since_load < last_load_.load()) {
                first_poll_since_load = poll;
            } else if (poll > first_poll_since_load + std::chrono::seconds(2)) {
                return;
            }
            std::this_thread::sleep_for(Seconds(0.1));
        }
    }

private:
    WebReply route(const std::string& path) {
        if (path == "/") {
            return {.type = "text/html", .body = report()->page};
        }
        if (path == "/data.json") {
            const SharedText text = report()->json;
            last_load_ = SiteClock::now();
            return {.type = "application/json", .body = text};
        }
        if (path == "/live.json") {
            last_poll_ = SiteClock::now();
            return {.type = "application/json", .body = live()->json};
        }
        if (path == "/status.json") {
            const auto text = status_text_.get([](const std::string&) { return true; },
                                               [this] { return status_text(); });
            return {.type = "application/json", .body = text};
        }
        if (const auto edition = report_.last(); edition && path.starts_with(games_path)) {
            for (const auto* parts : {&edition->parts, &edition->earlier_parts}) {
                if (const auto part = parts->find(path.substr(games_path.size()));
                    part != parts->end()) {
                    last_load_ = SiteClock::now();
                    return {
                        .type = "application/json", .body = part->second, .never_changes = true};
                }
            }
        }
        return text_reply(404, "There is no such page.");
    }

    std::shared_ptr<const LiveEdition> live() {
        return live_.get([](const LiveEdition&) { return true; },
                         [this] {
                             const TournamentStatus& status = reader_.read();
                             const ordered_json json{{"revision", reader_.revision()},
                                                     {"progress", progress_data(status)}};
                             return LiveEdition{reader_.revision(), status.progress,
                                                share(json_text(json))};
                         });
    }

    std::shared_ptr<const ReportEdition> report() {
        const auto now = live();
        return report_.get(
            [&](const ReportEdition& edition) { return edition.revision != now->revision; },
            [&] { return make_report_edition(now->revision); });
    }

    /// The revision is from before the games are read, so a game that ends meanwhile makes it
    /// stale.
    ReportEdition make_report_edition(const std::string& revision) const {
        ReportEdition edition{revision};
        if (const auto earlier = report_.last()) {
            edition.earlier_parts = earlier->parts;
        }
        std::string first_error;
        ordered_json data =
            tournament_report_data(database_, {.shows_commands = shows_commands_}, first_error);
        data["revision"] = revision;
        split_games(data, edition);
        edition.page = share(render_report(data));
        data.erase("text");
        edition.json = share(json_text(data));
        return edition;
    }

    std::string status_text() {
        const auto now = live();
        const auto make = [&] {
            Database database(database_, Database::Access::read);
            TournamentStatus status = load_status(database);
            if (!shows_commands_) {
                hide_commands(status.events);
                status.tallies.hosts.clear();
            }
            return StatusEdition{now->revision, status_json(status)};
        };
        ordered_json json =
            status_
                .get(
                    [&](const StatusEdition& edition) { return edition.revision != now->revision; },
                    make)
                ->json;
        if (!json["complete"] && now->progress.state != EventState::finished) {
            json["state"] = name_of(now->progress.state);
            json["playing"] = playing_json(now->progress.playing);
        }
        return json_text(json) + '\n';
    }

    std::filesystem::path database_;
    bool shows_commands_;
    StandingsReader reader_; ///< Used only in making `live_`.
    PacedValue<LiveEdition> live_;
    PacedValue<ReportEdition> report_;
    PacedValue<StatusEdition> status_;
    PacedValue<std::string> status_text_;
    std::atomic<SiteClock::time_point> last_poll_{};
    std::atomic<SiteClock::time_point> last_load_{}; ///< Of the report's data or a part of it.
};

EventSite::EventSite(const std::filesystem::path& database, bool shows_commands)
    : implementation_(std::make_unique<Implementation>(database, shows_commands)) {}

EventSite::~EventSite() = default;

WebReply EventSite::answer(const std::string& path) {
    return implementation_->answer(path);
}

void EventSite::wait_for_spectators() {
    implementation_->wait_for_spectators();
}

} // namespace hexarena
