#pragma once

namespace hexarena {

/// Waits a few microseconds for a descriptor without sleeping, since being woken takes longer than
/// a program needs to acknowledge a command. It all but stops trying while that is in vain, as it
/// is with a slow program, or one that has to share our processor.
class BriefWait {
public:
    /// Returns whether the descriptor can be read.
    bool wait_for_input(int descriptor);

private:
    int turns_to_skip_ = 0;
    int penalty_ = 0; ///< The turns that the last miss cost. Misses raise it, and hits lower it.
};

} // namespace hexarena
