#pragma once

// The version of the library: `version`.

#include "lib/base/core/version.hpp"
