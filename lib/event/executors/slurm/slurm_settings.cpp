#include "lib/event/executors/slurm/slurm_settings.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/program_file.hpp"
#include "lib/base/settings/setting.hpp"

namespace hexarena {
namespace {

std::string nonempty_text(const ConfigNode& node) {
    std::string text = node.text();
    if (trim(text).empty()) {
        node.fail("cannot be empty");
    }
    return text;
}

std::string read_memory(const ConfigNode& node) {
    if (node.is_number()) {
        return std::to_string(node.whole(0));
    }
    std::string text = nonempty_text(node);
    const bool has_unit = std::string_view("kmgt").find(to_lower(text.back())) != text.npos;
    if (!parse_number<unsigned>(text.substr(0, text.size() - (has_unit ? 1 : 0)))) {
        node.fail("must be megabytes, or a whole number with K, M, G or T, as in \"4G\"");
    }
    return text;
}

/// The value for `--gres=gpu:`, or an empty string for no GPUs.
std::string read_gpus(const ConfigNode& node) {
    if (node.is_number()) {
        return node.whole(0, 1000) == 0 ? "" : std::to_string(node.whole(0));
    }
    std::string text = nonempty_text(node);
    if (parse_number<unsigned>(split(text, ':').back()).value_or(0) == 0) {
        node.fail("must be a number, or a type and a number as in \"a100:1\"");
    }
    return text;
}

/// Whether an option would keep us from finding or controlling the tasks.
bool is_reserved_option(std::string_view word) {
    constexpr std::array<std::string_view, 11> names{
        "--array", "--clusters",  "--cluster", "--help",    "--job-name", "--requeue",
        "--quiet", "--test-only", "--wait",    "--version", "--wrap"};
    constexpr std::string_view letters = "ahJMQVW";
    // Letters that take no value may stand before another, as in "-vM".
    const std::size_t letter =
        word.starts_with('-') ? word.find_first_not_of("HOsv", 1) : word.npos;
    return word == "--" || std::ranges::count(names, word.substr(0, word.find('='))) > 0 ||
           (letter != word.npos && letters.find(word[letter]) != letters.npos);
}

void read_sbatch_arguments(const ConfigNode& list, SlurmSettings& settings) {
    std::string open_option; // The last word, if a value may follow it.
    for (const ConfigNode& item : list.items()) {
        const std::string word = nonempty_text(item);
        if (is_reserved_option(word)) {
            const bool names_cluster = word.starts_with("--cluster") || word.starts_with("-M");
            item.fail(fmt::format("cannot be {}: hex-tourney would lose track of its tasks{}",
                                  in_quotes(word),
                                  names_cluster ? "; set SBATCH_CLUSTERS instead" : ""));
        }
        if (!word.starts_with('-') && open_option.empty()) {
            item.fail("must be an option, as in \"--qos=high\", not " + in_quotes(word));
        }
        if (open_option == "--exclude" || open_option == "-x") {
            settings.request.pop_back();
            settings.excluded_nodes = word;
        } else if (word.starts_with("--exclude=") || (word.starts_with("-x") && word != "-x")) {
            settings.excluded_nodes = word.substr(word.starts_with("-x") ? 2 : word.find('=') + 1);
        } else {
            settings.request.push_back(word);
        }
        const bool is_open = word.starts_with("--") ? word.find('=') == word.npos
                                                    : word.starts_with('-') && word.size() == 2;
        open_option = is_open ? word : "";
    }
}

} // namespace

Settings slurm_settings(SlurmSettings& settings, const std::filesystem::path& folder) {
    const auto ask = [&settings](std::string_view option, const std::string& value) {
        settings.request.push_back(fmt::format("--{}={}", option, value));
    };
    const auto as_option = [ask](const char* option) {
        return Binding{text_schema,
                       [=](const ConfigNode& node) { ask(option, nonempty_text(node)); }};
    };
    const auto as_path = [folder](std::filesystem::path& path) {
        return Binding{text_schema, [folder, &path](const ConfigNode& node) {
                           path = folder / nonempty_text(node);
                       }};
    };
    const auto read_time_limit = [ask, &settings](const ConfigNode& node) {
        // A number would be seconds elsewhere in the file, and minutes to Slurm.
        settings.time_limit = node.is_text() ? parse_slurm_time(node.text()) : std::nullopt;
        if (settings.time_limit.value_or(Seconds(0)) == Seconds(0)) {
            node.fail(R"(must be a time above 0 as Slurm writes it, as in "1:30:00" or "2-00")");
        }
        ask("time", node.text());
    };
    const auto ask_for_gpus = [ask, &settings](const ConfigNode& node) {
        if (const std::string gpus = read_gpus(node); !gpus.empty()) {
            ask("gres", "gpu:" + gpus);
            settings.try_engines = false;
        }
    };
    const auto read_batch_size = [&settings](const ConfigNode& node) {
        settings.games_per_batch = node.whole(settings.games_at_once, 100'000);
    };
    const std::string amount = any_of_schema({whole_schema(0), text_schema});
    return {{"partition", "As for sbatch", as_option("partition")},
            {"account", "As for sbatch", as_option("account")},
            {"time_limit", "Of one task, as Slurm writes it", {text_schema, read_time_limit}},
            {"cpus", "Processors of one task",
             as_whole(settings.cpus, 1, 10'000).followed_by([ask, &settings](const ConfigNode&) {
                 ask("cpus-per-task", std::to_string(settings.cpus));
             })},
            {"memory",
             "Of one task: megabytes, or text as in \"4G\"",
             {amount, [ask](const ConfigNode& node) { ask("mem", read_memory(node)); }}},
            {"gpus", "Of one task: a number, or a type and a number", {amount, ask_for_gpus}},
            {"games_at_once", "Games that one task plays at a time",
             as_whole(settings.games_at_once, 1, 1000)},
            {"games_per_batch", "Games that one task is given", {whole_schema(1), read_batch_size}},
            {"max_tasks", "The most tasks at once, queued or running",
             as_whole(settings.max_tasks, 1, 100'000)},
            {"sbatch_args",
             "Further arguments, one word each",
             {texts_schema,
              [&settings](const ConfigNode& node) { read_sbatch_arguments(node, settings); }}},
            {"folder", "Where batches and outcomes go", as_path(settings.folder)},
            {"worker", "The path of hex-tourney on the nodes", as_path(settings.worker)},
            {"poll", "Seconds between calls of squeue", as_seconds(settings.poll)},
            {"try_engines", "Whether each engine is first started on the login node",
             as_flag(settings.try_engines)}};
}

SlurmSettings read_slurm_settings(const ConfigNode& executor, const std::filesystem::path& folder) {
    SlurmSettings settings{.worker = own_program()};
    Settings keys = slurm_settings(settings, folder);
    keys.insert(keys.begin(), {.key = "kind", .value = {text_schema}});
    as_object(keys).read(executor);
    if (settings.cpus == 0) {
        settings.cpus = settings.games_at_once;
        settings.request.insert(settings.request.begin(),
                                fmt::format("--cpus-per-task={}", settings.cpus));
    }
    return settings;
}

std::optional<Seconds> parse_slurm_time(std::string_view text) {
    const std::size_t dash = text.find('-');
    const bool has_days = dash != text.npos;
    const auto days = has_days ? parse_number<unsigned>(text.substr(0, dash)) : 0U;
    const std::vector<std::string_view> parts = split(text.substr(has_days ? dash + 1 : 0), ':');
    if (!days || parts.size() > 3) {
        return std::nullopt;
    }
    Seconds time = std::chrono::days(*days);
    Seconds unit(has_days || parts.size() == 3 ? 3600 : 60);
    for (const std::string_view part : parts) {
        const auto count = parse_number<unsigned>(part);
        if (!count) {
            return std::nullopt;
        }
        time += *count * unit;
        unit /= 60;
    }
    return time;
}

} // namespace hexarena
