#include "tools/common/standard_output.hpp"

#include <ostream>
#include <stdexcept>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {

StandardOutput::StandardOutput()
    : is_terminal_(is_terminal(Stream::output)), previous_(std::cout.rdbuf(this)) {
    std::cout.exceptions(std::ios::badbit);
    std::cerr.tie(&quiet_);
}

StandardOutput::~StandardOutput() {
    sync();
    std::cerr.tie(&std::cout);
    std::cout.exceptions(std::ios::goodbit);
    std::cout.rdbuf(previous_);
}

void StandardOutput::write_verbatim(std::string_view text) {
    constexpr std::size_t block_size = std::size_t{1} << 16;
    pending_ += text;
    if (is_terminal_ || pending_.size() >= block_size) {
        finish();
    }
}

void StandardOutput::finish() {
    sync();
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

std::streamsize StandardOutput::xsputn(const char* text, std::streamsize count) {
    const std::string_view bytes(text, count);
    write_verbatim(is_terminal_ ? printable_lines(bytes) : bytes);
    return count;
}

StandardOutput::int_type StandardOutput::overflow(int_type character) {
    if (character != traits_type::eof()) {
        const char byte = traits_type::to_char_type(character);
        xsputn(&byte, 1);
    }
    return traits_type::not_eof(character);
}

/// A failure is kept for `finish`, since a stream would report it without its cause.
int StandardOutput::sync() {
    if (!pending_.empty() && !failure_) {
        try {
            write_all(STDOUT_FILENO, pending_, "standard output");
        } catch (const Error&) {
            failure_ = std::current_exception();
        }
        pending_.clear();
    }
    return 0;
}

void write_drawing(std::string_view text) {
    dynamic_cast<StandardOutput&>(*std::cout.rdbuf()).write_verbatim(text);
}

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

void write_tables(const std::vector<Table>& tables, OutputFormat format) {
    const char* gap = "";
    for (const Table& table : tables) {
        if (!table.rows.empty() || !table.notes.empty()) {
            std::cout << std::exchange(gap, "\n");
            write_table(table, format);
        }
    }
}

void write_json(const nlohmann::ordered_json& json) {
    std::cout << json_text(json) << '\n';
}

void write_listing(const Table& table, OutputFormat format) {
    if (format != OutputFormat::json) {
        write_table(table, format);
        return;
    }
    using ListingJson = nlohmann::ordered_json;
    ListingJson list = ListingJson::array();
    for (const std::vector<Field>& row : table.rows) {
        ListingJson& entry = list.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string& text = row[column].text();
            entry[to_lower(table.headings[column])] = row[column].is_figure()
                                                          ? ListingJson::parse(text)
                                                      : text.empty() ? ListingJson()
                                                                     : ListingJson(text);
        }
    }
    write_json(list);
}

} // namespace hexarena
