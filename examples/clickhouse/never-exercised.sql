-- Features for which no test has ever passed, on any lane, in a build in which it required them.
-- A hollow pass is no pass, and nor is a build-only one.
SELECT
    branch,
    needed AS feature,
    arraySort(groupUniqArray(test)) AS tests,
    min(day) AS first_needed,
    max(day) AS last_needed
FROM
(
    SELECT
        branch,
        test,
        max(date) AS day,
        groupUniqArrayIf(feature, kind = 'need') AS needs,
        max(executed AND NOT hollow AND status IN ('PASS', 'FLAKYPASS')) AS passed
    FROM litboard.history
    WHERE kind IN ('need', 'result')
    GROUP BY branch, build, test
)
ARRAY JOIN needs AS needed
GROUP BY branch, needed
HAVING max(passed) = 0
ORDER BY branch, needed
