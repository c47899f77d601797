#pragma once

#include <optional>
#include <string>

#include "formats/source/input.hpp"
#include "formats/source/source_options.hpp"
#include "lib/ratings/lists/calendar.hpp"

namespace hexarena {

/// Dates Little Golem's games for a selection, as ratings date them.
class SiteDates {
public:
    /// The record's date or, for an undated game with a number of the site, an estimate. Empty if
    /// there is neither. The first such game makes it read all sources for their monthly events,
    /// pipes from `copies`, and tell `report` how the games are dated.
    std::string date_of(const GameRecord& record, const SourceOptions& options, PipeCopies& copies,
                        const DiagnosticSink& report);

    /// The calendar of those estimates, once there has been one.
    const std::optional<SiteCalendar>& calendar() const { return calendar_; }

private:
    std::optional<SiteCalendar> calendar_;
};

} // namespace hexarena
