-- Format version 1. The three views are the public interface; the tables are litboard's own.
-- Times are seconds since 1970, UTC.

CREATE TABLE build (
    id INTEGER PRIMARY KEY,
    branch TEXT NOT NULL,
    name TEXT NOT NULL,
    date INTEGER NOT NULL,
    dated INTEGER NOT NULL, -- 0 when the date came from the clock
    UNIQUE (branch, name)
);

CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    build INTEGER NOT NULL REFERENCES build,
    lane TEXT NOT NULL,
    -- What the user declared.
    declared_mode TEXT,
    selector TEXT,
    partial INTEGER NOT NULL DEFAULT 0,
    url TEXT,
    -- Derived from the run's sources, like its results, vector and devices.
    mode TEXT NOT NULL DEFAULT 'full',
    problem TEXT, -- why the run is incomplete
    outputs INTEGER NOT NULL DEFAULT 0, -- whether passing tests' output was seen
    tests INTEGER NOT NULL DEFAULT 0,
    executed INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    hollow INTEGER NOT NULL DEFAULT 0,
    ms INTEGER NOT NULL DEFAULT 0,
    counts TEXT, -- JSON {status: count}
    unnamed TEXT, -- likewise, for tests that a log counts without naming
    UNIQUE (build, lane)
);

-- By run, since the lanes of one build may have tested different commits.
CREATE TABLE revision (
    run INTEGER NOT NULL REFERENCES run,
    repository TEXT NOT NULL,
    sha TEXT NOT NULL,
    PRIMARY KEY (run, repository, sha)
) WITHOUT ROWID;

-- One file of a run: a format, shard or attempt.
CREATE TABLE source (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES run,
    attempt INTEGER NOT NULL,
    digest TEXT NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    facts INTEGER NOT NULL REFERENCES text, -- JSON; see core/model/source.h
    claims BLOB NOT NULL, -- see store/rows.c
    UNIQUE (run, attempt, digest)
);

-- Ids are dense and never reused: they index the status vectors.
CREATE TABLE test (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    spelling INTEGER NOT NULL -- bit 1: a true name; bit 2: how lit's xunit wrote a name
);

CREATE TABLE text (id INTEGER PRIMARY KEY, body TEXT NOT NULL UNIQUE);

-- Logs and trees, zstd-compressed and kept once for each content.
CREATE TABLE blob (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, body BLOB NOT NULL);

CREATE TABLE status (id INTEGER PRIMARY KEY, name TEXT NOT NULL, ran INTEGER NOT NULL);
INSERT INTO status VALUES
    (1, 'FAIL', 1), (2, 'TIMEOUT', 1), (3, 'UNRESOLVED', 0), (4, 'XPASS', 1), (5, 'FLAKYPASS', 1),
    (6, 'XFAIL', 1), (7, 'PASS', 1), (8, 'UNSUPPORTED', 0), (9, 'SKIPPED', 0), (10, 'EXCLUDED', 0);

-- No (test, run) index: it would dirty a page for every test of every run and speed up no report.
CREATE TABLE result (
    run INTEGER NOT NULL REFERENCES run,
    test INTEGER NOT NULL REFERENCES test,
    status INTEGER NOT NULL REFERENCES status,
    ms INTEGER,
    reason INTEGER REFERENCES text,
    log INTEGER REFERENCES blob,
    metrics INTEGER REFERENCES text,
    PRIMARY KEY (run, test)
) WITHOUT ROWID;

-- One byte for each test id, zstd-compressed: history is read from here, not from the rows.
CREATE TABLE vector (run INTEGER PRIMARY KEY REFERENCES run, cells BLOB NOT NULL);

CREATE TABLE device (
    run INTEGER NOT NULL REFERENCES run,
    position INTEGER NOT NULL,
    description INTEGER NOT NULL REFERENCES text, -- JSON; see core/model/device.c
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

-- What a build's test tree said, git's renames included.
CREATE TABLE tree (
    build INTEGER NOT NULL REFERENCES build,
    suite TEXT NOT NULL,
    facts INTEGER NOT NULL REFERENCES blob, -- JSON; see ingest/tree/scan.h
    PRIMARY KEY (build, suite)
) WITHOUT ROWID;

-- What pruned runs last showed of a test on a lane, so that pruning makes nothing "never".
CREATE TABLE memory (
    branch TEXT NOT NULL,
    lane TEXT NOT NULL,
    test INTEGER NOT NULL REFERENCES test,
    clean INTEGER NOT NULL, -- 1: its last pass with no printed skip; 0: its last execution or failure
    build TEXT NOT NULL,
    date INTEGER NOT NULL,
    cell INTEGER NOT NULL,
    devices INTEGER NOT NULL REFERENCES text, -- JSON array of descriptions
    PRIMARY KEY (branch, lane, test, clean)
) WITHOUT ROWID;

-- CROSS JOIN fixes the order, so that a query for one test probes each run instead of scanning.
CREATE VIEW results (branch, build, date, lane, test, status, executed, seconds, reason) AS
SELECT b.branch, b.name, strftime('%Y-%m-%dT%H:%M:%SZ', b.date, 'unixepoch'), r.lane,
       t.name, s.name, s.ran AND r.mode <> 'build-only', x.ms / 1000.0,
       (SELECT body FROM text WHERE id = x.reason)
FROM build b CROSS JOIN run r ON r.build = b.id CROSS JOIN result x ON x.run = r.id
JOIN test t ON t.id = x.test JOIN status s ON s.id = x.status;

CREATE VIEW runs (branch, build, date, lane, mode, complete, tests, executed, failed) AS
SELECT b.branch, b.name, strftime('%Y-%m-%dT%H:%M:%SZ', b.date, 'unixepoch'), r.lane,
       r.mode, r.problem IS NULL AND NOT r.partial, r.tests, r.executed, r.failed
FROM build b JOIN run r ON r.build = b.id;

CREATE VIEW features (branch, build, lane, device, feature) AS
SELECT b.branch, b.name, r.lane,
       coalesce(nullif(json_extract(x.body, '$.selector'), ''), 'device ' || (d.position + 1)),
       f.value
FROM build b JOIN run r ON r.build = b.id JOIN device d ON d.run = r.id
JOIN text x ON x.id = d.description, json_each(x.body, '$.features') f;
