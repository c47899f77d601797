#include "lib/source/source_reader.hpp"

#include <iostream>

#include "formats/games/game_reader.hpp"
#include "formats/text/charset.hpp"
#include "formats/text/diagnostic_printer.hpp"

namespace hexarena {
namespace {

/// Unwinds the readers, which push their games, when a visitor has had enough.
struct ReadingStopped {};

} // namespace

SourceReader::SourceReader(SourceOptions options, DiagnosticSink sink)
    : options_(std::move(options)), sink_(std::move(sink)) {
    options_.selection.validate();
    require_known_charset(options_.encoding);
    for (const std::string& source : options_.sources) {
        require_source(source);
    }
}

void SourceReader::read(const GameVisitor& visit, const OtherReader& other) {
    try {
        read_each_source(visit, other);
    } catch (const ReadingStopped&) {
        stopping_ = false;
    }
}

void SourceReader::read_each_source(const GameVisitor& visit, const OtherReader& other) {
    const auto read_one = [&](Input& input) {
        if (other && other(input)) {
            ++summary_.files;
        } else {
            read_input(input, visit);
        }
    };
    for (const std::string& source : options_.sources) {
        const SourceSummary before = summary_;
        visit_inputs(source, options_.encoding, read_one,
                     [this](const Diagnostic& diagnostic) { report(diagnostic); });
        if (summary_.files == before.files && summary_.errors == before.errors) {
            report({.code = "no-records",
                    .message = "no file in it holds a Hex record",
                    .file = source});
        }
    }
}

bool SourceReader::admit(const GameRecord& record) {
    const bool wanted = is_wanted(record);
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
        pass_over(input, "the file is empty");
        return;
    }
    const TextKind kind = recognise(input.text);
    const ReadOptions options{options_.strict,
                              options_.selection.size.value_or(options_.default_size)};
    std::int64_t count = 0;
    read_games(input.text, kind, options,
               [&](ParsedGame& game) { take(input, ++count, game, visit); });
    if (count > 0) {
        ++summary_.files;
    } else if (kind == TextKind::results_only) {
        pass_over(input, "this holds results without moves, which only hex-rate reads");
    } else {
        pass_over(input, "this is not SGF, HSGF, JSON lines, a move list, a board URL, an archive "
                         "or a tournament database");
    }
}

void SourceReader::take(const Input& input, std::int64_t number, ParsedGame& game,
                        const GameVisitor& visit) {
    if (!game.other_game.empty()) {
        ++summary_.other_games;
        report({.severity = input.is_named ? Severity::error : Severity::warning,
                .code = "other-game",
                .message = "this is a record of " + game.other_game + ", not of Hex",
                .file = input.name,
                .position = game.start,
                .game = number});
        return;
    }
    const bool valid = game.findings.first_error().empty();
    // Of a damaged game nothing is known, so it may be among those wanted.
    if (!game.is_damaged() && !is_wanted(game.record)) {
        return;
    }
    if (!game.findings.empty()) {
        for (Diagnostic& diagnostic : game.findings.diagnostics(game.text, game.start)) {
            diagnostic.file = input.name;
            diagnostic.game = number;
            report(diagnostic);
        }
    }
    ++(valid ? summary_.games : summary_.invalid);
    if (valid || options_.keep_invalid) {
        visit({game.record, input.name, number, game});
    }
    if (stopping_) {
        throw ReadingStopped();
    }
}

void SourceReader::pass_over(const Input& input, std::string_view why) {
    if (input.is_named) {
        report({.code = "no-records", .message = std::string(why), .file = input.name});
    } else {
        ++summary_.skipped_files;
    }
}

bool SourceReader::is_wanted(const GameRecord& record) {
    if (!options_.selection.matches(record)) {
        ++summary_.unselected;
    } else if (record.setup && !options_.keep_positions) {
        ++summary_.positions;
    } else if (options_.selection.unique && !seen_.insert(identity_of(record)).second) {
        ++summary_.repeated;
    } else {
        return true;
    }
    return false;
}

SourceSummary read_sources(const SourceOptions& options, const SourceReader::GameVisitor& visit) {
    DiagnosticPrinter printer(!options.all_findings);
    SourceReader reader(options, printer.sink());
    reader.read(visit);
    printer.finish();
    if (const std::string left_out = reader.summary().left_out(); !left_out.empty()) {
        std::cerr << "Left out: " << left_out << ".\n";
    }
    return reader.summary();
}

} // namespace hexarena
