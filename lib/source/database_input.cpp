#include "formats/games/parsed_game.hpp"
#include "lib/core/error.hpp"
#include "lib/record/replay.hpp"
#include "lib/source/source_reader.hpp"
#include "lib/store/reader.hpp"

namespace hexarena {

void SourceReader::read_database(const Input& input, const GameVisitor& visit) {
    // A folder may hold the databases of any program.
    const bool matters =
        input.is_named || Database::is_ours(input.text.peek(Database::header_size));
    const auto complain = [&](const std::string& message) {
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
    std::int64_t count = 0;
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
