// This file is compiled alone and defines nothing else, so that a test can link a list of its own.

#include <vector>

#include "lib/event/formats/format.hpp"

namespace hexarena {

AnyFormat round_robin_format(), gauntlet_format(), swiss_format(), knockout_format(), sprt_format(),
    adaptive_format(), tuning_format(), ladder_format(), marking_format();

const std::vector<AnyFormat>& all_formats() {
    static const std::vector formats{round_robin_format(), gauntlet_format(), swiss_format(),
                                     knockout_format(),    sprt_format(),     adaptive_format(),
                                     tuning_format(),      ladder_format(),   placement_format(),
                                     marking_format()};
    return formats;
}

} // namespace hexarena
