#include <iostream>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/commands/record/commands.hpp"
#include "tools/common/program.hpp"
#include "tools/common/value_options.hpp"
#include "tools/sources/source_options.hpp"

namespace hexarena {
namespace {

void add_validate(Program& program, SourceOptions& sources, OutputFormat& format) {
    CLI::App& command = program.command(
        "validate", "Replay every branch of every record, and say what is wrong",
        "hex-record validate games/ old.zip\nhex-record validate --strict --format json game.sgf",
        [&] { return validate_sources(sources, format, std::cout); });
    add_source_options(command, sources);
    command.add_flag("--strict", sources.strict,
                     "Demand the SGF specification: producers' habits and repairs are errors");
    add_format_option(command, format);
}

void add_convert(Program& program, ConvertOptions& options) {
    CLI::App& command =
        program.command("convert", "Write games in another format",
                        "hex-record convert export.txt --to sgf -o games.sgf\n"
                        "hex-record convert games/ --player ada --unique --to jsonl\n"
                        "hex-record convert league.db --to sgf --split -o games/",
                        [&] { return convert_sources(options, std::cout); });
    add_source_options(command, options.sources);
    add_choice(command, "--to", options.target.format, RecordFormat::sgf, record_format_names(),
               "The format to write")
        ->required();
    command
        .add_option("-o,--output", options.output.path,
                    "Write to this file, not to standard output")
        ->type_name("FILE");
    add_force_option(command, {&options.output.is_forced});
    command.add_flag("--split", options.split,
                     "Write a numbered file for each game into the folder -o");
    add_choice(command, "--swap", options.target.swap, SwapForm::pieces, {"pieces", "sides"},
               "How to write a swap in sgf and hexworld (default: pieces)");
    command.add_flag("--metadata", options.target.metadata,
                     "Add event, date, times and the like to jsonl and csv");
    add_repeatable_option(
        command, "--set", "KEY=VALUE",
        "Set event, date, round, name, first or second in every game (repeatable)",
        [&](const std::string& text) { options.edits.push_back(parse_record_edit(text)); });
    command.add_flag("--keep-invalid", options.sources.keep_invalid, "Write games with errors too");
}

void add_show(Program& program, ShowOptions& options) {
    CLI::App& command = program.command("show", "Print a position, or step through a game",
                                        "hex-record show games.sgf --game 3 --move 12\nhex-record "
                                        "show --step 'https://hexworld.org/board/#11,c2:sf6'",
                                        [&] { return show_game(options, std::cout); });
    add_position_options(command, options.choice);
    command.add_flag("-i,--step", options.step, "Go through the game with the arrow keys");
    add_format_option(command, options.format);
}

void parse_move_range(const std::string& text, RenderOptions& options) {
    const std::vector<std::string_view> ends = split(text, '-');
    options.first_move = parse_number<std::size_t>(ends.front());
    options.choice.move = parse_number<std::size_t>(ends.back());
    if (ends.size() > 2 || options.first_move < 1U ||
        (!options.choice.move && !ends.back().empty())) {
        throw UsageError("--moves takes a range such as 21-40 or 21-, not \"" + text + '"');
    }
}

void add_render(Program& program, RenderOptions& options) {
    CLI::App& command = program.command(
        "render", "Draw a position, or a numbered figure, as SVG or PNG",
        "hex-record render game.sgf -o game.svg\n"
        "hex-record render game.sgf --moves 21-40 -o figure.png\n"
        "hex-record render game.sgf --move 20 --shape diamond --colours red-blue -o game.svg\n"
        "hex-record render --board 11 --style polygon --shape diamond -o sheet.svg",
        [&] { return render_game(options, std::cout); });
    add_position_options(command, options.choice);
    command.get_option("SOURCE")->required(false);
    command
        .add_option("-o,--output", options.output.path,
                    "Write to this file, not to standard output")
        ->type_name("FILE");
    add_force_option(command, {&options.output.is_forced});
    add_text_option(command, "--moves", "FROM-TO",
                    "A figure in which only these moves are numbered; FROM- goes to the end",
                    [&](const std::string& text) { parse_move_range(text, options); })
        ->excludes("--move");
    command.add_flag("!--no-markup", options.shows_markup, "Leave out the labels and marks of SGF");
    SvgStyle& style = options.style;
    add_choice(command, "--style", style.grid, SvgStyle::Grid::cells, {"cells", "polygon"},
               "Hexagons (the default), or Piet Hein's lattice");
    add_choice(command, "--shape", style.orientation, SvgStyle::Orientation::flat,
               {"flat", "diamond"}, "How the board is turned (default: flat)");
    add_choice(command, "--colours,--colors", style.palette, SvgStyle::Palette::black_white,
               {"black-white", "red-blue"}, "The stones (default: black-white)");
    command.add_flag("!--no-numbers", style.move_numbers, "Leave out the move numbers");
    command.add_flag("!--no-coordinates", style.coordinates, "Leave out the coordinates");
}

void add_duplicates(Program& program, SourceOptions& sources, OutputFormat& format) {
    CLI::App& command =
        program.command("duplicates", "List games that repeat each other's moves, up to rotation",
                        "hex-record duplicates games/ --unique --min-moves 10",
                        [&] { return report_duplicates(sources, format, std::cout); });
    add_source_options(command, sources);
    add_table_format_option(command, format);
}

} // namespace
} // namespace hexarena

int main(int argc, char** argv) {
    using namespace hexarena;
    Program program(
        "hex-record", "Validate, convert and draw records of Hex games",
        "hex-record validate games/\nhex-record convert export.txt --to sgf -o games.sgf\n"
        "hex-record show games.sgf --game 2\nhex-record render games.sgf -o game.svg");
    SourceOptions sources;
    OutputFormat format = OutputFormat::text;
    ConvertOptions convert;
    ShowOptions show;
    RenderOptions render;
    add_validate(program, sources, format);
    add_convert(program, convert);
    add_show(program, show);
    add_render(program, render);
    add_duplicates(program, sources, format);
    return program.run(argc, argv);
}
