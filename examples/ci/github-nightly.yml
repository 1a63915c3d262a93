# Copy to .github/workflows/, and set the source of Pages to "GitHub Actions".
name: Nightly
on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
concurrency: nightly
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  TESTS: test-e2e
  BUILD: nightly-${{ github.run_number }}

jobs:
  test:
    uses: ./.github/workflows/github-devices.yml

  report:
    needs: test
    if: always()
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # for renames, and the ages of directives
      - uses: OWNER/litboard@v0.2.0
      - uses: actions/download-artifact@v8
        with:
          pattern: results-*
          path: results
          merge-multiple: true
      - name: Restore the history
        run: |
          if git rev-parse -q --verify origin/litboard-history; then
            git worktree add --detach history origin/litboard-history
            litboard ingest history/runs
          else
            git worktree add --detach history
            git -C history switch --orphan litboard-history
          fi
      - name: Report
        run: |
          mkdir -p results
          # A broken file makes ingest exit 2. Its lane is then incomplete, which the verdict counts.
          litboard ingest results --build "$BUILD" --attempt "$GITHUB_RUN_ATTEMPT" \
            --tests "$TESTS" --revision "$GITHUB_SHA" \
            --url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID" || true
          litboard report --build "$BUILD" --allow-missing -o site
          cat site/summary.md >>"$GITHUB_STEP_SUMMARY"
      - name: Save the history
        run: |
          litboard prune --keep 90
          rm -rf history/runs
          litboard export -o history/runs
          git -C history add --all
          git -C history -c user.name=litboard -c user.email=litboard@example.com \
            commit -q --allow-empty -m "Add $BUILD"
          git -C history push origin HEAD:refs/heads/litboard-history
      - uses: actions/upload-pages-artifact@v5
        with:
          name: site-${{ github.run_attempt }}
          path: site
      - uses: actions/deploy-pages@v5
        with:
          artifact_name: site-${{ github.run_attempt }}
      - name: Verdict
        run: litboard ready --build "$BUILD"
