#include "tests/support/harness.hpp"
