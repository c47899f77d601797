#include "lib/compat/os/spawn.hpp"

namespace hexarena {

pid_t spawn(const Launch& launch, ChildStreams streams) {
    const PreparedLaunch prepared(launch);
    std::vector<std::byte> memory(prepared.packed_size());
    pid_t child = 0;
    if (const int code = prepared.pack(memory).start(streams, child); code != 0) {
        prepared.throw_error(code);
    }
    return child;
}

} // namespace hexarena
