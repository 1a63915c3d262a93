# Copy to .github/workflows/. It reads the history that github-nightly.yml keeps.
#
# The job "test" runs a fork's code on your machines, and a fork can rewrite this file. First require
# approval for all external contributors, under Settings > Actions > General.
name: Pull request
on:
  pull_request:
    branches: [main]
concurrency:
  group: pull-request-${{ github.event.number }}
  cancel-in-progress: true
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  TESTS: test-e2e
  LANES: cuda opencl-cpu

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: OWNER/litboard@v0.2.0
      - name: Check the directives
        run: litboard lint "$TESTS" --since "origin/$GITHUB_BASE_REF" --format github
      - name: Check that every test still runs somewhere
        if: ${{ !cancelled() }}
        run: |
          if ! git rev-parse -q --verify origin/litboard-history; then
            echo "::warning::No nightly has been stored yet, so there is nothing to compare with."
            exit 0
          fi
          git worktree add --detach history origin/litboard-history
          litboard ingest history/runs
          litboard whatif --change "$TESTS" --fail-on error --format markdown |
            tee -a "$GITHUB_STEP_SUMMARY"

  test:
    uses: ./.github/workflows/github-devices.yml

  triage:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: OWNER/litboard@v0.2.0
      - uses: actions/download-artifact@v8
        with:
          pattern: results-*
          path: results
          merge-multiple: true
      - name: Triage
        run: |
          # Without a folder, a lane that left nothing would count as not asked for.
          for lane in $LANES; do mkdir -p "results/$lane"; done
          if git rev-parse -q --verify origin/litboard-history; then
            git worktree add --detach history origin/litboard-history
            litboard ingest history/runs
            judge=triage
          else
            echo "::warning::No nightly has been stored yet, so every failure counts."
            judge=ready
          fi
          litboard "$judge" results --tests "$TESTS" --format markdown |
            tee -a "$GITHUB_STEP_SUMMARY" triage.md
      - uses: actions/upload-artifact@v7 # for github-comment.yml
        if: ${{ !cancelled() }}
        with:
          name: triage
          path: triage.md
          overwrite: true
