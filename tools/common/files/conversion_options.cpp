#include "tools/common/files/conversion_options.hpp"

#include "tools/common/files/sources.hpp"

namespace hexarena {

void add_conversion_options(ToolCommand& command, Conversion& options) {
    add_source_options(command, options.sources);
    std::vector<std::string> formats = record_format_names();
    const int npz = static_cast<int>(formats.size());
    formats.emplace_back("npz");
    const auto set_format = [&options, npz](int index) {
        options.makes_arrays = index == npz;
        options.target.format = static_cast<RecordFormat>(index == npz ? 0 : index);
    };
    command.word("--to", formats, "The format to write", set_format)->required();
    command.output("-o,--output", options.output, "Write to this file, not to standard output");
    command.flag("--split", options.split,
                 "Write a numbered file for each game into the folder -o");
    command.choice("--swap", options.target.swap, SwapForm::pieces, {"pieces", "sides"},
                   "How to write a swap in sgf and hexworld (default: pieces)");
    command.flag("--metadata", options.target.metadata,
                 "Add times, evaluations, the swap rule and source files to jsonl");
    command.flag("--canonical", options.is_canonical,
                 "In npz, turn each position so that the mover is 1 and joins top and bottom");
    add_edit_option(command, options.edit);
    command.flag("--keep-invalid", options.sources.keep_invalid, "Write games with errors too");
}

} // namespace hexarena
