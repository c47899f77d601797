#pragma once

#include <optional>
#include <string>

#include "formats/sgf/parser.hpp"
#include "formats/text/charset.hpp"
#include "formats/text/text_stream.hpp"

namespace hexarena {

/// Reads the trees of a collection one at a time, in memory that follows the largest of them.
///
/// Text between trees is passed over. Each tree is decoded before it is parsed, by the first of:
/// the stream's override or byte-order mark, its own `CA`, UTF-8 if it is valid, Latin-1.
class SgfReader {
public:
    explicit SgfReader(TextStream& stream, const SgfSyntax& syntax = {})
        : stream_(stream), syntax_(syntax) {}

    /// Moves to the next tree, or returns false at the end. `findings` is emptied and gets what is
    /// wrong with its syntax. Moves that stand outside any tree count as a damaged tree.
    bool next(Findings& findings);

    /// These three describe the current tree, until the next call of `next`.
    const SgfTree& tree() const { return tree_; }
    std::string_view text() const { return text_; }
    TextPosition start() const { return stream_.position(); }

private:
    enum class Found : std::uint8_t { nothing, tree, stray_moves };

    Found seek();
    void parse(Findings& findings, Decoder* decoder = nullptr);
    bool parse_same_bytes(Findings& findings, Decoder& decoder);
    Decoder* decoder_for(const std::string& charset);
    void settle_charset(Findings& findings);

    TextStream& stream_;
    SgfSyntax syntax_;
    SgfTree tree_;
    std::string_view text_;
    std::string decoded_;
    std::string charset_; ///< That `decoder_` was last opened for.
    std::optional<Decoder> decoder_;
    std::size_t source_length_ = 0; ///< Of the current tree, in the stream's bytes.
    bool in_wreck_ = false;         ///< What comes next is the rest of a tree already reported.
};

} // namespace hexarena
