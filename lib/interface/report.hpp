#pragma once

// The HTML report: `GameDigest`, `make_report`.

#include "lib/report/report.hpp"
