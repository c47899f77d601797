#include "formats/source/conversion.hpp"

#include <optional>

#include "formats/games/losses.hpp"
#include "formats/source/corrections.hpp"
#include "formats/source/destination.hpp"
#include "formats/source/source_names.hpp"

namespace hexarena {
namespace {

/// A link in a folder can lead to the output, which shows only when it is opened.
SourceReader::OtherReader guard_of(const OutputFile& output) {
    return [&output](const Input& input) {
        if (!input.path.empty()) {
            output.require_outside(input.path);
        }
        return false;
    };
}

std::optional<std::string> write_or_report(const Target& target, const SourceGame& game,
                                           SourceReader& reader) {
    try {
        return target.write(game.parsed);
    } catch (const Error& error) {
        reader.report({.code = "cannot-hold",
                       .message = std::string(error.what()) + "; the game is left out",
                       .file = game.file,
                       .position = game.parsed.start,
                       .game = game.number});
        return std::nullopt;
    }
}

Converted convert_to_records(const Conversion& conversion, const DiagnosticSink& sink,
                             const ByteSink& standard_output) {
    Target target = conversion.target;
    target.validate();
    if (conversion.is_canonical) {
        throw UsageError("--canonical is only for npz");
    }
    SourceOptions sources = conversion.sources;
    sources.keep_positions = true;
    SourceReader reader(sources, sink);
    Destination destination(target, conversion.output, games_kind(target.format), conversion.split,
                            sources.sources, standard_output);
    Losses losses(target);
    SourceNames names(sources.sources);
    const auto write = [&](const SourceGame& game) {
        if (conversion.edit != RecordEdit{}) {
            if (const auto remark =
                    edit_game(conversion.edit, game.record, {game.file, game.number})) {
                reader.report(*remark);
            }
        }
        if (target.format == RecordFormat::sgf && game.record.source.file.empty() &&
            !conversion.temporary_sources.contains(game.file)) {
            game.record.source = names.place_to_remember(game);
        }
        if (const auto text = write_or_report(target, game, reader)) {
            destination.add(*text);
            losses.add(game.parsed);
            target.follows_empty_game = game.record.moves.empty() && !conversion.split;
        }
    };
    reader.read(write, guard_of(conversion.output));
    SourceSummary summary = reader.summary();
    if (destination.count() > 0 || summary.errors == 0) {
        destination.commit();
    }
    summary.invalid = sources.keep_invalid ? 0 : summary.invalid;
    return {destination.count(), summary, losses.describe()};
}

void refuse_options_for_records(const Conversion& conversion) {
    for (const auto& [is_given, name] : {std::pair(conversion.split, "--split"),
                                         {conversion.sources.keep_invalid, "--keep-invalid"},
                                         {conversion.target.swap == SwapForm::sides, "--swap"},
                                         {conversion.target.metadata, "--metadata"},
                                         {conversion.edit != RecordEdit{}, "--set"}}) {
        if (is_given) {
            throw UsageError(std::string(name) + " does not apply to npz");
        }
    }
}

Converted convert_to_arrays(const Conversion& conversion, const DiagnosticSink& sink,
                            const ByteSink& standard_output) {
    refuse_options_for_records(conversion);
    const OutputFile& output = conversion.output;
    const auto is_ours = [](std::string_view head) { return is_npz_of(head, "boards"); };
    output.require_replaceable({"a file of games as npz", is_ours}, conversion.sources.sources);
    std::optional<AtomicFile> file;
    if (output.names_file()) {
        file.emplace(output.path);
    }
    const auto [arrays, summary] =
        read_arrays(conversion.sources, conversion.is_canonical, sink, guard_of(output));
    if (arrays.games() > 0 || summary.errors == 0) {
        if (arrays.games() == 0) {
            output.require_nothing_to_lose();
        }
        write_npz(arrays.arrays(), [&](std::string_view bytes) {
            if (conversion.sources.checkpoint) {
                conversion.sources.checkpoint();
            }
            file ? file->write(bytes) : standard_output(bytes);
        });
        if (file) {
            file->commit();
        }
    }
    return {arrays.games(), summary, arrays.losses()};
}

} // namespace

Converted convert(const Conversion& conversion, const DiagnosticSink& sink,
                  const ByteSink& standard_output) {
    return conversion.makes_arrays ? convert_to_arrays(conversion, sink, standard_output)
                                   : convert_to_records(conversion, sink, standard_output);
}

ReadArrays read_arrays(SourceOptions sources, bool is_canonical, const DiagnosticSink& sink,
                       const SourceReader::OtherReader& other) {
    MoveArrays arrays(sources.selection.size, is_canonical);
    sources.keep_positions = true;
    sources.keep_invalid = false;
    SourceReader reader(std::move(sources), sink);
    reader.read([&](const SourceGame& game) { arrays.add(game.record); }, other);
    return {std::move(arrays), reader.summary()};
}

} // namespace hexarena
