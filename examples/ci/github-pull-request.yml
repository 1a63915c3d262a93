# Copy to .github/workflows/. It reads the history that github-nightly.yml keeps, and needs no device.
name: Test coverage
on: pull_request
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  TESTS: test-e2e

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Install litboard
        env:
          LITBOARD_DEB_URL: ${{ vars.LITBOARD_DEB_URL }}
        run: |
          curl -fsSL -o /tmp/litboard.deb "$LITBOARD_DEB_URL"
          sudo apt-get update
          sudo apt-get install -y /tmp/litboard.deb
      - name: Check the directives
        run: litboard lint "$TESTS" --format github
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
