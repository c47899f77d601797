#pragma once

#include "lib/event/schedule/format_settings.hpp"

namespace hexarena {

struct Binding;

inline constexpr std::size_t most_tuned_parameters = 100;

/// The key `tune` of a tournament; see lib/event/terms/setting.hpp.
Binding as_tune(TuneSettings& tune);

} // namespace hexarena
