#include "formats/games/sgf/dialect.hpp"

#include <algorithm>

#include "formats/games/sgf/values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

std::string_view root_value(const SgfTree& tree, std::string_view id) {
    const SgfValue* value = tree.find(SgfTree::root, id);
    return value == nullptr ? "" : trim(value->raw);
}

bool mentions(std::string_view text, std::string_view lower_case_word) {
    return !std::ranges::search(text, lower_case_word, {}, [](char c) {
                return to_lower(c);
            }).empty();
}

bool is_from_little_golem(const SgfTree& tree) {
    return mentions(root_value(tree, "SO"), "littlegolem");
}

/// KataHex writes a connection as a win by 0 points, which cannot occur in Go.
bool is_won_by_zero_points(const SgfTree& tree) {
    const std::string_view result = root_value(tree, "RE");
    return result.ends_with("+0") || result.ends_with("+-0");
}

bool is_hsgf(const SgfTree& tree) {
    const SgfValue* opening = next_move(tree, SgfTree::root);
    if (opening != nullptr && parse_point(opening->raw, {})) {
        const auto lacks = [&](std::string_view id) { return !tree.find(SgfTree::root, id); };
        return opening->id == "W" && is_letter_pair(trim(opening->raw)) && lacks("AB") &&
               lacks("KM") &&
               (lacks("GM") || (root_value(tree, "GM") == "11" && is_from_little_golem(tree)));
    }
    const std::string result = to_lower(root_value(tree, "RE"));
    return !tree.find(SgfTree::root, "GM") &&
           (result == "b" || result == "w" || is_from_little_golem(tree));
}

/// Little Golem's events are named as `twixt.ch.24.1.1` or `ut.go19.7.1.1`.
std::string game_of_event(std::string_view event) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 16> games{
        {{"go", "Go"},
         {"twixt", "TwixT"},
         {"havannah", "Havannah"},
         {"reversi", "Reversi"},
         {"gomoku", "Gomoku"},
         {"chess", "Chess"},
         {"amazons", "Amazons"},
         {"dvonn", "DVONN"},
         {"connect", "Connect6"},
         {"dots", "Dots and Boxes"},
         {"loa", "Lines of Action"},
         {"shogi", "Shogi"},
         {"slither", "Slither"},
         {"catchup", "Catchup"},
         {"tzaar", "TZAAR"},
         {"breakthrough", "Breakthrough"}}};
    event.remove_prefix(event.starts_with("ut.") ? 3 : 0);
    const std::string_view word(event.begin(), std::ranges::find_if_not(event, is_letter));
    if (word != "hex" && event.find('.') != event.npos) {
        for (const auto& [key, name] : games) {
            if (equals_ignoring_case(word, key)) {
                return std::string(name);
            }
        }
    }
    return {};
}

std::string game_of_number(std::string_view text) {
    static constexpr std::array names{
        "Go",         "Othello",       "Chess", "Gomoku",          "Nine Men's Morris",
        "Backgammon", "Chinese chess", "Shogi", "Lines of Action", "Ataxx"};
    const auto number = parse_number<std::size_t>(text).value_or(0);
    if (number >= 1 && number <= names.size()) {
        return names[number - 1];
    }
    return number == 21 ? "TwixT" : "the game that GM calls " + in_quotes(text);
}

/// Whether the main line's last stone makes the first connection, which is very unlikely in Go.
bool ends_in_connection(const SgfTree& tree) {
    Board board(parse_board_size(root_value(tree, "SZ")).value_or(BoardSize{}));
    for (auto node = SgfTree::root; node != SgfTree::none; node = tree.first_child(node)) {
        for (const SgfValue& value : tree.values(node)) {
            const auto cell =
                is_move_id(value.id) ? parse_point(value.raw, board.size()) : std::nullopt;
            if (!cell) {
                continue;
            }
            if (board.winner() || check_stone(board, *cell)) {
                return false;
            }
            board.place(*cell, colour_of_id(value.id));
        }
    }
    return board.winner().has_value();
}

/// The first stone of the main line, played or set up, as written.
std::string_view first_stone(const SgfTree& tree) {
    const SgfValue* stone = next_move(tree, SgfTree::root);
    stone = stone != nullptr ? stone : tree.find(SgfTree::root, "AB");
    return stone != nullptr ? trim(stone->raw.substr(0, stone->raw.find(':'))) : "";
}

