-- The rows that `litboard ingest -` reads, in any order. To take less, select by branch, build or
-- date; a run that lacks some of its rows is refused.
SELECT *
FROM litboard.history
FORMAT JSONEachRow
