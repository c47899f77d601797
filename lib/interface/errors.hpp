#pragma once

// What the library throws, and how it describes the faults in a file: `Error`, `UsageError`,
// `Diagnostic`.

#include "lib/base/core/error.hpp"
#include "lib/base/messages/diagnostic.hpp"
