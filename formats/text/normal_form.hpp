#pragma once

#include <string>
#include <string_view>

namespace hexarena {

/// Unicode's NFC, in which an accent typed with its letter and one typed after it are the same.
/// Text that is not valid UTF-8 is returned as it is.
std::string composed(std::string_view text);

/// A key that is equal for texts that differ only in case, width or composition.
std::string folded(std::string_view text);

} // namespace hexarena
