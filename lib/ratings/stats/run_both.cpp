#include "lib/ratings/stats/run_both.hpp"

#include <future>
#include <vector>

#include "lib/ratings/stats/dense_matrix.hpp"

namespace hexarena {

void run_both(bool is_large, const std::function<void()>& one, const std::function<void()>& other) {
    if (!is_large) {
        one();
        other();
        return;
    }
    std::future<void> rest = std::async(std::launch::async | std::launch::deferred, other);
    one();
    rest.get();
}

void add_in_halves(std::size_t count, std::span<double> sums, const AddTerms& add) {
    if (count < least_matchups_for_two_threads) {
        add(0, count, sums);
        return;
    }
    std::vector<double> rest(sums.size());
    run_both(true, [&] { add(0, count / 2, sums); }, [&] { add(count / 2, count, rest); });
    add_scaled(sums, 1, rest);
}

} // namespace hexarena
