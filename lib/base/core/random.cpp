#include "lib/base/core/random.hpp"

#include <cmath>
#include <numbers>

namespace hexarena {

double Random::normal() {
    const double radius = std::sqrt(-2 * std::log(1 - unit()));
    return radius * std::cos(2 * std::numbers::pi * unit());
}

std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t part) {
    return Random(Random(seed).next() ^ part).next();
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view part) {
    for (const char byte : part) {
        seed = derive_seed(seed, static_cast<unsigned char>(byte));
    }
    return derive_seed(seed, part.size());
}

} // namespace hexarena
