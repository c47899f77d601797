#include "lib/event/store/schema.hpp"

#include <exception>
#include <string_view>

#include <SQLiteCpp/Database.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/concealed_environment.hpp"
#include "lib/event/terms/tournament_rules.hpp"

namespace hexarena {
namespace {

constexpr const char* first_schema = R"sql(
CREATE TABLE tournament (
    uid TEXT NOT NULL  -- tells its games from those of any other tournament
);
INSERT INTO tournament VALUES (lower(hex(randomblob(6))));

CREATE TABLE rules (  -- the last row is in force
    id INTEGER PRIMARY KEY,
    json TEXT NOT NULL
);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,  -- from 0
    name TEXT NOT NULL UNIQUE,
    position INTEGER,  -- in the configuration; null once it is no longer there
    withdrawn INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE versions (  -- what a player has been; its last row is in force
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    identity TEXT NOT NULL,  -- JSON: what must not change unnoticed
    program TEXT NOT NULL,
    engine_name TEXT NOT NULL,
    engine_version TEXT NOT NULL,
    dialect TEXT NOT NULL
);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,  -- from 0
    stage INTEGER NOT NULL,
    a INTEGER NOT NULL REFERENCES players,  -- has the first seat in even-numbered games
    b INTEGER REFERENCES players,  -- null for a bye
    length INTEGER NOT NULL,
    first_opening INTEGER NOT NULL
);
CREATE TABLE fixtures (  -- games that have been handed out
    id INTEGER PRIMARY KEY,  -- the game's number
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL CHECK (number >= 0),
    UNIQUE (match, number)
);
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    fixture INTEGER NOT NULL REFERENCES fixtures,
    superseded INTEGER NOT NULL DEFAULT 0,  -- set aside so that the game is played again
    rules INTEGER NOT NULL REFERENCES rules,
    first_version INTEGER NOT NULL REFERENCES versions,
    second_version INTEGER NOT NULL REFERENCES versions,
    winner TEXT CHECK (winner IN ('first', 'second')),
    reason TEXT CHECK ((reason IS NULL) = (winner IS NULL)),
    detail TEXT NOT NULL,
    opening TEXT,  -- null for a game that was played elsewhere
    host TEXT NOT NULL,
    finished TEXT NOT NULL DEFAULT (datetime('now')),
    -- Digests of the record, so that standings need not read every move.
    length INTEGER NOT NULL,
    swapped INTEGER,  -- null unless the second seat had the choice
    first_seconds REAL NOT NULL,
    second_seconds REAL NOT NULL,
    moves_hash INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_result_a_game ON results (fixture) WHERE NOT superseded;
CREATE TABLE records (
    result INTEGER PRIMARY KEY REFERENCES results,
    moves TEXT NOT NULL,
    microseconds TEXT NOT NULL
);
CREATE TABLE rulings (  -- the one in force on a result; earlier ones remain among the events
    result INTEGER PRIMARY KEY REFERENCES results,
    winner TEXT CHECK (winner IN ('first', 'second')),
    grounds TEXT NOT NULL
);
CREATE TABLE incidents (  -- faults and void attempts
    id INTEGER PRIMARY KEY,
    fixture INTEGER NOT NULL REFERENCES fixtures,
    void INTEGER NOT NULL,
    culprit INTEGER REFERENCES players,
    detail TEXT NOT NULL,
    host TEXT NOT NULL,
    at TEXT NOT NULL DEFAULT (datetime('now')),
    error_tail TEXT NOT NULL,
    transcript TEXT NOT NULL
);
CREATE TABLE events (  -- what the organiser did
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT (datetime('now')),
    text TEXT NOT NULL
);

CREATE VIEW games AS  -- every game as it now stands
SELECT fixtures.id AS game, match, number, stage,
       CASE number % 2 WHEN 0 THEN a ELSE b END AS first,
       CASE number % 2 WHEN 0 THEN b ELSE a END AS second,
       CASE WHEN grounds IS NULL THEN results.winner ELSE rulings.winner END AS winner,
       CASE WHEN grounds IS NULL THEN reason
            WHEN rulings.winner IS NOT NULL THEN 'ruling' END AS reason,
       coalesce(grounds, detail) AS detail,
       results.id AS result, rules, opening, host, finished, results.length AS length,
       swapped, first_seconds, second_seconds, moves_hash
FROM results
JOIN fixtures ON fixtures.id = results.fixture
JOIN matches ON matches.id = fixtures.match
LEFT JOIN rulings ON rulings.result = results.id
WHERE NOT superseded;
)sql";

