// Prints the Elo rating of each player in games or results:  rate-games SOURCE...

#include <cmath>
#include <iostream>

#include <hexarena/ratings.hpp>

int main(int argc, char** argv) try {
    const hexarena::ReadResults read = hexarena::read_results(
        {.source = {.sources = {argv + 1, argv + argc}}},
        [](const hexarena::Diagnostic& diagnostic) { std::cerr << to_string(diagnostic) << '\n'; });

    const hexarena::RatingList list = hexarena::rate(read.results);
    for (const hexarena::ListedPlayer& player : list.players) {
        std::cout << player.name << ' ' << std::lround(player.rating.elo) << " (standard error "
                  << std::lround(player.rating.se) << ")\n";
    }
    return read.exit_status;
} catch (const hexarena::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
