#include "formats/sgf/parser.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/sgf/lookahead.hpp"
#include "formats/text/byte_search.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

/// Whether a byte is `[`, a backslash or `]`, which are neighbours in ASCII.
constexpr auto is_value_syntax = [](auto c) { return (c >= '[') & (c <= ']'); };

bool starts_usual_property(std::string_view text) {
    return text.size() > 2 && is_capital(text[0]) && is_capital(text[1]) && text[2] == '[';
}

/// Whether `text`, which follows a value of `id`, is ordinary SGF. This quick test holds for nearly
/// every value of a valid file.
bool is_usual_continuation(SgfId id, std::string_view text) {
    if (text.size() <= 2) {
        return false;
    }
    return text[0] == ';' || text[0] == ')' ? id != "PB" && id != "PW"
                                            : is_capital(text[0]) && text[2] == '[';
}

class TreeParser {
public:
    TreeParser(std::string_view text, SgfTree& tree, Findings& findings, const SgfSyntax& syntax)
        : text_(text), tree_(tree), findings_(findings), syntax_(syntax) {}

    std::size_t run() {
        while (!done_ && at_ < text_.size()) {
            step();
        }
        if (!done_) {
            end_as_truncated(text_.size());
        }
        return at_;
    }

private:
    /// The last structural token: "(", a node or ")".
    enum class After : std::uint8_t { open, node, close };

    void step() {
        const char c = text_[at_];
        if (c == ';') {
            begin_node();
            ++at_;
            read_plain_moves();
            read_plain_properties();
        } else if (is_letter(c)) {
            read_property();
        } else if (c == '(') {
            open_variation();
        } else if (c == ')') {
            close_variation();
        } else if (is_space(c)) {
            ++at_;
        } else {
            skip_invalid_text(at_);
        }
    }

    void begin_node() {
        if (after_ == After::close) {
            findings_.add(checks::syntax, at_, "a node follows a variation; is a \"(\" missing?");
        }
        node_ = node_ == SgfTree::none ? SgfTree::root : tree_.add_node(node_);
        after_ = After::node;
        has_move_ = false;
        count_part();
    }

    /// The fast path for a run of nodes like `B[c2];`, which make up most of any record.
    [[gnu::noinline, gnu::flatten]] void read_plain_moves() {
        constexpr std::size_t longest = std::string_view("B[a10];").size();
        // Each move takes six bytes or more, and counts as two parts.
        const std::size_t most_moves =
            (syntax_.limits.parts - std::min(parts_, syntax_.limits.parts)) / 2;
        const std::size_t reach =
            std::min(text_.size() - at_, 6 * std::min(most_moves, text_.size()));
        if (reach <= longest) {
            return;
        }
        const char* const start = text_.data();
        const char* const last = start + at_ + reach - longest;
        const char* at = start + at_;
        const SgfTree::Node first = node_;
        node_ = tree_.add_borrowed_moves([&](SgfValue& move) {
            if (at >= last || !is_move_id({at, 1}) || at[1] != '[' || is_value_syntax(at[2]) ||
                is_value_syntax(at[3])) {
                return false;
            }
            std::size_t length = 2;
            if (std::string_view(at + 4, 2) != "];") {
                if (is_value_syntax(at[4]) || std::string_view(at + 5, 2) != "];") {
                    return false;
                }
                length = 3;
            }
            move = {SgfId({at, 1}), {at + 2, length}, static_cast<std::uint32_t>(at + 2 - start)};
            at += length + 4;
            return true;
        });
        at_ = at - start;
        parts_ += 2 * static_cast<std::size_t>(node_ - first);
    }

    /// The fast path for a run of properties like `PB[ada]`, which begin any record.
    [[gnu::noinline, gnu::flatten]] void read_plain_properties() {
        std::string_view rest = text_.substr(at_);
        while (parts_ < syntax_.limits.parts && starts_usual_property(rest)) {
            const SgfId id(rest.substr(0, 2));
            rest.remove_prefix(3);
            const std::size_t length = length_before(rest, is_value_syntax);
            if (length == rest.size() || rest[length] != ']' ||
                !is_usual_continuation(id, rest.substr(length + 1))) {
                return;
            }
            tree_.add_borrowed(node_, id, rest.substr(0, length), at_ + 3);
            ++parts_;
            at_ += length + 4;
            rest.remove_prefix(length + 1);
        }
    }

    void open_variation() {
        if (starts_game(text_.substr(at_))) {
            end_as_truncated(at_);
            return;
        }
        forks_.push_back(std::max(node_, SgfTree::root));
        after_ = After::open;
        ++at_;
        count_part();
    }

    void close_variation() {
        if (after_ == After::open) {
            findings_.add(checks::repaired_syntax, at_, "an empty variation was left out");
        }
        after_ = After::close;
        ++at_;
        done_ = forks_.empty();
        if (!done_) {
            node_ = forks_.back();
            forks_.pop_back();
        }
    }

