#include "formats/sgf/reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/sgf/lookahead.hpp"
#include "formats/text/byte_search.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {
namespace {

std::size_t find_stray_move(std::string_view text) {
    for (std::size_t at = text.find(';'); at != text.npos; at = text.find(';', at + 1)) {
        const std::string_view node = trim(text.substr(at + 1, 8));
        if (node.starts_with("B[") || node.starts_with("W[") || node.starts_with("FF[")) {
            return at;
        }
    }
    return text.npos;
}

std::size_t find_game(std::string_view text) {
    std::size_t at = text.find('(');
    while (at != text.npos && !starts_game(text.substr(at))) {
        at = text.find('(', at + 1);
    }
    return at;
}

/// The value of `CA`, found without parsing, since the parse depends on it.
Token declared_charset(std::string_view bytes) {
    for (std::size_t at = bytes.find("CA[", 1); at != bytes.npos; at = bytes.find("CA[", at + 1)) {
        const std::string_view value = bytes.substr(at + 3, 40);
        const std::size_t end = value.find_first_of("]\\");
        if (!is_letter(bytes[at - 1]) && end != value.npos && value[end] == ']') {
            return {trim(value.substr(0, end)), at + 3};
        }
    }
    return {};
}

/// A decoder for a charset that is not UTF-8 and that writes SGF's punctuation as ASCII does.
std::optional<Decoder> legacy_decoder(std::string_view charset) {
    auto decoder = Decoder::open(charset);
    const bool fits = decoder && decoder->decode("(;C[\\]") == "(;C[\\]" &&
                      decoder->decode("\u20ac\u00e9") != "\u20ac\u00e9";
    return fits ? std::move(decoder) : std::nullopt;
}

} // namespace

bool may_need_decoding(std::string_view bytes) {
    // ISO-2022 charsets stay within seven bits, and switch with the escape character.
    return length_before(bytes, [](auto c) { return (c < 0) | (c == '\x1b'); }) < bytes.size();
}

bool SgfReader::find_next() {
    stream_.skip(std::exchange(source_length_, 0));
    found_ = seek();
    return found_ != Found::nothing;
}

void SgfReader::pass_over(std::size_t length) {
    source_length_ = length;
    in_damaged_tree_ = false;
}

void SgfReader::read_found(Findings& findings) {
    if (found_ == Found::stray_moves) {
        const std::string_view window = stream_.peek(sgf_lookahead).substr(0, sgf_lookahead);
        source_length_ = std::min(find_game(window), line_length(window));
        text_ = decoded_ = to_valid_utf8(window.substr(0, source_length_));
        tree_.clear();
        findings.clear();
        findings.add(checks::syntax, 0,
                     "this node is outside any game; is a \"(\" missing, or a \")\" too many?");
        in_damaged_tree_ = true;
    } else {
        parse(findings);
        in_damaged_tree_ = findings.has(checks::too_large);
        if (in_damaged_tree_ || !may_need_decoding(text_)) {
            return;
        }
        if (stream_.is_decoded()) {
            stream_.peek_text(source_length_); // The stream notes any bytes that it replaced.
        } else {
            decode_tree(findings);
        }
    }
}

SgfReader::Found SgfReader::seek() {
    while (true) {
        const std::string_view window = stream_.peek(4 * sgf_lookahead);
        // Near the end of the window the heuristics may lack the text that they need.
        const std::size_t reliable = window.size() - (stream_.is_drained() ? 0 : 2 * sgf_lookahead);
        const std::size_t tree = in_damaged_tree_ ? find_game(window) : find_tree(window);
        const std::size_t stray =
            in_damaged_tree_ ? window.npos : find_stray_move(window.substr(0, tree));
        if (const std::size_t first = std::min(tree, stray); first < reliable) {
            skip(window.substr(0, first));
            return first == tree ? Found::tree : Found::stray_moves;
        }
        if (stream_.is_drained()) {
            skip(window);
            return Found::nothing;
        }
        skip(window.substr(0, window.substr(reliable - 1, 2) == "\r\n" ? reliable - 1 : reliable));
    }
}