/// Whether the root is that of `printsgf` in KataGo's Hex versions, which name no players. For Go
/// that command always writes `HA` and `KM`, and never calls the rules "default".
bool is_printed_by_katago_hex(const SgfTree& tree) {
    const auto has = [&](std::string_view id) { return tree.find(SgfTree::root, id) != nullptr; };
    const std::string_view rules = root_value(tree, "RU");
    if (!equals_ignoring_case(rules, has("KM") ? "default" : "TrompTaylor") || has("HA") ||
        has("AP")) {
        return false;
    }
    SgfTree::Node last = SgfTree::root;
    while (tree.first_child(last) != SgfTree::none) {
        last = tree.first_child(last);
    }
    const SgfValue* comment = tree.find(last, "C");
    const std::string_view result = root_value(tree, "RE");
    const bool has_score = !result.empty() && is_digit(result.back());
    return !has_score &&
           ((has("PB") && root_value(tree, "PB").empty() && root_value(tree, "PW").empty()) ||
            (comment != nullptr && comment->raw.starts_with("result=")));
}

/// Decides for a tree with `GM[1]` or without `GM`. Records of Go are written so, but so are some
/// records of Hex.
bool is_go(const SgfTree& tree, Producer producer) {
    if (are_katago_hex_rules(root_value(tree, "RU")) || is_printed_by_katago_hex(tree)) {
        return false;
    }
    const std::string_view stone = first_stone(tree);
    const bool says_go = tree.find(SgfTree::root, "GM") != nullptr;
    const bool has_komi = tree.find(SgfTree::root, "KM") != nullptr;
    if (!is_letter_pair(stone)) {
        return !parse_cell(stone) && (says_go || has_komi);
    }
    const bool says_hex = mentions(root_value(tree, "AP"), "hex") || is_won_by_zero_points(tree) ||
                          mentions(root_value(tree, "PB"), "katahex") ||
                          (producer == Producer::katahex && !has_komi);
    return !says_hex && !ends_in_connection(tree);
}

/// The whole number that follows `key` in `text`, whatever the case.
std::optional<std::int64_t> number_after(std::string_view text, std::string_view key) {
    const std::size_t at = to_lower(text).find(key);
    const std::string_view rest = at == text.npos ? "" : text.substr(at + key.size());
    return parse_number<std::int64_t>({rest.begin(), std::ranges::find_if_not(rest, is_digit)});
}

} // namespace

Producer producer_of(const SgfTree& tree) {
    if (is_hsgf(tree)) {
        return Producer::little_golem;
    }
    const std::string application = to_lower(root_value(tree, "AP"));
    if (application.starts_with("hexarena")) {
        return Producer::hexarena;
    }
    if (mentions(root_value(tree, "US"), "twogtp")) {
        return Producer::twogtp;
    }
    if (application.starts_with("hexgui:")) {
        const std::vector<std::string_view> version =
            split(std::string_view(application).substr(7), '.');
        const int minor = version.size() > 1 ? parse_number<int>(version[1]).value_or(0) : 0;
        const bool old = (version[0] == "0" && minor < 10) || (version[0] == "1" && minor == 0);
        return old ? Producer::old_hexgui : Producer::piece_swapper;
    }
    if (application.starts_with("playhex")) {
        return Producer::piece_swapper;
    }
    if (application.starts_with("morat")) {
        const SgfValue* opening = next_move(tree, SgfTree::root);
        return opening != nullptr && opening->id == "W" ? Producer::morat : Producer::unknown;
    }
    const bool katahex = application.starts_with("kata") ||
                         are_katago_hex_rules(root_value(tree, "RU")) ||
                         root_value(tree, "RU").starts_with("ko") || is_won_by_zero_points(tree) ||
                         (root_value(tree, "RE").ends_with('+') && is_printed_by_katago_hex(tree));
    return katahex ? Producer::katahex : Producer::unknown;
}

bool has_literal_names(std::string_view text) {
    std::string_view head = text.substr(0, 1024);
    head = head.substr(0, std::min({head.find(";W["), head.find(";B["), head.find("(;FF[", 1)}));
    const auto holds = [&](std::string_view part) { return head.find(part) != head.npos; };
    if (!holds("]GM[") && !holds(";GM[")) {
        return mentions(head, "littlegolem") || holds("]RE[B]") || holds("]RE[W]") ||
               holds("GC[ game #");
    }
    return !holds("AP[Hexarena") &&
           (holds("AP[Kata") || holds("]RU[ko") || holds("]RU[tax") ||
            holds("]RU[scoreAREAmaxmoves") || holds("+0]") || holds("+-0]"));
}

