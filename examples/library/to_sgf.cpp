// Writes the games of some files as SGF:  to-sgf FILE...

#include <iostream>
#include <string>
#include <vector>

#include <hexarena/games.hpp>

int main(int argc, char** argv) try {
    const hexarena::Target sgf{.format = hexarena::RecordFormat::sgf};
    bool has_errors = false;
    for (const std::string& file : std::vector<std::string>(argv + 1, argv + argc)) {
        const auto [games, diagnostics] = hexarena::parse_games(hexarena::read_file(file), file);
        for (const hexarena::Diagnostic& diagnostic : diagnostics) {
            std::cerr << to_string(diagnostic) << '\n';
            has_errors |= diagnostic.severity == hexarena::Severity::error;
        }
        for (const hexarena::GameRecord& game : games) {
            std::cout << sgf.write_record(game);
        }
    }
    return has_errors ? 1 : 0;
} catch (const hexarena::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
