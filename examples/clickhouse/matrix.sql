-- Tests by lanes: each cell's latest result, and its record over all of history.
-- Builds are counted by name, so a build that was loaded twice counts once.
SELECT
    branch,
    test,
    lane,
    argMax(status, (time, build)) AS last_status,
    argMax(build, (time, build)) AS last_build,
    toUInt32(uniqExact(build)) AS builds,
    toUInt32(uniqExactIf(build, executed)) AS executed_in,
    toUInt32(uniqExactIf(build, status IN ('FAIL', 'TIMEOUT', 'UNRESOLVED', 'XPASS'))) AS failed_in,
    toUInt32(uniqExactIf(build, hollow)) AS hollow_in
FROM litboard.history
WHERE kind = 'result'
GROUP BY branch, test, lane
ORDER BY branch, test, lane