std::string other_game_of(const SgfTree& tree, Producer producer, bool assumes_hex) {
    const std::string_view number = root_value(tree, "GM");
    if (number == "11" || equals_ignoring_case(number, "hex")) {
        return {};
    }
    if (!number.empty() && number != "1") {
        return game_of_number(number);
    }
    if (std::string game = game_of_event(root_value(tree, "EV")); !game.empty()) {
        return game;
    }
    const SgfTree::Node second = tree.first_child(SgfTree::root);
    const SgfTree::Node third = second == SgfTree::none ? second : tree.first_child(second);
    if (third != SgfTree::none && tree.find(third, "R") != nullptr) {
        return "TwixT";
    }
    if (producer == Producer::little_golem) {
        return {};
    }
    const SgfValue* opening = next_move(tree, SgfTree::root);
    if (opening != nullptr && opening->id == "W" && is_from_little_golem(tree)) {
        return "another of Little Golem's games";
    }
    return !assumes_hex && is_go(tree, producer) ? "Go" : "";
}

SwapForm swap_form_at(const SgfTree& tree, SgfTree::Node node, Producer producer) {
    if (white_opens(producer)) {
        return SwapForm::pieces;
    }
    const auto form_before = [](const SgfValue& move) {
        return move.id == "W" ? SwapForm::sides : SwapForm::pieces;
    };
    const SgfValue* next = next_move(tree, tree.first_child(node));
    const auto kind = next != nullptr ? parse_sgf_move(next->raw, {}).kind : SgfMove::Kind::resign;
    if (kind != SgfMove::Kind::resign && kind != SgfMove::Kind::forfeit) {
        return form_before(*next);
    }
    // A player may resign out of turn, so the colour that resigns is the weakest evidence.
    const SgfValue* swap = next_move(tree, node);
    if (mentions(swap->raw, "sides") || producer == Producer::old_hexgui) {
        return SwapForm::sides;
    }
    if (producer == Producer::piece_swapper || producer == Producer::hexarena) {
        return SwapForm::pieces;
    }
    if (next != nullptr) {
        return form_before(*next);
    }
    return producer == Producer::twogtp ? SwapForm::sides : SwapForm::pieces;
}

bool begins_search_tree(const SgfTree& tree, SgfTree::Node node) {
    // A single branch shows only in its comment.
    const SgfValue* comment = tree.find(node, "C");
    return tree.next_sibling(node) != SgfTree::none ||
           (comment != nullptr && mentions(comment->raw, "::node"));
}

const SgfValue* next_move(const SgfTree& tree, SgfTree::Node node) {
    for (; node != SgfTree::none; node = tree.first_child(node)) {
        for (const SgfValue& value : tree.values(node)) {
            if (is_move_id(value.id)) {
                return &value;
            }
        }
    }
    return nullptr;
}

bool are_katago_hex_rules(std::string_view rules) {
    const std::string lower = to_lower(rules.substr(0, 32));
    return lower.starts_with("scoreareamaxmoves") || lower.starts_with("taxnone");
}

bool has_katago_move_limit(const SgfTree& tree) {
    const SgfValue* rules = tree.find(SgfTree::root, "RU");
    return rules != nullptr && number_after(rules->raw, "maxmoves") > 0;
}

std::optional<int> katago_opening_length(const SgfTree& tree) {
    constexpr std::string_view key = "startturnidx=";
    const SgfValue* comment = tree.find(SgfTree::root, "C");
    const auto length = comment != nullptr
                            ? number_after(comment->raw.substr(0, key.size() + 4), key)
                            : std::nullopt;
    return length ? std::optional(static_cast<int>(*length)) : std::nullopt;
}

std::optional<Evaluation> parse_katago_comment(std::string_view comment, Colour mover) {
    const std::vector<std::string_view> words = split_words(comment);
    const float chance =
        words.size() < 3 ? -1
                         : parse_number<float>(words[mover == Colour::white ? 0 : 1]).value_or(-1);
    if (chance >= 0 && chance <= 1) {
        return Evaluation{chance, number_after(comment, " v=").value_or(0)};
    }
    return std::nullopt;
}

} // namespace hexarena
