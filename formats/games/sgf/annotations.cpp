#include "formats/games/sgf/annotations.hpp"

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/games/sgf/dialect.hpp"
#include "formats/games/sgf/reader.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/parser.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"

namespace hexarena {
namespace {

bool has_annotations(const SgfTree& tree) {
    const bool is_hsgf = producer_of(tree) == Producer::little_golem;
    for (SgfTree::Node node = SgfTree::root; node < tree.size(); ++node) {
        for (const SgfValue& value : tree.values(node)) {
            if (is_annotation(value.id, is_hsgf)) {
                return true;
            }
        }
        if (tree.next_sibling(node) != SgfTree::none) {
            return true;
        }
    }
    return false;
}

/// What a node does to the board, as text. Empty if it only annotates the position before it.
std::string step_of(const SgfTree& tree, SgfTree::Node node) {
    std::string step;
    for (const SgfValue& value : tree.values(node)) {
        if (is_move_id(value.id) || value.id == "AB" || value.id == "AW" || value.id == "AE") {
            step.append(value.id).append(value.raw);
        }
    }
    return step;
}

/// Whether the node is about the same position as its parent, on the same line.
bool only_continues(const SgfTree& tree, SgfTree::Node node, std::string_view step) {
    return step.empty() && tree.first_child(tree.parent(node)) == node;
}

class AnnotationMerge {
public:
    explicit AnnotationMerge(SgfTree& tree) : tree_(tree) {
        std::vector<SgfTree::Node> positions(tree.size(), SgfTree::root);
        for (SgfTree::Node node = SgfTree::root + 1; node < tree.size(); ++node) {
            const SgfTree::Node before = positions[tree.parent(node)];
            const std::string step = step_of(tree, node);
            positions[node] = only_continues(tree, node, step) ? before : node;
            if (positions[node] == node) {
                steps_.try_emplace({before, step}, node);
            }
            end_ = tree.first_child(end_) == node ? node : end_;
        }
    }

    void add(const SgfTree& copy) {
        const SgfTree::Node first_new = tree_.size();
        std::vector<SgfTree::Node> places(copy.size(), SgfTree::root);
        for (SgfTree::Node node = SgfTree::root; node < copy.size(); ++node) {
            if (node != SgfTree::root) {
                const SgfTree::Node before = places[copy.parent(node)];
                const std::string step = step_of(copy, node);
                places[node] = only_continues(copy, node, step) ? before : node_after(before, step);
            }
            for (const SgfValue& value : copy.values(node)) {
                if (places[node] >= first_new || is_annotation(value.id, false)) {
                    add_value(places[node], value);
                }
            }
        }
    }

private:
    SgfTree::Node node_after(SgfTree::Node before, const std::string& step) {
        const auto [entry, is_new] = steps_.try_emplace({before, step});
        if (is_new) {
            // An empty node ends the main line, so that the new one does not prolong the game.
            if (before == end_) {
                end_ = tree_.add_node(before);
            }
            entry->second = tree_.add_node(before);
        }
        return entry->second;
    }

    void add_value(SgfTree::Node node, const SgfValue& value) {
        const std::optional<double> number = parse_number<double>(value.raw);
        for (const SgfValue& known : tree_.values(node)) {
            if (known.id.is(value.id) &&
                (known.raw == value.raw || (number && number == parse_number<double>(known.raw)))) {
                return;
            }
        }
        if (value.id == "C" || value.id == "GC") {
            add_text(node, value.id, value.raw);
        } else if (tree_.find(node, value.id) == nullptr || takes_another(node, value)) {
            tree_.extend(node, value.id, value.raw);
        } else {
            add_text(node, "C", fmt::format("{}: {}", std::string_view(value.id), value.raw));
        }
    }

    /// A cell has one label, and properties such as a node's name have one value.
    bool takes_another(SgfTree::Node node, const SgfValue& value) const {
        if (point_syntax_of(value.id) != PointSyntax::label) {
            return point_syntax_of(value.id) != PointSyntax::none;
        }
        const std::string_view cell = value.raw.substr(0, value.raw.find(':') + 1);
        for (const SgfValue& known : tree_.values(node)) {
            if (known.id.is(value.id) && known.raw.starts_with(cell)) {
                return false;
            }
        }
        return true;
    }

    /// Adds a paragraph, unless the text has it already.
    void add_text(SgfTree::Node node, std::string_view id, std::string_view raw) {
        const SgfValue* known = tree_.find(node, id);
        const auto framed = [](std::string_view text) { return fmt::format("\n{}\n", text); };
        if (known == nullptr || framed(raw).find(framed(known->raw)) != std::string::npos) {
            tree_.set(node, id, raw);
        } else if (framed(known->raw).find(framed(raw)) == std::string::npos) {
            tree_.set(node, id, fmt::format("{}\n\n{}", known->raw, raw));
        }
    }

    SgfTree& tree_;
    /// The node that each step leads to from each position.
    std::map<std::pair<SgfTree::Node, std::string>, SgfTree::Node> steps_;
    SgfTree::Node end_ = SgfTree::root; ///< The last node of the main line.
};

} // namespace

bool is_annotation(SgfId id, bool is_hsgf) {
    switch (two_letter_code(id)) {
    case two_letter_code("FF"):
    case two_letter_code("GM"):
    case two_letter_code("CA"):
    case two_letter_code("AP"):
    case two_letter_code("SZ"):
    case two_letter_code("RU"):
    case two_letter_code("PB"):
    case two_letter_code("PW"):
    case two_letter_code("EV"):
    case two_letter_code("RO"):
    case two_letter_code("DT"):
    case two_letter_code("GN"):
    case two_letter_code("RE"):
    case two_letter_code("AB"):
    case two_letter_code("AW"):
    case two_letter_code("AE"):
    case two_letter_code("PL"):
        return false;
    case two_letter_code("GC"):
    case two_letter_code("SO"):
        return !is_hsgf;
    default:
        return !is_move_id(id) && !id.starts_with("HX");
    }
}

std::string annotated_sgf(const ParsedGame& game) {
    if (game.tree == nullptr || !has_annotations(*game.tree)) {
        return {};
    }
    try {
        return rewrite_sgf(game, SwapForm::pieces);
    } catch (const Error&) {
        return {}; // SGF cannot hold this record at all.
    }
}

void add_annotations(SgfTree& tree, std::string_view copy) {
    if (copy.empty()) {
        return;
    }
    SgfTree parsed;
    Findings ignored;
    parse_sgf_tree(copy, parsed, ignored);
    AnnotationMerge(tree).add(parsed);
    if (!is_ascii(copy)) {
        tree.set(SgfTree::root, "CA", "UTF-8");
    }
}

void restore_annotations(ParsedGame& game, std::string_view copy, std::string& text,
                         SgfTree& tree) {
    SgfTree merged = to_sgf_tree(game.record);
    add_annotations(merged, copy);
    text = to_sgf(merged);
    // Whatever the copy's variations have wrong was reported when it was first read.
    ParsedGame read{.text = text};
    parse_sgf_tree(text, tree, read.findings);
    interpret_sgf_tree(tree, {.line = GameLine::main}, read);
    game.text = text;
    game.tree = &tree;
    game.tree_result = game.record.result;
    game.variation_results = std::move(read.variation_results);
}

} // namespace hexarena
