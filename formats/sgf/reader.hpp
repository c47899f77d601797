#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/sgf/parser.hpp"
#include "formats/text/charset.hpp"
#include "formats/text/stream.hpp"

namespace hexarena {

/// Whether the meaning of these bytes can depend on their charset.
bool may_need_decoding(std::string_view bytes);

/// Reads the trees of a collection one at a time, in memory proportional to the largest.
///
/// Text between trees is skipped. Each tree is decoded before it is parsed. Its charset is the
/// first of: the stream's override or byte-order mark, its own `CA`, UTF-8 if it is valid, and
/// Windows-1252, with a finding.
class SgfReader {
public:
    explicit SgfReader(TextStream& stream, const SgfSyntax& syntax = {})
        : stream_(stream), syntax_(syntax) {}

    using SkipObserver = std::function<void(std::string_view bytes, TextPosition start)>;

    /// Shows `observe` the text between trees, in pieces, before it is skipped.
    void on_skip(SkipObserver observe) { observe_skip_ = std::move(observe); }

    /// `find_next` moves the stream to the next tree, or returns false at the end. Moves outside
    /// any tree count as a damaged tree. Then `read_found` reads the tree and replaces `findings`
    /// with its syntax errors, or `pass_over` leaves out trees of a known length.
    bool find_next();
    void read_found(Findings& findings);
    void pass_over(std::size_t length);

    /// These three describe the current tree, until the next call of `find_next`.
    const SgfTree& tree() const { return tree_; }
    std::string_view text() const { return text_; }
    TextPosition start() const { return stream_.position(); }

private:
    enum class Found : std::uint8_t { nothing, tree, stray_moves };

    Found seek();
    void skip(std::string_view bytes);
    void parse(Findings& findings, Decoder* decoder = nullptr);
    bool parse_same_bytes(Findings& findings, Decoder& decoder);
    Decoder* decoder_for(const std::string& charset);
    void decode_tree(Findings& findings);

    TextStream& stream_;
    SgfSyntax syntax_;
    Found found_ = Found::nothing;
    SgfTree tree_;
    std::string_view text_;
    std::string decoded_;
    std::string charset_; ///< The charset for which `decoder_` was last opened.
    std::optional<Decoder> decoder_;
    std::size_t source_length_ = 0; ///< The length of the current tree before decoding.
    /// What comes next is the rest of a damaged tree that has already been reported.
    bool in_damaged_tree_ = false;
    SkipObserver observe_skip_;
};

} // namespace hexarena
