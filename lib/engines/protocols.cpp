#include "lib/engines/protocols.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/messages/phrases.hpp"

namespace hexarena {

// The registry of protocols. Each is defined in a folder beside this file.
extern const Protocol gtp_protocol, manchester_protocol, manchester_line_protocol,
    manchester_tcp_protocol, havana_protocol, vienna_protocol, ntnu_protocol, pettingzoo_protocol,
    botzone_protocol, codingame_protocol, alberta_protocol, polygames_protocol, python_protocol;

namespace {

constexpr std::array protocols{
    &gtp_protocol,
    &manchester_protocol,
    &manchester_line_protocol,
    &manchester_tcp_protocol,
    &havana_protocol,
    &vienna_protocol,
    &ntnu_protocol,
    &pettingzoo_protocol,
    &botzone_protocol,
    &codingame_protocol,
    &alberta_protocol,
    &polygames_protocol,
    &python_protocol,
};

} // namespace

std::optional<std::string> Protocol::obstacle_to(const Rules& rules) const {
    const BoardSize size = rules.size;
    if (!rules.variant.is_ordinary() && !abilities.variants) {
        return fmt::format("cannot play the variant \"{}\": the protocol {} has only ordinary Hex",
                           to_string(rules.variant), name);
    }
    if (!size.is_square() && !abilities.rectangles) {
        return fmt::format("cannot play on {}: the protocol {} has only square boards",
                           to_string(size), name);
    }
    if (size.columns < abilities.shortest_side || size.columns > abilities.longest_side) {
        return fmt::format("cannot play on {0}: the protocol {1} has {2} {3}x{3}", to_string(size),
                           name,
                           abilities.shortest_side == abilities.longest_side ? "only" : "at most",
                           abilities.longest_side);
    }
    return std::nullopt;
}

std::vector<const Protocol*> all_protocols() {
    return {protocols.begin(), protocols.end()};
}

std::vector<std::string> protocol_names() {
    std::vector<std::string> names;
    names.reserve(protocols.size());
    for (const Protocol* protocol : protocols) {
        names.emplace_back(protocol->name);
    }
    return names;
}

const Protocol& protocol_of(const EngineSpec& spec) {
    for (const Protocol* protocol : protocols) {
        if (protocol->name == spec.protocol) {
            return *protocol;
        }
    }
    throw UsageError(fmt::format("the engine {} has the unknown protocol {}; the choices are {}",
                                 in_quotes(spec.name), in_quotes(spec.protocol),
                                 fmt::join(protocol_names(), ", ")));
}

void require_known_protocol(const EngineSpec& spec) {
    const Protocol& protocol = protocol_of(spec);
    const auto refuse_if = [&](bool is_misplaced, std::string_view key) {
        if (is_misplaced) {
            throw UsageError(fmt::format("the engine {} has \"{}\", which does not apply to the "
                                         "protocol {}",
                                         in_quotes(spec.name), key, protocol.name));
        }
    };
    refuse_if(!spec.entry.empty() && !protocol.abilities.is_python, "entry");
    refuse_if(!spec.setup.empty() && &protocol != &gtp_protocol, "setup");
    refuse_if(spec.dialect != DialectOverride() && &protocol != &gtp_protocol, "dialect");
}

std::unique_ptr<RunningEngine> start_engine(const EngineSpec& spec, std::uint64_t seed,
                                            const Cancellation* cancellation,
                                            Transcript* transcript, GuardPool* guards) {
    const Protocol& protocol = protocol_of(spec);
    return protocol.start({protocol, with_slot(spec, 0), seed, cancellation, transcript, guards});
}

} // namespace hexarena
