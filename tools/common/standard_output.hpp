#pragma once

#include <exception>
#include <iostream>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "formats/table/table.hpp"

namespace hexarena {

/// The stream buffer of `std::cout` while it exists. A write that fails throws `Error` with the
/// cause, so that no command keeps working for a closed pipe or a full disk. On a terminal, control
/// characters are made printable whatever the format, since formats such as SGF and CSV cannot
/// escape them.
class StandardOutput final : public std::streambuf {
public:
    StandardOutput();
    StandardOutput(const StandardOutput&) = delete;
    StandardOutput& operator=(const StandardOutput&) = delete;
    ~StandardOutput() override;

    /// Writes text as it is, even to a terminal.
    void write_verbatim(std::string_view text);

    /// Writes what is pending, and throws if any write has failed.
    void finish();

private:
    std::streamsize xsputn(const char* text, std::streamsize count) override;
    int_type overflow(int_type character) override;
    int sync() override;

    bool is_terminal_;
    std::string pending_;
    std::exception_ptr failure_;
    std::streambuf* previous_;
    /// `std::cerr` is tied to this stream, which keeps the two outputs in order. Unlike
    /// `std::cout`, it never throws.
    std::ostream quiet_{this};
};

/// Writes text whose control sequences, such as colours, must take effect on a terminal. The caller
/// must have made any user's text in it `printable`, and a `StandardOutput` must exist.
void write_drawing(std::string_view text);

/// Writes the table to `results` in any format but JSON, whose shape is each command's own. CSV
/// has no place for the notes, so there they go to `remarks`.
void write_table(const Table& table, OutputFormat format, std::ostream& results = std::cout,
                 std::ostream& remarks = std::cerr);

/// The same for several tables, with an empty line between them. Empty ones are left out.
void write_tables(const std::vector<Table>& tables, OutputFormat format);

/// Writes the value on one line.
void write_json(const nlohmann::ordered_json& json);

/// Writes `json_of(result...)` or `table_of(result...)`, whichever the format needs.
void write_result(OutputFormat format, auto json_of, auto table_of, const auto&... result) {
    if (format == OutputFormat::json) {
        write_json(json_of(result...));
    } else {
        write_table(table_of(result...), format);
    }
}

/// Writes a table that has no notes. As JSON it is a list of objects, whose keys are the headings
/// in lower case.
void write_listing(const Table& table, OutputFormat format);

} // namespace hexarena
