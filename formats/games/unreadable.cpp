#include "formats/games/unreadable.hpp"

#include <array>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "formats/games/move_lists/number_rows.hpp"
#include "formats/games/move_lists/numbered_cells.hpp"
#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"

namespace hexarena {
namespace {

constexpr std::string_view export_advice =
    R"(write each game's moves on a line, as in "c2 f6 d4", or as JSON with the key "moves")";

/// What a file of data is, by its first bytes. Empty for any other file.
std::string_view kind_of_data(std::string_view head) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 9> signatures{
        {{"\x93NUMPY", "a NumPy array"},
         {"\x80\x02", "a Python pickle"},
         {"\x80\x03", "a Python pickle"},
         {"\x80\x04", "a Python pickle"},
         {"\x80\x05", "a Python pickle"},
         {"PAR1", "a Parquet table"},
         {"ARROW1", "an Arrow table"},
         {"\x89HDF", "an HDF5 file"},
         {"\xd0\xcf\x11\xe0", "a document of Excel or Word"}}};
    for (const auto& [signature, kind] : signatures) {
        if (head.starts_with(signature)) {
            return kind;
        }
    }
    // These files are archives, so only their members are seen.
    const bool is_sheet = head.starts_with('<') && (head.find("<worksheet") != head.npos ||
                                                    head.find("<office:spreadsheet") != head.npos);
    return is_sheet ? "a sheet of a workbook" : "";
}

} // namespace

UnreadableText explain_unreadable(TextStream& text) {
    constexpr std::size_t sample_size = std::size_t{1} << 15;
    const std::string_view head = text.peek(sample_size).substr(0, sample_size);
    if (const std::string_view kind = kind_of_data(head); !kind.empty()) {
        return {fmt::format("this seems to be {}, which cannot be read; {}, or save results as CSV",
                            kind, export_advice),
                true};
    }
    const std::string unknown =
        "this is not " + readable_formats() + ", an archive or a tournament database";
    if (head.substr(0, 4).find('\0') != head.npos) {
        return {unknown +
                    "; UTF-16 without a byte-order mark needs --encoding UTF-16LE or UTF-16BE",
                true};
    }
    const std::string_view start = trim(head);
    if (start.starts_with('{') ||
        (start.starts_with('[') && trim(start.substr(1)).starts_with('{'))) {
        return {
            R"(this seems to be JSON, but a game needs the key "moves", with its moves in order)"};
    }
    const NumberRows rows = classify_number_rows(lines_of_sample(head));
    if (rows == NumberRows::moves) {
        return {fmt::format("this seems to hold moves as numbers; {}", numbered_cells_advice),
                true};
    }
    if (rows == NumberRows::positions) {
        return {fmt::format("this seems to hold positions, with a number for each cell, but a game "
                            "needs the order of its moves; {}",
                            export_advice),
                true};
    }
    return {unknown};
}

} // namespace hexarena
