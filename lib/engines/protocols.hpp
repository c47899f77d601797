#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lib/base/os/deadline.hpp"
#include "lib/engines/protocol.hpp"
#include "lib/engines/running_engine.hpp"
#include "lib/engines/transcript.hpp"

namespace hexarena {

/// The values that `EngineSpec::protocol` may have.
std::vector<std::string> protocol_names();

/// Throws `UsageError`, which lists the protocols, unless the engine's is one of them.
const Protocol& protocol_of(const EngineSpec& spec);

/// The same, and it also throws for a setting that does not apply to the protocol.
void require_known_protocol(const EngineSpec& spec);

/// Starts an engine's program, with `seed` in its command. `cancellation`, `transcript` and
/// `guards`, if given, must outlive the engine. Throws `UsageError` for an unknown protocol,
/// `UnrunnableProgram` for a program that cannot run, and `Error` if the machine is at fault.
std::unique_ptr<RunningEngine> start_engine(const EngineSpec& spec, std::uint64_t seed = 1,
                                            const Cancellation* cancellation = nullptr,
                                            Transcript* transcript = nullptr,
                                            GuardPool* guards = nullptr);

} // namespace hexarena
