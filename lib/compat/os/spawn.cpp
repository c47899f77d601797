#include "lib/compat/os/spawn.hpp"

namespace hexarena {

pid_t spawn(const Launch& launch, ChildStreams streams) {
    const PreparedLaunch prepared(launch, streams);
    pid_t child = 0;
    if (const int code = prepared.start(child); code != 0) {
        prepared.throw_error(code);
    }
    return child;
}

} // namespace hexarena
