#include "formats/source/source_reader.hpp"

#include "formats/games/registry.hpp"
#include "formats/games/sgf/annotations.hpp"
#include "formats/games/unreadable.hpp"
#include "formats/source/corrections.hpp"
#include "formats/source/partial_copies.hpp"
#include "formats/source/strong_players.hpp"
#include "formats/text/charset.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/store/entered_records.hpp"
#include "lib/event/store/reader.hpp"
#include "lib/game/record/identity.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

/// Thrown after `stop` to leave a format's reader, which has no other way to end early.
struct ReadingStopped {};

/// Whether something must be known of all games before the first can be judged.
bool needs_first_pass(const SourceOptions& options) {
    return options.selection.unique || options.selection.least_rating ||
           !options.corrections.empty();
}

/// Aliases too keep notes on every game, and so cannot do with a count.
bool may_count_ahead(const SourceOptions& options, const Input& input) {
    return options.only_counts && !needs_first_pass(options) && options.aliases.empty() &&
           input.may_peek_far;
}

bool is_valid(const ParsedGame& game) {
    return game.findings.first_error().empty();
}

} // namespace

SourceReader::SourceReader(SourceOptions options, DiagnosticSink sink)
    : options_(std::move(options)), sink_(std::move(sink)), used_aliases_(options_.new_names) {
    options_.selection = options_.selection_after_aliases();
    options_.selection.validate();
    require_known_charset(options_.encoding);
    for (const std::string& source : options_.sources) {
        require_source(source);
    }
}

void SourceReader::read(const GameVisitor& visit, const OtherReader& other) {
    if (!options_.pipe_copies &&
        (needs_first_pass(options_) || options_.selection.limits_dates())) {
        options_.pipe_copies = std::make_shared<PipeCopies>();
    }
    if (!options_.corrections.empty()) {
        match_corrections();
    }
    if (options_.selection.least_rating) {
        strong_players_ =
            std::make_shared<StrongPlayers>(options_, std::bind_front(&SourceReader::report, this));
    }
    if (options_.selection.unique) {
        find_copies();
    }
    try {
        read_each_source(visit, other);
        if (!passes_stored_games_) {
            report_unused_aliases();
        }
    } catch (const ReadingStopped&) {
        stopping_ = false;
    }
}

void SourceReader::look_ahead(Look look) const {
    SourceReader copy = *this;
    copy.sink_ = [](const Diagnostic&) {};
    copy.look_ = std::move(look);
    copy.read_each_source({}, {});
}

void SourceReader::match_corrections() {
    const auto corrections =
        std::make_shared<Corrections>(options_.corrections, options_.date_order);
    look_ahead([&](SourceReader&, const SourceGame& game) {
        corrections->note({game.file, game.number}, game.record);
    });
    corrections->report_unusable_rows(std::bind_front(&SourceReader::report, this));
    corrections_ = corrections;
}

void SourceReader::find_copies() {
    const auto partial = std::make_shared<PartialCopies>();
    const auto find_fullest = [&] {
        copies_ = passes_repeats_ ? nullptr : std::make_shared<FullestCopies>();
        look_ahead([&](SourceReader& copy, const SourceGame& game) {
            if (!partial_copies_ && is_valid(game.parsed)) {
                partial->note(game.record);
            }
            if (copies_ && !game.parsed.is_damaged()) {
                copy.is_wanted(game.record, &game.parsed);
            }
        });
    };
    find_fullest();
    if (partial->has_candidates()) {
        look_ahead([&](SourceReader&, const SourceGame& game) {
            if (is_valid(game.parsed)) {
                partial->gather(game.record);
            }
        });
    }
    // Joined copies are other records than those that were just compared.
    if (partial->settle()) {
        partial_copies_ = partial;
        find_fullest();
    }
    if (copies_) {
        copies_->begin_second_pass();
    }
}

/// A sheet that lies among the records would count their results a second time.
bool SourceReader::skip_sheet(Input& input) {
    const bool is_applied = std::ranges::any_of(options_.corrections, [&](const auto& sheet) {
        std::error_code ignored;
        return std::filesystem::equivalent(sheet->file, input.path, ignored);
    });
    if (!is_applied && !is_correction_sheet(results_head(input.text))) {
        return false;
    }
    ++summary_.skipped_files;
    if (!is_applied) {
        report({Severity::warning, "unused-correction",
                "this is a sheet of corrections, which applies only if --corrections names it",
                input.name});
    }
    return true;
}

