#pragma once

// The version of the library: `version`.

#include "lib/core/version.hpp"