constexpr const char* second_schema = R"sql(
CREATE TABLE departures (  -- of players who are withdrawn or no longer in the configuration
    player INTEGER PRIMARY KEY REFERENCES players,
    terms TEXT NOT NULL CHECK (terms IN ('stand', 'forfeit', 'annul')),
    turn INTEGER NOT NULL  -- higher for those who left later
);
CREATE TABLE suspensions (  -- engines that the last run gave up on, and whose games wait
    player INTEGER PRIMARY KEY REFERENCES players,
    cause TEXT NOT NULL
);
CREATE TABLE abandoned (  -- games that a run gave up on; a result overrides this
    fixture INTEGER PRIMARY KEY REFERENCES fixtures
);
INSERT INTO abandoned
SELECT fixture FROM incidents WHERE void EXCEPT SELECT fixture FROM results;
)sql";

constexpr const char* second_schema_stand_in = R"sql(
CREATE TEMP TABLE departures (player, terms, turn);
CREATE TEMP TABLE suspensions (player, cause);
CREATE TEMP VIEW abandoned AS
SELECT fixture FROM incidents WHERE void EXCEPT SELECT fixture FROM results;
)sql";

constexpr const char* third_schema = R"sql(
CREATE TABLE measurements (  -- of one engine after one game; very short games share a row
    result INTEGER NOT NULL REFERENCES results,
    player INTEGER NOT NULL REFERENCES players,
    processor_seconds REAL,  -- since its row before
    peak_kilobytes INTEGER,
    error_tail TEXT NOT NULL  -- empty without "keep_stderr"
);
CREATE TABLE start_failures (  -- why an engine could not play when it was last tried
    player INTEGER PRIMARY KEY REFERENCES players,
    cause TEXT NOT NULL
);
)sql";

constexpr const char* third_schema_stand_in = R"sql(
CREATE TEMP TABLE measurements (result, player, processor_seconds, peak_kilobytes, error_tail);
CREATE TEMP TABLE start_failures (player, cause);
)sql";

constexpr const char* fourth_schema = R"sql(
CREATE TABLE evaluations (
    result INTEGER PRIMARY KEY REFERENCES results,
    text TEXT NOT NULL  -- as evaluations_text writes it
);
CREATE TABLE games_in_progress (  -- a row goes when its game has a result, or is begun again
    fixture INTEGER PRIMARY KEY REFERENCES fixtures,
    rules INTEGER NOT NULL REFERENCES rules,
    conditions INTEGER NOT NULL,  -- a hash of the rules, the opening, the clocks and the engines
    moves TEXT NOT NULL,
    microseconds TEXT NOT NULL,
    evaluations TEXT NOT NULL,
    thinking REAL NOT NULL,  -- seconds spent on the next move
    first_clock REAL,  -- for spectators; null without a clock
    second_clock REAL,
    activity TEXT NOT NULL CHECK (activity IN ('interrupted', 'waiting', 'thinking'))
);
CREATE TABLE report_file (  -- the page that the last run kept up to date, if any
    database_path TEXT NOT NULL,  -- so that a copy of the database leaves the page alone
    path TEXT NOT NULL
);
)sql";

constexpr const char* fourth_schema_stand_in = R"sql(
CREATE TEMP TABLE evaluations (result INTEGER PRIMARY KEY, text);
CREATE TEMP TABLE games_in_progress (fixture, rules, conditions, moves, microseconds, evaluations,
                                     thinking, first_clock, second_clock, activity);
CREATE TEMP TABLE report_file (database_path, path);
)sql";

constexpr const char* fifth_schema = R"sql(
CREATE TABLE probes (  -- the values of a tuning, in the order of its parameters, with spaces between
    pair INTEGER PRIMARY KEY,  -- games 2 * pair and 2 * pair + 1 of each match of stage 0
    plus TEXT NOT NULL,
    minus TEXT NOT NULL
);
CREATE TABLE tuned_values (  -- those of each final match
    stage INTEGER PRIMARY KEY,
    tuned TEXT NOT NULL
);
CREATE TABLE series (  -- players that "sweep" or "for_each" made from one entry
    player INTEGER PRIMARY KEY REFERENCES players,
    name TEXT NOT NULL,
    swept TEXT NOT NULL  -- JSON: the player's own values
);
)sql";

