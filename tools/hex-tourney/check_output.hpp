#pragma once

// What `hex-tourney check` prints: its progress, and its reports as text and as JSON.

#include <optional>
#include <string>
#include <vector>

#include "formats/table/table.hpp"
#include "lib/engines/entrants/check/findings.hpp"
#include "lib/engines/gtp/probe.hpp"

namespace hexarena {

/// The report on one engine. As text, each line is written as soon as it is known. What is no part
/// of the report, or cannot be written yet, goes to standard error as progress.
class EngineReport {
public:
    EngineReport(EngineSpec spec, const Rules& rules, std::optional<ProbeReport> probe,
                 OutputFormat format);

    void show(const CheckEvent& event);
    void finish(const EngineCheck& check);

private:
    void write_heading(const EngineIdentity& identity);

    EngineSpec spec_;
    Rules rules_;
    std::optional<ProbeReport> probe_;
    OutputFormat format_;
    bool has_heading_ = false;
    bool is_trying_remedies_ = false;
};

/// Progress on standard error, for a tournament's file.
void show_entrant_event(const std::string& entrant, const CheckEvent& event);
void show_entrant_verdict(const EngineCheck& check, std::size_t done, std::size_t total);

void write_field_report(const std::vector<EngineCheck>& checks, OutputFormat format);

} // namespace hexarena
