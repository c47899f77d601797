#include "lib/base/core/version.hpp"

namespace hexarena {

std::string_view version() {
    return HEXARENA_VERSION;
}

} // namespace hexarena
