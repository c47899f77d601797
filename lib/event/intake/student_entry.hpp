#pragma once

// A student's entry in the tournament file.

#include <set>
#include <string>
#include <vector>

#include "lib/event/intake/class_file.hpp"
#include "lib/event/intake/intake.hpp"
#include "lib/event/intake/recognition.hpp"

namespace hexarena {

/// A student's text as an engine's name.
std::string presentable_name(const std::string& name);

/// The folder for a student's files, as the tournament file names it. It is added to those `taken`.
std::string submission_folder_for(const std::string& name, const std::string& number,
                                  std::set<std::string>& taken);

/// Replaces the keys that say how to run it, or why it cannot start. It must have a `submission`.
void set_program(ClassFile::Entry& entry, const Recognition& program);

/// The entry that is `written` in the file, with what has changed from the one that `intake` made
/// `before` to the one that it makes `now`, except where the lecturer has edited it. The keys that
/// say how to run it count as one.
ClassFile::Entry merge_entry(ClassFile::Entry written, const ClassFile::Entry& before,
                             const ClassFile::Entry& now);

bool has_same_program(const ClassFile::Entry& one, const ClassFile::Entry& another);

IntakeRow row_for(const ClassFile::Entry& entry);

} // namespace hexarena