constexpr const char* fifth_schema_stand_in = R"sql(
CREATE TEMP TABLE probes (pair, plus, minus);
CREATE TEMP TABLE tuned_values (stage, tuned);
CREATE TEMP TABLE series (player INTEGER PRIMARY KEY, name, swept);
)sql";

constexpr const char* sixth_schema = R"sql(
-- The files that the player reads, as inputs_text writes them; null if they were never looked for.
ALTER TABLE versions ADD COLUMN inputs TEXT;
ALTER TABLE report_file ADD COLUMN shows_commands INTEGER NOT NULL DEFAULT 0;
UPDATE versions SET identity = concealed_identity(identity);
UPDATE events SET text = concealed_event(text);
)sql";

constexpr const char* sixth_schema_stand_in = R"sql(
CREATE TEMP VIEW versions AS
SELECT id, player, concealed_identity(identity) AS identity, program, engine_name, engine_version,
       dialect, NULL AS inputs FROM main.versions;
CREATE TEMP VIEW events AS SELECT id, at, concealed_event(text) AS text FROM main.events;
)sql";

// Until the seventh step an event was only a sentence. This is the one place that reads those.
constexpr std::string_view events_with_fields = R"sql(
SELECT id, at, text, kind,
    iif(kind IN ('withdrawal', 'reinstatement', 'failure', 'engine-change', 'engine-replay'),
        (SELECT iif(count(*) = 1, min(players.id), NULL) FROM players
         WHERE text = 'Reinstated ' || name || '.' OR 1 IN (
             instr(text, 'Withdrew ' || name || '; its '),
             instr(text, 'Accepted a change of engine ' || in_quotes(name) || ': '),
             instr(text, in_quotes(name) || ' '))), NULL) AS player,
    CASE WHEN text GLOB 'Game *' THEN CAST(substr(text, 6) AS INTEGER)
         WHEN kind IN ('replay', 'ruling', 'entry')
         THEN CAST(substr(text, instr(text, 'game ') + 5) AS INTEGER) END AS game,
    iif(kind GLOB '*-change', substr(change, 1, instr(change || ':', ':') - 1), '') AS setting
FROM (SELECT id, at, concealed_event(text) AS text,
    substr(text, iif(text GLOB 'Accepted a change of engine "*', instr(text, '": ') + 3, 22)) AS change,
    CASE WHEN text GLOB 'Withdrew *' THEN 'withdrawal'
         WHEN text GLOB 'Reinstated *' THEN 'reinstatement'
         WHEN text GLOB '"*" has changed, so its games *' THEN 'engine-replay'
         WHEN text GLOB '"*' THEN 'failure'
         WHEN text GLOB 'Set aside *' THEN 'replay'
         WHEN text GLOB 'Overruled *' THEN 'ruling'
         WHEN text GLOB 'Entered *' OR text GLOB 'The extra *' THEN 'entry'
         WHEN text GLOB 'Game *' THEN 'interruption'
         WHEN text GLOB 'Paused*' THEN 'pause'
         WHEN text GLOB 'Went on *' THEN 'continuation'
         WHEN text GLOB 'Took in *' THEN 'reload'
         WHEN text GLOB 'Accepted a change of engine "*' THEN 'engine-change'
         WHEN text GLOB 'Accepted a change of *' THEN 'rule-change'
         ELSE 'other' END AS kind
    FROM main.events))sql";

constexpr std::string_view values_of_tunings = R"sql(
SELECT pair AS id, 'probe' AS purpose, pair AS number, plus || ' ' || minus AS numbers FROM probes
UNION ALL
SELECT (SELECT count(*) FROM probes) + row_number() OVER (ORDER BY stage) - 1, 'final', stage, tuned
FROM tuned_values)sql";

constexpr std::string_view seventh_schema = R"sql(
CREATE TABLE new_events (  -- what the organiser did
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT (datetime('now')),
    text TEXT NOT NULL,
    kind TEXT NOT NULL,
    player INTEGER REFERENCES players,
    game INTEGER,
    setting TEXT NOT NULL  -- what was changed, or empty
);
INSERT INTO new_events {};
DROP TABLE events;
ALTER TABLE new_events RENAME TO events;
CREATE TABLE drawn_values (  -- numbers that the format has handed out with games
    id INTEGER PRIMARY KEY,  -- from 0
    purpose TEXT NOT NULL,
    number INTEGER NOT NULL,
    numbers TEXT NOT NULL  -- with spaces between
);
INSERT INTO drawn_values {};
DROP TABLE probes;
DROP TABLE tuned_values;
)sql";

