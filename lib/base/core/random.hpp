#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace hexarena {

/// The SplitMix64 generator. It has its own distributions because the standard ones differ between
/// libraries, and stored tournaments rely on a seed giving the same numbers everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// A number in [0, bound), for a bound from 1 to 2^32. The bias is below bound / 2^32.
    std::size_t below(std::size_t bound) { return ((next() >> 32) * bound) >> 32; }

    /// A number in [0, 1).
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    template <typename Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

/// Derives an independent seed for a named or numbered part of a task, such as one game of a
/// tournament. The result is the same in every release.
std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t part);
std::uint64_t derive_seed(std::uint64_t seed, std::string_view part);

} // namespace hexarena
