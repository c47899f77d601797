#include "formats/games/sgf/reader.hpp"

#include "formats/games/registry.hpp"
#include "formats/games/sgf/game_info.hpp"
#include "formats/games/sgf/line.hpp"
#include "formats/games/sgf/longest_line.hpp"
#include "formats/games/sgf/read_ahead.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/reader.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

/// Replays every line of a tree. At each fork the largest branch goes last and takes over the
/// position, so that only a logarithmic number of positions is kept, whatever the tree's shape.
class TreeWalk {
public:
    explicit TreeWalk(const SgfTree& tree) : tree_(tree) {}

    void run(SgfLine line) {
        follow(line, SgfTree::root);
        while (!forks_.empty()) {
            Fork& fork = forks_.back();
            if (fork.next == fork.largest) {
                fork.next = tree_.next_sibling(fork.next);
            }
            const bool last = fork.next == SgfTree::none;
            const SgfTree::Node node = last ? fork.largest : fork.next;
            line =
                tree_.first_child(tree_.parent(node)) == node ? fork.line : fork.line.variation();
            if (last) {
                forks_.pop_back();
            } else {
                fork.next = tree_.next_sibling(node);
            }
            follow(line, node);
        }
    }

    bool has_forked() const { return !sizes_.empty(); }

private:
    struct Fork {
        SgfLine line;
        SgfTree::Node next;
        SgfTree::Node largest;
    };

    /// Replays to the end of the line or to its next fork.
    void follow(SgfLine& line, SgfTree::Node node) {
        node = line.follow(node);
        if (node == SgfTree::none) {
            line.finish();
        } else if (line.ends_before(node)) {
            forks_.push_back({line.variation(), node, largest_from(node)});
            line.finish();
        } else {
            forks_.push_back({line, node, largest_from(node)});
        }
    }

    SgfTree::Node largest_from(SgfTree::Node node) {
        if (sizes_.empty()) {
            sizes_.assign(tree_.size(), 1);
            for (SgfTree::Node below = tree_.size() - 1; below > SgfTree::root; --below) {
                sizes_[tree_.parent(below)] += sizes_[below];
            }
        }
        SgfTree::Node largest = node;
        for (; node != SgfTree::none; node = tree_.next_sibling(node)) {
            largest = sizes_[node] > sizes_[largest] ? node : largest;
        }
        return largest;
    }

    const SgfTree& tree_;
    std::vector<Fork> forks_;
    std::vector<int> sizes_; ///< The size of each node's subtree, computed at the first fork.
};

/// A few bytes can name thousands of cells, so rectangles count in full towards the limit.
bool has_too_many_points(const SgfTree& tree) {
    const std::size_t limit = SgfLimits{}.parts;
    if (tree.value_count() * BoardSize::longest_side * BoardSize::longest_side <= limit) {
        return false;
    }
    std::size_t points = 0;
    for (SgfTree::Node node = SgfTree::root; node < tree.size() && points <= limit; ++node) {
        for (const SgfValue& value : tree.values(node)) {
            if (points <= limit && point_syntax_of(value.id) == PointSyntax::list) {
                points += parse_points(value.raw, {BoardSize::longest_side, 1}).size();
            }
        }
    }
    return points > limit;
}

/// A puzzle has no one line, and a line that ends in a connection is no false start.
bool may_be_false_start(const GameRecord& record) {
    return !record.setup && (!record.result || record.result->reason != Reason::connection);
}

} // namespace

void interpret_sgf_tree(const SgfTree& tree, const ReadOptions& options, ParsedGame& game) {
    game.reset_record();
    game.tree = &tree;
    if (game.is_damaged()) {
        return;
    }
    if (has_too_many_points(tree)) {
        game.findings.add(checks::too_large, 0,
                          "the game's lists name more than " + counted(SgfLimits{}.parts, "cell"));
        return;
    }
    const Producer producer = producer_of(tree);
    game.other_game = other_game_of(tree, producer);
    if (!game.other_game.empty() ||
        !read_sgf_root(tree, producer, game.record.rules, game.findings)) {
        return;
    }
    TreeWalk walk(tree);
    walk.run(SgfLine(producer, game));
    game.tree_result = game.record.result;
    game.settle_date(options.date_order, "DT[");
    if (walk.has_forked() && !options.line && producer != Producer::morat &&
        may_be_false_start(game.record)) {
        check_for_longer_line(tree, game.findings);
    }
}

void read_sgf_games(TextStream& stream, const ReadOptions& options,
                    const ParsedGameVisitor& visit) {
    SgfReader reader(stream, hex_sgf_syntax);
    reader.on_skip([&](std::string_view bytes, TextPosition start) {
        report_stray_games(bytes, start, options);
    });
    SgfReadAhead ahead(stream, options);
    ParsedGame game{.findings = Findings(options.strict)};
    SgfTree reordered;
    while (reader.find_next()) {
        if (const auto run = ahead.run_here()) {
            reader.pass_over(run->length);
            options.counter->add(run->games);
            continue;
        }
        reader.read_found(game.findings);
        game.text = reader.text();
        game.start = reader.start();
        // Morat's branches are its search, which is no part of the game.
        const bool reorders =
            options.line == GameLine::longest && producer_of(reader.tree()) != Producer::morat;
        if (reorders) {
            reordered = with_longest_line_first(reader.tree());
        }
        interpret_sgf_tree(reorders ? reordered : reader.tree(), options, game);
        visit(game);
    }
}

std::vector<Markup> markup_of(const ParsedGame& game) {
    std::vector<Markup> markup;
    if (game.tree != nullptr && !game.is_damaged()) {
        ParsedGame copy{.tree = game.tree};
        const Producer producer = producer_of(*game.tree);
        if (read_sgf_root(*game.tree, producer, copy.record.rules, copy.findings)) {
            SgfLine line(producer, copy);
            line.collect_markup(markup);
            SgfTree::Node node = line.follow(SgfTree::root);
            while (node != SgfTree::none && !line.ends_before(node)) {
                node = line.follow(node);
            }
        }
    }
    return markup;
}

bool has_awkward_name(const GameRecord& record) {
    const auto& [first, second] = record.players.values;
    return (first + second).find_first_of("[]\\") != std::string::npos;
}

void require_same_game(std::string_view text, const GameRecord& record) {
    ByteStream bytes(text);
    TextStream stream(bytes);
    int games = 0;
    bool is_same = false;
    read_sgf_games(stream, {}, [&](const ParsedGame& game) {
        ++games;
        const GameRecord& copy = game.record;
        is_same = game.findings.first_error().empty() && game.other_game.empty() &&
                  copy.players == record.players && copy.moves == record.moves &&
                  copy.winner() == record.winner();
    });
    if (games != 1 || !is_same) {
        throw Error("a name or a repaired value looks like SGF syntax, so the text would be read "
                    "as a different game");
    }
}

constinit const GameFormat sgf_format{
    .name = "sgf",
    .title = "SGF",
    .recognise =
        [](const TextSample& sample) {
            return sample.has_sgf ? Likeness::by_syntax : Likeness::none;
        },
    .read_games = read_sgf_games,
    .write =
        [](const ParsedGame& game, const WriteOptions& options) {
            return has_sgf_tree(game) ? rewrite_sgf(game, options.swap)
                                      : to_sgf(game.record, options.swap);
        },
    .is_source_of = has_sgf_tree,
    .extension = ".sgf",
    .parts = ~RecordParts{0},
    .can_swap_sides = true,
};

} // namespace hexarena
