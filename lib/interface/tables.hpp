#pragma once

// Tables as text, Markdown and CSV: `Table`, `to_text`, `to_markdown`, `to_csv`.

#include "formats/table/table.hpp"