constexpr std::string_view seventh_schema_stand_in = R"sql(
DROP VIEW IF EXISTS temp.events;
CREATE TEMP VIEW events AS {};
CREATE TEMP VIEW drawn_values AS {};
)sql";

constexpr const char* eighth_schema = R"sql(
CREATE TABLE course_roles (  -- only players that have any of these
    player INTEGER PRIMARY KEY REFERENCES players,
    weight REAL,  -- null unless it is a reference
    threshold REAL,
    student_number TEXT NOT NULL,
    files_hash TEXT NOT NULL
);
)sql";

constexpr const char* eighth_schema_stand_in = R"sql(
CREATE TEMP TABLE course_roles (player, weight, threshold, student_number, files_hash);
)sql";

constexpr const char* ninth_schema = R"sql(
CREATE TABLE entered_records (  -- what the record of a game that was played elsewhere said
    result INTEGER PRIMARY KEY REFERENCES results,
    event TEXT NOT NULL,
    round TEXT NOT NULL,
    date TEXT NOT NULL,
    name TEXT NOT NULL,
    annotations TEXT NOT NULL  -- the game as SGF, if it has comments, markup or variations
);
CREATE TABLE directions (  -- of a game in progress; without that, a row means nothing
    fixture INTEGER PRIMARY KEY REFERENCES fixtures,
    opening_length INTEGER NOT NULL,
    corrections TEXT NOT NULL,  -- for each: the moves played, the seat, and the seconds added
    is_directed INTEGER NOT NULL
);
CREATE TABLE clock_corrections (
    result INTEGER PRIMARY KEY REFERENCES results,
    corrections TEXT NOT NULL  -- as in directions
);
)sql";

constexpr const char* ninth_schema_stand_in = R"sql(
CREATE TEMP TABLE entered_records (result INTEGER PRIMARY KEY, event, round, date, name, annotations);
CREATE TEMP TABLE directions (fixture INTEGER PRIMARY KEY, opening_length, corrections, is_directed);
CREATE TEMP TABLE clock_corrections (result INTEGER PRIMARY KEY, corrections);
)sql";

std::string quoted_name(const std::string& name) {
    return in_quotes(name);
}

std::string concealed_identity(const std::string& json) {
    Facts facts = parse_facts(json);
    for (auto& [key, value] : facts) {
        value = key == "environment" ? conceal_environment(value) : value;
    }
    return serialise(facts);
}

std::string concealed_event(const std::string& text) {
    const std::size_t values = text.find(": environment: was ");
    return text.starts_with("Accepted a change of engine ") && values != text.npos
               ? text.substr(0, values) + ": environment"
               : text;
}

/// A value that cannot be parsed is left for its loader to report.
template <std::string (*convert)(const std::string&)>
void as_sql_function(sqlite3_context* context, int /*count*/, sqlite3_value** values) {
    try {
        const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(*values));
        const std::string text = convert(bytes == nullptr ? "" : bytes);
        sqlite3_result_text(context, text.data(), static_cast<int>(text.size()), SQLITE_TRANSIENT);
    } catch (const std::exception&) {
        sqlite3_result_value(context, *values);
    }
}

} // namespace

const std::vector<SchemaStep>& schema_steps() {
    static const std::vector<SchemaStep> steps{
        {first_schema, ""},
        {second_schema, second_schema_stand_in},
        {third_schema, third_schema_stand_in},
        {fourth_schema, fourth_schema_stand_in},
        {fifth_schema, fifth_schema_stand_in},
        {sixth_schema, sixth_schema_stand_in},
        {fmt::format(seventh_schema, events_with_fields, values_of_tunings),
         fmt::format(seventh_schema_stand_in, events_with_fields, values_of_tunings)},
        {eighth_schema, eighth_schema_stand_in},
        {ninth_schema, ninth_schema_stand_in}};
    return steps;
}

void define_schema_functions(SQLite::Database& connection) {
    connection.createFunction("in_quotes", 1, true, nullptr, as_sql_function<quoted_name>);
    connection.createFunction("concealed_identity", 1, true, nullptr,
                              as_sql_function<concealed_identity>);
    connection.createFunction("concealed_event", 1, true, nullptr,
                              as_sql_function<concealed_event>);
}

} // namespace hexarena
