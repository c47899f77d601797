// Counts the swaps in any sources: files, folders, archives or tournament databases.

#include <iostream>

#include "lib/commands/common/sources.hpp"
#include "lib/core/error.hpp"
#include "lib/source/source_reader.hpp"

int main(int argc, char** argv) try {
    int swaps = 0;
    const hexarena::SourceSummary summary = hexarena::read_sources(
        {.sources = {argv + 1, argv + argc}}, [&](const hexarena::SourceGame& game) {
            const auto& moves = game.record.moves;
            swaps += moves.size() > 1 && moves[1].is_swap() ? 1 : 0;
        });
    std::cout << swaps << " of " << summary.games << " games were swapped\n";
    return summary.exit_status();
} catch (const hexarena::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
