#pragma once

#include "lib/messages/findings.hpp"

namespace hexarena {

/// The released name of `CheckLevel`.
using Gravity = CheckLevel;

} // namespace hexarena
