#include "formats/games/parsed_game.hpp"
#include "lib/core/error.hpp"
#include "lib/record/replay.hpp"
#include "lib/source/source_reader.hpp"
#include "lib/store/reader.hpp"

namespace hexarena {

void SourceReader::read_database(const Input& input, const GameVisitor& visit) {
    std::int64_t count = 0;
    const auto complain = [&](const std::string& message) {
        // A folder may hold the databases of any program.
        const bool matters = input.is_named || count > 0;
        summary_.skipped_files += matters ? 0 : 1;
        report({.severity = matters ? Severity::error : Severity::warning,
                .code = "unreadable",
                .message = message,
                .file = input.name});
    };
    if (input.path.empty()) {
        complain("a database can be read only as a plain file; unpack or save it first");
        return;
    }
    ParsedGame game;
    bool is_visiting = false;
    try {
        read_stored_games(input.path, [&](GameRecord&& record) {
            game.record = std::move(record);
            game.findings.clear();
            validate_record(game.record, game.findings);
            is_visiting = true;
            take(input, ++count, game, visit);
            is_visiting = false;
        });
        ++summary_.files;
    } catch (const Error& error) {
        if (is_visiting) {
            throw;
        }
        complain(error.what());
    }
}

} // namespace hexarena
