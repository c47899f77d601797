#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "lib/base/settings/config_node.hpp"

namespace hexarena {

/// A tournament file whose entries with a `submission` can be changed, while all other text, with
/// its comments and layout, stays as it is.
class ClassFile {
public:
    using Entry = nlohmann::ordered_json;

    /// `path` is only for messages. Throws `UsageError` unless the text has a list of `engines`.
    ClassFile(const std::string& text, const std::filesystem::path& path);

    /// The text of a new file for a class that speaks these protocols, one for each student.
    static std::string for_class(const std::vector<std::string>& protocols);

    /// Null if it has none.
    Entry find(const std::string& submission) const;
    /// Replaces the entry of that submission, or adds one at the end. Null removes it.
    void set(const std::string& submission, const Entry& entry);

    void keep_only_references();
    /// Throws `UsageError` if a `for_each` enters what is in `submissions/`.
    void require_no_pattern() const;

    /// The names that its entries are given.
    std::set<std::string> names() const;

    std::string text() const;

private:
    struct Item {
        Entry value;
        std::string text;
        std::string gap; ///< The blanks and comments after it.
    };

    std::string head_;
    std::vector<Item> items_;
    std::string tail_;
    std::map<std::string, std::size_t> by_submission_;
    std::optional<ConfigNode> own_pattern_;
};

} // namespace hexarena
