#include "formats/sgf/parser.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "formats/sgf/lookahead.hpp"
#include "formats/sgf/value_end.hpp"
#include "lib/core/ascii.hpp"
#include "lib/messages/findings.hpp"
#include "lib/messages/phrases.hpp"

namespace hexarena {
namespace {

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
        constexpr std::size_t longest = 8;
        const std::string_view text = text_;
        std::size_t at = at_;
        SgfTree::Node node = node_;
        while (at + longest < text.size() && is_capital(text[at]) && text[at + 1] == '[' &&
               is_letter(text[at + 2]) && parts_ + 2 < syntax_.limits.parts) {
            std::size_t end = at + 3;
            while (end + 1 < at + longest && (is_letter(text[end]) || is_digit(text[end]))) {
                ++end;
            }
            if (text[end] != ']' || text[end + 1] != ';') {
                break;
            }
            tree_.add_borrowed(node, {&text[at], 1}, {&text[at + 2], end - at - 2}, at + 2);
            node = tree_.add_node(node);
            parts_ += 2;
            at = end + 2;
        }
        at_ = at;
        node_ = node;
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
        if (!plain || !has_usual_continuation(value.id)) {
            correct_value_end(value);
        }
        tree_.add_borrowed(node_, id, value.raw, start);
        count_part();
    }

    /// Whether ordinary SGF follows the value. This quick test holds for nearly every value of a
    /// valid file.
    bool has_usual_continuation(SgfId id) const {
        if (at_ + 2 >= text_.size()) {
            return false;
        }
        const char next = text_[at_];
        return next == ';' || next == ')' ? id != "PB" && id != "PW"
                                          : is_capital(next) && text_[at_ + 2] == '[';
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
