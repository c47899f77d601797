#pragma once

#include <string>
#include <unordered_map>

#include "formats/source/source_options.hpp"
#include "lib/game/record/game_record.hpp"

namespace hexarena {

/// The players who reach `Selection::least_rating`.
class StrongPlayers {
public:
    /// Rates all games of the sources, whatever the selection, as `hex-rate table` does. It tells
    /// `options.notify` what it found, and `report` of ratings that cannot be compared.
    StrongPlayers(const SourceOptions& options, const DiagnosticSink& report);

    /// Whether both players are among them. One without a rated game is not.
    bool played(const GameRecord& record) const;

private:
    using Verdicts = std::unordered_map<std::string, bool>;

    bool is_strong(const std::string& name, const std::string& program) const;

    Verdicts by_name_;
    Verdicts by_program_;     ///< A program that was entered under two names is rated under one.
    Verdicts by_folded_name_; ///< So are the spellings of a typed name.
};

} // namespace hexarena
