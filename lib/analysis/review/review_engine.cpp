#include "lib/analysis/review/review_engine.hpp"

#include "lib/base/core/error.hpp"

namespace hexarena {

ReviewEngine::ReviewEngine(const EngineOptions& options)
    : options_(options), spec_(engine_spec(options)) {
    try {
        start();
    } catch (const PlayerFault& fault) {
        throw Error(describe(fault));
    }
    name_ = engine_->greeting().name.empty() ? spec_.name : engine_->greeting().name;
}

std::optional<std::string> ReviewEngine::advise(GameReview& review,
                                                const std::function<void()>& on_progress) {
    try {
        if (!advisor_) {
            start();
        }
        add_advice(review, *advisor_, on_progress);
        return std::nullopt;
    } catch (const PlayerFault& fault) {
        advisor_.reset();
        return describe(fault);
    }
}

void ReviewEngine::start() {
    engine_.emplace(spec_, options_.seed);
    engine_->greet();
    advisor_.emplace(*engine_, Seconds(options_.move_timeout));
}

std::string ReviewEngine::describe(const PlayerFault& fault) {
    return describe_engine_failure(spec_, fault.what(), engine_->client().error_tail());
}

} // namespace hexarena
