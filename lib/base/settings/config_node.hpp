#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/core/error.hpp"
#include "lib/base/core/seconds.hpp"

namespace hexarena {

/// A value in a JSON file, with its position. Asking for a kind of value that it is not throws a
/// `PlacedUsageError` that names the file, the line, the column and the key.
class ConfigNode {
public:
    /// The root of a document. Comments are allowed; a key that occurs twice is not.
    static ConfigNode parse(const std::string& text, const std::string& file);

    bool is_text() const;
    bool is_number() const;
    bool is_list() const;

    /// Throws unless this is an object with no other keys than these. The message suggests a
    /// similar key.
    void allow_only(const std::vector<std::string>& keys) const;
    std::vector<std::string> keys() const;
    /// Nothing if the key is absent or null.
    std::optional<ConfigNode> find(const std::string& key) const;
    /// Throws if the key is absent or null.
    ConfigNode require(const std::string& key) const;
    std::vector<ConfigNode> items() const;

    std::string text() const;
    std::vector<std::string> texts() const;
    /// A text, or a number or a flag as JSON spells it.
    std::string as_written() const;
    bool flag() const;
    double number() const;
    int whole(int least, int most = 1'000'000'000) const;
    std::uint64_t natural() const;
    /// Zero is refused unless it is allowed.
    Seconds seconds(bool allow_zero = false) const;

    /// The offsets in the file's text at which a list's item that is an object begins, and after
    /// which any object or list ends.
    std::size_t begin_offset() const;
    std::size_t end_offset() const;

    /// Whether `mark` occurs anywhere in this value.
    bool mentions(std::string_view mark) const;
    /// The same value, in all of whose texts each key is replaced by its text.
    ConfigNode with_replacements(std::map<std::string, std::string> replacements) const;

    /// The index of the text among `words`, as an enumerator.
    template <typename Enum>
    Enum choice(const std::vector<std::string>& words) const {
        return static_cast<Enum>(index_in(words));
    }

    /// Runs `read`, and gives any `Error` that it throws the position and key of this value.
    template <typename Reader>
    auto placing_errors(Reader read) const {
        try {
            return read();
        } catch (const PlacedUsageError&) {
            throw;
        } catch (const Error& error) {
            fail(std::string("is wrong: ") + error.what());
        }
    }

    /// Throws `PlacedUsageError`. `problem` follows the key, as in `"games" must be even`.
    [[noreturn]] void fail(const std::string& problem, const std::string& code = "bad-value") const;

    struct Document;

private:
    ConfigNode(std::shared_ptr<const Document> document, std::string pointer, std::string label);

    ConfigNode part(std::string pointer, std::string label) const;
    ConfigNode child(const std::string& key) const;
    std::size_t index_in(const std::vector<std::string>& words) const;
    void expect(bool holds, std::string_view kind) const;

    std::shared_ptr<const Document> document_;
    std::string pointer_; ///< A JSON pointer.
    std::string label_;   ///< As in `engines[1].command`.
    std::map<std::string, std::string> replacements_;
};

} // namespace hexarena
