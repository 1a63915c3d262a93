# Copy to .github/workflows/. Tries the disables that are worth it, and leaves the artifact "lift":
# a patch that lifts them where the test passed. It reads the history that github-nightly.yml keeps.
name: Retry disables
on:
  schedule:
    - cron: "17 9 * * 6"
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  TESTS: test-e2e

jobs:
  plan:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      issues: read
    outputs:
      trial: ${{ steps.choose.outputs.trial }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # for the ages of directives
      - uses: OWNER/litboard@v0.2.0
      - name: List the closed trackers
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh issue list --state closed --limit 100000 --json url --jq '.[].url' >closed.txt
      - name: Choose the disables
        id: choose
        run: |
          if ! git rev-parse -q --verify origin/litboard-history; then
            echo "No nightly has been stored yet." >>"$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          git worktree add --detach history origin/litboard-history
          litboard ingest history/runs
          retry=(disables --retry --closed closed.txt --tests "$TESTS")
          litboard "${retry[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY"
          litboard "${retry[@]}" --format patch >trial.patch
          if [ -s trial.patch ]; then echo trial=true >>"$GITHUB_OUTPUT"; fi
      # The last job must choose the same disables, whatever is stored or closed meanwhile.
      - uses: actions/upload-artifact@v7
        if: steps.choose.outputs.trial
        with:
          name: trial
          path: |
            trial.patch
            closed.txt
            litboard.db
          overwrite: true

  test:
    needs: plan
    if: needs.plan.outputs.trial
    uses: ./.github/workflows/github-devices.yml
    with:
      trial: true

  lift:
    needs: [plan, test]
    if: ${{ !cancelled() && needs.plan.outputs.trial }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: OWNER/litboard@v0.2.0
      - uses: actions/download-artifact@v8
        with:
          name: trial
      - uses: actions/download-artifact@v8
        with:
          pattern: results-*
          path: results
          merge-multiple: true
      - name: Lift what passed
        run: |
          litboard disables --retry --closed closed.txt --tests "$TESTS" --passed results \
            --format patch >lift.patch
          if [ -s lift.patch ]; then
            echo "Download the artifact lift, and run \`git apply --directory $TESTS lift.patch\`."
            printf '\n~~~diff\n%s\n~~~\n' "$(head -n 1000 lift.patch)"
          else
            echo "The trial lifts no disable."
          fi >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: lift
          path: lift.patch
          overwrite: true
