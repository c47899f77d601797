#include "lib/terminal/table_output.hpp"

#include <ostream>
#include <stdexcept>

#include "formats/table/writers.hpp"

namespace hexarena {

void write_table(const Table& table, OutputFormat format, std::ostream& results,
                 std::ostream& remarks) {
    switch (format) {
    case OutputFormat::text:
        results << to_text(table);
        return;
    case OutputFormat::markdown:
        results << to_markdown(table);
        return;
    case OutputFormat::csv:
        results << to_csv(table);
        remarks << to_text({.notes = table.notes});
        return;
    case OutputFormat::json:
        throw std::logic_error("a table has no JSON form of its own");
    }
}

} // namespace hexarena
