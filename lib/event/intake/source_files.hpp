#pragma once

// The code of a submission, as far as reading its text shows.

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

enum class Language : std::uint8_t { python, javascript, shell, c, java, compiled, jar };

struct SourceFile {
    std::filesystem::path path; ///< Within the submission.
    Language language{};
    std::string text;    ///< Without the lines that are only a comment.
    std::string compact; ///< The same without blanks, in which signs are looked for.
    /// The stems of the files that it may import, include or start.
    std::set<std::string> mentions;
    bool starts_programs = false; ///< It may mention files of any language.

    bool has(std::string_view sign) const { return compact.find(sign) != std::string::npos; }
    /// Whether it has a `main`, or is a script that says it is meant to be run.
    bool has_main() const;
    bool is_header() const { return path.extension().native().starts_with(".h"); }
    bool needs_compiler() const { return language == Language::c || language == Language::java; }
};

/// Whether the extension is that of a language that can be recognised.
bool is_code_file(const std::filesystem::path& file);

/// The first mebibyte of a text file, in UTF-8 and with plain line ends.
std::string read_text_start(const std::filesystem::path& file);

/// The runs of letters, digits and `_` in a text.
std::vector<std::string_view> identifiers_in(std::string_view text);

class SourceFiles {
public:
    /// Reads a folder, or a single file. Installed packages and hidden files are left out. Throws
    /// `Error` if there is too much.
    explicit SourceFiles(const std::filesystem::path& submission);

    const std::filesystem::path& root() const { return root_; }
    const std::vector<SourceFile>& code() const { return code_; }
    const std::vector<std::filesystem::path>& all_files() const { return all_files_; }

    /// The file itself, and then all that it uses, directly or not.
    std::vector<const SourceFile*> used_by(const SourceFile& file) const;

private:
    std::vector<const SourceFile*> resolve(const SourceFile& user, const std::string& stem) const;

    std::filesystem::path root_;
    std::vector<std::filesystem::path> all_files_;
    std::vector<SourceFile> code_;
    std::multimap<std::string, std::size_t> by_stem_;
    std::vector<std::vector<const SourceFile*>> uses_; ///< In the order of `code_`.
};

} // namespace hexarena
