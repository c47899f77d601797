#pragma once

// A player is a program, and not a name. Several programs may have played under one name, and one
// program under several.

#include <compare>
#include <map>
#include <set>
#include <string>
#include <utility>

namespace hexarena {

/// Says that a program, known by its hash, played in a tournament under a name.
struct ProgramEntry {
    std::string tournament;
    std::string name;
    std::string program;

    auto operator<=>(const ProgramEntry&) const = default;
};

/// The names under which programs are rated.
///
/// A name that only one program has had stays as it is. A program that shares its name with another
/// is rated under an unshared name that it has elsewhere, or else as `NAME@HASH` with the first of
/// its names. Two entrants of one tournament are never joined, even if they are the same program.
class ProgramNames {
public:
    ProgramNames() = default;
    explicit ProgramNames(const std::set<ProgramEntry>& entries);

    const std::string& name_of(const std::string& name, const std::string& program) const;

private:
    /// By name and program, for the shared names only.
    std::map<std::pair<std::string, std::string>, std::string> names_;
};

} // namespace hexarena
