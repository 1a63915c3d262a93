-- From format version 1 to 2. store/upgrade.c then turns the memory table into traces, and drops it.

-- A pruned build or run keeps its row, so that each lane's rhythm, usual size, revisions and devices
-- stay known. A run loses its files, and its results unless a later answer needs its statuses.
ALTER TABLE build ADD COLUMN pruned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE run ADD COLUMN pruned INTEGER NOT NULL DEFAULT 0; -- LbPruning; see core/model/run.h

ALTER TABLE run ADD COLUMN signs TEXT; -- JSON, derived; see core/model/signs.h

ALTER TABLE source ADD COLUMN claims_version INTEGER NOT NULL DEFAULT 1; -- see store/rows.c
ALTER TABLE source ADD COLUMN origin TEXT; -- see core/model/origin.h

-- Rises with each command that stores something new; 0 if it is not known.
ALTER TABLE build ADD COLUMN stored INTEGER NOT NULL DEFAULT 0;

-- A lane's ledger as it stood after a run that has been pruned.
CREATE TABLE checkpoint (
    run INTEGER PRIMARY KEY REFERENCES run,
    version INTEGER NOT NULL, -- of the two values; see store/checkpoint.c
    records BLOB NOT NULL,
    moves BLOB NOT NULL,
    reaches TEXT NOT NULL -- a JSON array, which the records index
);

-- Where each test of a run executes its program, by its build's tree; see core/model/reach.h. It is
-- worked out once, since reading every night's tree would take longer than all the rest of history.
CREATE TABLE reach (
    run INTEGER PRIMARY KEY REFERENCES run,
    idle INTEGER NOT NULL, -- passes that printed no skip and executed it nowhere
    kinds TEXT NOT NULL, -- a JSON array
    places BLOB NOT NULL -- a byte for each test id, zstd-compressed
);

-- The disables of each tree, listed at ingest. Builds with the same tree share a list.
CREATE TABLE disable_list (facts INTEGER PRIMARY KEY); -- as in the tree table
CREATE TABLE disable (
    list INTEGER NOT NULL,
    test TEXT NOT NULL,
    directive TEXT NOT NULL,
    expression TEXT NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    reason TEXT,
    tracker TEXT,
    intended INTEGER NOT NULL,
    since INTEGER
);
CREATE INDEX disable_by_list ON disable (list);

CREATE VIEW disables (branch, build, date, test, directive, expression, file, line, reason, tracker,
                      intended, age_days) AS
SELECT b.branch, b.name, strftime('%Y-%m-%dT%H:%M:%SZ', b.date, 'unixepoch'), d.test, d.directive,
       d.expression, d.file, d.line, d.reason, d.tracker, d.intended,
       max(b.date - d.since, 0) / 86400
FROM build b JOIN tree t ON t.build = b.id JOIN disable d ON d.list = t.facts
WHERE NOT b.pruned;

DROP VIEW results;
DROP VIEW runs;
DROP VIEW features;

-- CROSS JOIN fixes the order, so that a query for one test probes each run instead of scanning.
CREATE VIEW results (branch, build, date, lane, test, status, executed, seconds, reason) AS
SELECT b.branch, b.name, strftime('%Y-%m-%dT%H:%M:%SZ', b.date, 'unixepoch'), r.lane,
       t.name, s.name, s.ran AND r.mode <> 'build-only', x.ms / 1000.0,
       (SELECT body FROM text WHERE id = x.reason)
FROM build b CROSS JOIN run r ON r.build = b.id CROSS JOIN result x ON x.run = r.id
JOIN test t ON t.id = x.test JOIN status s ON s.id = x.status
WHERE NOT r.pruned;

CREATE VIEW runs (branch, build, date, lane, mode, complete, tests, executed, failed) AS
SELECT b.branch, b.name, strftime('%Y-%m-%dT%H:%M:%SZ', b.date, 'unixepoch'), r.lane,
       r.mode, r.problem IS NULL AND NOT r.partial, r.tests, r.executed, r.failed
FROM build b JOIN run r ON r.build = b.id
WHERE NOT r.pruned;

CREATE VIEW features (branch, build, lane, device, feature) AS
SELECT b.branch, b.name, r.lane,
       coalesce(nullif(json_extract(x.body, '$.selector'), ''), 'device ' || (d.position + 1)),
       f.value
FROM build b JOIN run r ON r.build = b.id JOIN device d ON d.run = r.id
JOIN text x ON x.id = d.description, json_each(x.body, '$.features') f
WHERE NOT r.pruned;
