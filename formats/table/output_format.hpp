#pragma once

namespace hexarena {

/// What `--format` chooses between. Only results that are tables have the last two.
enum class OutputFormat { text, json, csv, markdown };

} // namespace hexarena
