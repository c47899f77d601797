#pragma once

#include "lib/messages/findings.hpp"

namespace hexarena {

using Gravity = CheckLevel;

} // namespace hexarena
