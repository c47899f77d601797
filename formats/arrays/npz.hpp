#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// Receives bytes piece by piece.
using ByteSink = std::function<void(std::string_view)>;

/// An array of integers as NumPy describes one. Its elements are made only when they are wanted.
struct NamedArray {
    std::string name;
    int item_size = 1; ///< The bytes of an element, which is signed and in this machine's order.
    std::vector<std::int64_t> shape;
    /// It comes in parts of a few megabytes. These are their first indexes, and then `shape[0]`.
    std::vector<std::int64_t> starts;
    /// Writes the elements of a part, with the last index changing fastest. Any thread may call it.
    std::function<void(std::size_t part, void* space)> fill;

    std::size_t parts() const { return starts.size() - 1; }

    /// The number of bytes before a part, or with `parts()` that of all.
    std::int64_t offset_of(std::size_t part) const;

    /// NumPy's word for the type of the elements, such as `<i4`.
    std::string type() const;
};

/// Writes a compressed archive for `numpy.load`, in bounded memory. The same arrays give the same
/// bytes. Throws `Error`, and whatever `sink` throws.
void write_npz(std::span<const NamedArray> arrays, const ByteSink& sink);

/// Whether a file that begins with `head` is such an archive, and its first array has this name.
bool is_npz_of(std::string_view head, std::string_view first_name);

} // namespace hexarena