void SourceReader::read_each_source(const GameVisitor& visit, const OtherReader& other) {
    bool is_sheet = false;
    const auto read_one = [&](Input& input) {
        if (skip_sheet(input)) {
            is_sheet = input.is_named && options_.sources.size() > 1;
            return;
        }
        if (other && other(input)) {
            ++summary_.files;
        } else {
            read_input(input, visit);
        }
        if (const auto finding = charset_finding(input.text, input.name, options_.strict)) {
            report(*finding);
        }
    };
    for (const std::string& source : options_.sources) {
        const SourceSummary before = summary_;
        source_ = source;
        is_sheet = false;
        if (options_.are_databases) {
            visit_database(source, read_one);
        } else {
            visit_inputs(
                source, options_.encoding, read_one,
                [this](const Diagnostic& diagnostic) { report(diagnostic); }, {},
                options_.pipe_copies.get());
        }
        if (summary_.files == before.files && summary_.errors == before.errors && !is_sheet) {
            report({.code = "no-records",
                    .message = "no file in it holds a Hex record",
                    .file = source});
        }
    }
}

void SourceReader::apply_aliases(GameRecord& record) {
    const Aliases& aliases = options_.aliases;
    for (const Seat seat : both_seats) {
        const std::string name = normal_name(record.players[seat]);
        std::string& program = record.origin.programs[seat];
        auto alias =
            program.empty() ? aliases.end() : aliases.find(name_with_program(name, program));
        alias = alias != aliases.end() ? alias : aliases.find(name);
        if (alias != aliases.end()) {
            used_aliases_.insert(alias->first);
            record.players[seat] = alias->second;
            program.clear();
        }
    }
}

void SourceReader::report_unused_aliases() {
    for (const auto& [name, alias] : options_.aliases) {
        if (!used_aliases_.contains(name)) {
            report({Severity::warning, "unused-alias",
                    "no player is called " + in_quotes(name) + ", who has an alias"});
        }
    }
}

bool SourceReader::admit(const GameRecord& record) {
    const bool wanted = is_wanted(record, nullptr);
    summary_.games += wanted ? 1 : 0;
    return wanted;
}

void SourceReader::reject(const Diagnostic& error) {
    ++summary_.invalid;
    report(error);
}

void SourceReader::report(const Diagnostic& diagnostic) {
    ++(diagnostic.severity == Severity::error ? summary_.errors : summary_.warnings);
    sink_(diagnostic);
}

void SourceReader::read_input(Input& input, const GameVisitor& visit) {
    if (input.is_database()) {
        read_database(input, visit);
        return;
    }
    if (input.text.peek(1).empty()) {
        skip_input(input, "the file is empty");
        return;
    }
    const GameFormat* format = recognise_format(input.text, options_.read_cells);
    std::int64_t count = 0;
    if (format != nullptr && format->read_games != nullptr) {
        ReadOptions reading = options_.read_options();
        reading.report = [&](Diagnostic warning) {
            warning.file = input.name;
            report(warning);
        };
        const auto is_taken = [this](const GameRecord& record) {
            return !record.setup && options_.selection.matches(record);
        };
        const auto add_games = [&](std::int64_t games) {
            count += games;
            summary_.games += games;
        };
        if (may_count_ahead(options_, input)) {
            reading.counter = {is_taken, add_games};
        }
        format->read_games(input.text, reading,
                           [&](ParsedGame& game) { take(input, ++count, game, visit); });
    }
    if (count > 0) {
        ++summary_.files;
    } else if (format != nullptr && format->read_games == nullptr) {
        skip_input(input, "the file holds results without moves, which only hex-rate reads");
    } else {
        const auto [why, may_hold_games] = explain_unreadable(input.text);
        skip_input(input, why);
        if (may_hold_games && !input.is_named) {
            report({Severity::warning, "no-records", why, input.name});
        }
    }
}

bool SourceReader::is_passed_on(const ParsedGame& game) const {
    return passes_stored_games_ && is_valid(game) && game.record.origin.is_known();
}

