#pragma once

// The HTML report: `GameDigest`, `make_report`.

#include "lib/web/report/report.hpp"
