#pragma once

// How learning platforms name the files in a download of all submissions.

#include <optional>
#include <string>
#include <string_view>

namespace hexarena {

/// Who handed something in, as far as a download tells.
struct Sender {
    /// `moodle`, `canvas` or `blackboard`. If it is empty, `name` is that of a file or folder.
    std::string platform;
    std::string name;   ///< It may be empty, and Canvas writes `lovelaceada`.
    std::string number; ///< With a platform, it identifies the student there.
};

struct PlatformName {
    Sender sender;
    std::string file;    ///< What the student called it. Empty for a folder that the platform made.
    std::string attempt; ///< Blackboard's time stamp, in which later attempts sort later.
    bool is_late = false;
    bool is_receipt = false; ///< Blackboard's account of an attempt, and no file of the student's.
};

/// Nothing if no platform names a file or folder so.
std::optional<PlatformName> parse_platform_name(std::string_view name);

/// Takes the student's name and number from the text of a receipt.
void read_receipt(std::string_view text, Sender& sender);

/// The name that a receipt gives to the file that the download calls `stored`, if it gives one.
std::optional<std::string> original_name_in(std::string_view receipt, std::string_view stored);

/// The sender of a file or folder that is named as its owner liked, perhaps with a number.
Sender sender_named(const std::string& name);

} // namespace hexarena