    void read_property() {
        const std::size_t start = at_;
        bool capitals = true;
        for (; at_ < text_.size() && is_letter(text_[at_]); ++at_) {
            capitals = capitals && is_capital(text_[at_]);
        }
        std::string_view id(text_.data() + start, at_ - start);
        if (!skip_to_value()) {
            skip_bare_word(id, start);
            return;
        }
        if (after_ != After::node) {
            findings_.add(checks::repaired_syntax, start, "a missing \";\" was added");
            begin_node();
        }
        id = capitals ? id : modern_identifier(id, start);
        do {
            read_value(id);
        } while (!done_ && skip_to_value());
    }

    bool skip_to_value() {
        while (at_ < text_.size() && is_space(text_[at_])) {
            ++at_;
        }
        return at_ < text_.size() && text_[at_] == '[';
    }

    std::string_view modern_identifier(std::string_view written, std::size_t offset) {
        std::string id(written);
        std::erase_if(id, [](char c) { return !is_capital(c); });
        if (id.empty() || written.size() == 2) {
            id = written;
            std::ranges::transform(id, id.begin(), [](char c) { return char(c & ~0x20); });
            findings_.add(checks::repaired_syntax, offset,
                          fmt::format("{} was read in capitals", in_quotes(written)));
        } else {
            findings_.add(
                checks::old_identifier, offset,
                fmt::format("{} is not in capitals, as FF[4] requires", in_quotes(written)));
        }
        return tree_.keep(id);
    }

    void read_value(std::string_view id) {
        const std::size_t start = ++at_;
        if (is_move_id(id)) {
            if (has_move_) {
                findings_.add(checks::repaired_syntax, start,
                              "a missing \";\" was added between two moves");
                begin_node();
            }
            has_move_ = true;
        }
        std::size_t end = start;
        bool plain = true;
        for (; end < text_.size() && text_[end] != ']'; ++end) {
            if (text_[end] == '\\' || text_[end] == '[') [[unlikely]] {
                plain = false;
                end += text_[end] == '\\' ? 1 : 0;
            }
        }
        SgfValue value{SgfId(id),
                       {text_.data() + start, std::min(end, text_.size()) - start},
                       static_cast<std::uint32_t>(start)};
        at_ = start + value.raw.size() + 1;
        if (!plain || !is_usual_continuation(value.id, text_.substr(std::min(at_, text_.size())))) {
            correct_value_end(value);
        }
        tree_.add_borrowed(node_, id, value.raw, start);
        count_part();
    }

    void correct_value_end(SgfValue& value) {
        const bool may_be_literal = node_ == SgfTree::root &&
                                    (value.id == "PB" || value.id == "PW") &&
                                    syntax_.has_literal_names != nullptr;
        const ValueEnd end = find_value_end(
            text_, value, may_be_literal && syntax_.has_literal_names(text_), findings_);
        if (end.is_cut) {
            value.raw = {};
            end_as_truncated(end.next);
            return;
        }
        at_ = end.next;
        if (end.raw != value.raw) {
            value.raw = tree_.keep(end.raw);
        }
    }

    /// MoHex writes `AB` and `LB` even when it has no cells for them.
    void skip_bare_word(std::string_view word, std::size_t start) {
        const std::string_view rest = text_.substr(at_, sgf_lookahead);
        if (word.size() == 2 && std::ranges::all_of(word, is_capital) && !rest.empty() &&
            can_follow_value(rest) && !starts_game(rest)) {
            findings_.add(checks::repaired_syntax, start,
                          fmt::format("{} has no value, and was left out", word));
        } else {
            skip_invalid_text(start);
        }
    }

    void skip_invalid_text(std::size_t start) {
        at_ = std::min(text_.find_first_of(";()", start + 1), text_.size());
        // If the text or the game ends here, the truncation is the only error to report.
        if (at_ < text_.size() && !starts_game(text_.substr(at_))) {
            findings_.add(checks::syntax, start,
                          fmt::format("{} is not a property, a node or a variation",
                                      in_quotes(trim(text_.substr(start, at_ - start)))));
        }
    }

    void count_part() {
        if (++parts_ > syntax_.limits.parts && !done_) {
            findings_.add(checks::too_large, 0,
                          fmt::format("the game has more than {}, values and variations",
                                      counted(std::int64_t(syntax_.limits.parts), "node")));
            done_ = true;
        }
    }

    void end_as_truncated(std::size_t end) {
        findings_.add(checks::truncated, trim(text_.substr(0, end)).size(),
                      end == text_.size() ? "the text ends before the game does"
                                          : "another game begins before this one has ended");
        at_ = end;
        done_ = true;
    }

    std::string_view text_;
    SgfTree& tree_;
    Findings& findings_;
    const SgfSyntax& syntax_;
    std::size_t at_ = 1;
    std::size_t parts_ = 0;
    SgfTree::Node node_ = SgfTree::none;
    std::vector<SgfTree::Node> forks_; ///< The node at which each open variation branches off.
    After after_ = After::open;
    bool has_move_ = false; ///< Whether the current node has a move.
    bool done_ = false;
};

} // namespace

std::size_t parse_sgf_tree(std::string_view text, SgfTree& tree, Findings& findings,
                           const SgfSyntax& syntax) {
    tree.clear();
    return std::min(TreeParser(text, tree, findings, syntax).run(), text.size());
}

} // namespace hexarena
