-- Run on every shard. The cluster `litboard` is the one in cluster.xml.
CREATE DATABASE IF NOT EXISTS litboard;

-- One column for each key of `litboard export`. A key that a row lacks becomes 0 or '', which
-- `litboard ingest` reads as absent, so nothing is Nullable. No integer has 64 bits, because
-- ClickHouse would put it in quotes on the way back.
CREATE TABLE IF NOT EXISTS litboard.history_shard
(
    litboard UInt8,   -- the version of the format
    kind     String,  -- run, file, result, claim, feature, need, tree, pruned, kept, record or move
    branch   String,
    build    String,
    date     Date,
    time     UInt32,  -- the build's date, in seconds since 1970
    lane     String,
    test     String,
    status   String,
    executed UInt8,
    hollow   UInt8,
    ms       Int32,   -- -1 if unknown
    reason   String,
    output   String,
    device   String,
    feature  String,
    file     String,  -- the digest of the file that the row came from
    attempt  Int32,
    count    UInt32,  -- lets `litboard ingest` notice that rows are missing
    detail   String   -- nested values, as JSON
)
ENGINE = MergeTree
PARTITION BY toYYYYMM(date)
ORDER BY (kind, branch, test, lane, time);

-- A test's whole history is on one shard, so each shard does most of a query's grouping itself.
CREATE TABLE IF NOT EXISTS litboard.history AS litboard.history_shard
ENGINE = Distributed(litboard, litboard, history_shard, cityHash64(test));