void SgfReader::skip(std::string_view bytes) {
    if (observe_skip_ && !in_damaged_tree_ && !trim(bytes).empty()) {
        observe_skip_(bytes, stream_.position());
    }
    stream_.skip(bytes.size());
}

void SgfReader::parse(Findings& findings, Decoder* decoder) {
    if (decoder != nullptr && parse_same_bytes(findings, *decoder)) {
        return;
    }
    const std::size_t most_bytes = syntax_.limits.bytes + 2 * sgf_lookahead;
    for (std::size_t wanted = source_length_ + 2 * sgf_lookahead;; wanted *= 4) {
        const std::string_view all = stream_.peek(std::min(wanted, most_bytes));
        const std::string_view bytes =
            all.substr(0, decoder ? std::min(wanted, most_bytes) : most_bytes);
        const std::string_view window =
            decoder ? std::string_view(decoded_ = decoder->decode(bytes)) : bytes;
        findings.clear();
        text_ = window.substr(0, parse_sgf_tree(window, tree_, findings, syntax_));
        const bool is_complete = text_.size() + sgf_lookahead <= window.size() ||
                                 (stream_.is_drained() && bytes.size() == all.size());
        if (!is_complete && bytes.size() < most_bytes) {
            continue;
        }
        source_length_ = decoder ? decoder->source_length(bytes, text_.size()) : text_.size();
        if (!is_complete || source_length_ > syntax_.limits.bytes) {
            findings.clear();
            findings.add(checks::too_large, 0,
                         "the game is longer than " +
                             counted(std::int64_t(syntax_.limits.bytes), "byte"));
        }
        return;
    }
}

/// Decodes and parses only the bytes that the tree had before decoding. Returns false if decoding
/// moved the end of the tree, which is rare.
bool SgfReader::parse_same_bytes(Findings& findings, Decoder& decoder) {
    text_ = decoded_ = decoder.decode(stream_.peek(0).substr(0, source_length_));
    findings.clear();
    return parse_sgf_tree(text_, tree_, findings, syntax_) == text_.size() &&
           findings.first_error().empty();
}

Decoder* SgfReader::decoder_for(const std::string& charset) {
    if (charset != charset_) {
        charset_ = charset;
        decoder_ = legacy_decoder(charset);
    }
    return decoder_ ? &*decoder_ : nullptr;
}

void SgfReader::decode_tree(Findings& findings) {
    const Token declared = declared_charset(text_);
    const std::string charset(declared.text);
    const bool is_utf8 = is_valid_utf8(text_);
    const bool says_utf8 =
        equals_ignoring_case(charset, "UTF-8") || equals_ignoring_case(charset, "UTF8");
    if (Decoder* decoder = says_utf8 || charset.empty() ? nullptr : decoder_for(charset)) {
        parse(findings, decoder);
        if (const std::size_t at = text_.find("\uFFFD"); at != text_.npos) {
            findings.add(checks::bad_charset, at,
                         fmt::format("bytes that are not {} were replaced; --encoding overrides CA",
                                     in_quotes(charset)));
        }
        return;
    }
    if (!is_utf8) {
        parse(findings, decoder_for(std::string(usual_legacy_charset)));
    }
    if (charset.empty() && is_utf8) {
        findings.add(checks::undeclared_charset, 0, "the text is UTF-8, which needs CA[UTF-8]");
    } else if (charset.empty()) {
        const std::size_t at = length_before(text_, [](auto c) { return c < 0; });
        findings.add(checks::bad_charset, at, undeclared_charset_message);
    } else if (!says_utf8 || !is_utf8) {
        findings.add(checks::bad_charset, declared.offset,
                     fmt::format("the text cannot be read as {}, and was read as {}; --encoding "
                                 "overrides CA",
                                 in_quotes(charset), is_utf8 ? "UTF-8" : usual_legacy_charset));
    }
}

} // namespace hexarena