void SourceReader::amend(const Input& input, std::int64_t number, ParsedGame& game) {
    recover_origin(game.record);
    if (corrections_) {
        corrections_->apply({input.name, number}, game,
                            std::bind_front(&SourceReader::report, this));
    }
    if (!options_.aliases.empty() && !is_passed_on(game)) {
        apply_aliases(game.record);
    }
    if (partial_copies_ && is_valid(game)) {
        partial_copies_->complete(game.record);
    }
}

void SourceReader::take(const Input& input, std::int64_t number, ParsedGame& game,
                        const GameVisitor& visit) {
    if (!game.other_game.empty()) {
        ++summary_.other_games;
        Diagnostic diagnostic = game.diagnostics(input.name, number).front();
        diagnostic.severity = input.is_named ? Severity::error : Severity::warning;
        report(diagnostic);
        return;
    }
    amend(input, number, game);
    const std::string_view found_in = input.is_named ? "" : source_;
    if (look_) {
        if (options_.checkpoint) {
            options_.checkpoint();
        }
        look_(*this, {game.record, input.name, number, game, found_in});
        return;
    }
    const bool valid = is_valid(game);
    const bool is_passed = is_passed_on(game);
    // A damaged game cannot be tested against the selection, so it is always reported.
    if (!game.is_damaged() && !is_passed && !is_wanted(game.record, &game)) {
        return;
    }
    if (!game.findings.empty()) {
        for (const Diagnostic& diagnostic : game.diagnostics(input.name, number)) {
            report(diagnostic);
        }
    }
    (valid ? summary_.games : summary_.invalid) += is_passed ? 0 : 1;
    if (valid || options_.keep_invalid) {
        ParsedGame& whole = copies_ ? copies_->completed(game) : game;
        visit({whole.record, input.name, number, whole, found_in});
    }
    if (stopping_) {
        throw ReadingStopped();
    }
}

void SourceReader::skip_input(const Input& input, std::string_view why) {
    if (input.is_named) {
        report({.code = "no-records", .message = std::string(why), .file = input.name});
    } else {
        ++summary_.skipped_files;
    }
}

bool SourceReader::is_selected(const GameRecord& record) {
    const Selection& selection = options_.selection;
    if (strong_players_ && !strong_players_->played(record)) {
        return false;
    }
    if (!selection.limits_dates() || !options_.pipe_copies) {
        return selection.matches(record);
    }
    return selection.matches(
        record, site_dates_.date_of(record, options_, *options_.pipe_copies,
                                    [this](const Diagnostic& warning) { report(warning); }));
}

bool SourceReader::is_wanted(const GameRecord& record, const ParsedGame* game) {
    if (options_.checkpoint) {
        options_.checkpoint();
    }
    if (!is_selected(record)) {
        ++summary_.unselected;
    } else if (record.setup && !options_.keep_positions) {
        ++summary_.positions;
    } else if (copies_ && !copies_->offer(record, game)) {
        ++summary_.repeated;
    } else {
        return true;
    }
    return false;
}

void SourceReader::read_database(const Input& input, const GameVisitor& visit) {
    // A folder may hold the databases of other programs, which deserve only a warning.
    const bool is_error =
        input.is_named || Database::is_ours(input.text.peek(Database::header_size));
    const auto report_unreadable = [&](const std::string& message) {
        summary_.skipped_files += is_error ? 0 : 1;
        report({.severity = is_error ? Severity::error : Severity::warning,
                .code = "unreadable",
                .message = message,
                .file = input.name});
    };
    if (input.path.empty()) {
        report_unreadable("a database can be read only as a plain file; unpack or save it first");
        return;
    }
    std::int64_t count = 0;
    ParsedGame game;
    bool is_visiting = false;
    try {
        Database database(input.path, Database::Access::read, options_.notify);
        const std::map<GameId, std::string> annotations = load_annotations(database);
        std::string text;
        SgfTree tree;
        read_stored_games(database, [&](GameRecord&& record) {
            game = {std::move(record)};
            validate_record(game.record, game.findings);
            if (const auto copy = annotations.find(game.record.origin.game);
                copy != annotations.end()) {
                restore_annotations(game, copy->second, text, tree);
            }
            is_visiting = true;
            take(input, ++count, game, visit);
            is_visiting = false;
        });
        ++summary_.files;
    } catch (const Error& error) {
        if (is_visiting) {
            throw;
        }
        report_unreadable(error.what());
    }
}

} // namespace hexarena
