#include "lib/engine/protocols.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "lib/engine/gtp/engine.hpp"
#include "lib/messages/phrases.hpp"

namespace hexarena {
namespace {

template <typename Speaker>
std::unique_ptr<RunningEngine> start_as(const EngineSpec& spec, std::uint64_t seed,
                                        const Cancellation* cancellation, Transcript* transcript) {
    return std::make_unique<Speaker>(spec, seed, cancellation, transcript);
}

struct Protocol {
    std::string_view name;
    decltype(&start_engine) start;
};

/// The registry of protocols. Each has a folder beside this file.
constexpr std::array protocols{
    Protocol{"gtp", start_as<Engine>},
};

const Protocol& protocol_of(const EngineSpec& spec) {
    const auto* found = std::ranges::find(protocols, spec.protocol, &Protocol::name);
    if (found == protocols.end()) {
        throw UsageError(fmt::format(
            "the engine {} has the unknown protocol {}; the choices are {}", in_quotes(spec.name),
            in_quotes(spec.protocol), fmt::join(protocol_names(), ", ")));
    }
    return *found;
}

} // namespace

std::vector<std::string> protocol_names() {
    std::vector<std::string> names;
    names.reserve(protocols.size());
    for (const Protocol& protocol : protocols) {
        names.emplace_back(protocol.name);
    }
    return names;
}

void require_known_protocol(const EngineSpec& spec) {
    protocol_of(spec);
}

std::unique_ptr<RunningEngine> start_engine(const EngineSpec& spec, std::uint64_t seed,
                                            const Cancellation* cancellation,
                                            Transcript* transcript) {
    return protocol_of(spec).start(spec, seed, cancellation, transcript);
}

} // namespace hexarena
