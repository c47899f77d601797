#include "lib/base/core/random.hpp"

namespace hexarena {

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
