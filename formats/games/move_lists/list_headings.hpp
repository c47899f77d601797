#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/games/move_lists/list_line.hpp"
#include "formats/games/move_lists/listed_game.hpp"
#include "formats/games/parsed_game.hpp"

namespace hexarena {

/// Reports the line's `unused` words, or its numbered cells, in one warning.
void report_unused(const ListLine& line, const ReadOptions& options);

struct ListedTag {
    std::string name; ///< In lower case.
    TextSpan value;
};

/// The tags of a line such as `[Event "Cup"]`. Empty for a line that holds anything else.
std::vector<ListedTag> tags_in(std::string_view line);

/// What the lines above a game of free text say about it: sizes, and tags as in PGN.
class ListHeadings {
public:
    explicit ListHeadings(const ReadOptions& options) : options_(options) {}

    void take_tag(const ListLine& line, const ListedTag& listed);

    /// Whether a size alone is the board of the games below it. It is also how a game without moves
    /// is written, and is one where no game needs it, or if it `is_amid_games` without a heading.
    /// Warns where the `next` line, which may be null, leaves a doubt.
    bool is_heading(const ListLine& line, const ListLine* next, bool is_amid_games) const;

    /// Takes the line's size as the board of the games that follow and name none.
    void take_size(const ListLine& line);

    /// A comment never sets the board. If it names another one, the next game gets a warning.
    void take_comment(const ListLine& line);

    /// Takes a line whose result is that of the next game.
    void take_result(ListLine line) { result_ = std::move(line); }

    /// The board of a game that names none.
    BoardSize board() const;
    bool names_board() const { return size_.has_value(); }

    /// Gives a new game its result and tags, which are then forgotten, and its board.
    void begin_game(const ListLine& first_line, ListedGame& listed, GameRecord& record);

    /// Reports a result that no game followed.
    void finish();

private:
    const ReadOptions& options_;
    std::optional<ListLine> size_;
    std::optional<ListLine> comment_with_size_;
    std::optional<ListLine> result_;
    GameRecord tags_;
};

} // namespace hexarena
