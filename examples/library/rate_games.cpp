// Prints each player's Elo rating and its 95% interval:  rate-games SOURCE...

#include <cmath>
#include <iostream>

#include <hexarena/ratings.hpp>

int main(int argc, char** argv) try {
    const hexarena::ReadResults read = hexarena::read_results(
        {.source = {.sources = {argv + 1, argv + argc}}},
        [](const hexarena::Diagnostic& diagnostic) { std::cerr << to_string(diagnostic) << '\n'; });

    const hexarena::RatingList list = hexarena::rate(read.results);
    for (const hexarena::ListedPlayer& player : list.players) {
        std::cout << player.name << ' ' << std::lround(player.rating.elo) << " ("
                  << std::lround(player.rating.low) << " to " << std::lround(player.rating.high)
                  << ")\n";
    }
    return read.exit_status;
} catch (const hexarena::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
