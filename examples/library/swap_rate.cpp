// Counts the swaps in files, folders, archives or tournament databases:  swap-rate SOURCE...

#include <iostream>

#include <hexarena/sources.hpp>

int main(int argc, char** argv) try {
    hexarena::SourceReader reader(
        {.sources = {argv + 1, argv + argc}},
        [](const hexarena::Diagnostic& diagnostic) { std::cerr << to_string(diagnostic) << '\n'; });
    int swaps = 0;
    reader.read([&](const hexarena::SourceGame& game) {
        const auto& moves = game.record.moves;
        swaps += moves.size() > 1 && moves[1].is_swap() ? 1 : 0;
    });
    std::cout << swaps << " of " << reader.summary().games << " games were swapped\n";
    return reader.summary().exit_status();
} catch (const hexarena::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
