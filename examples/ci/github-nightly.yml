# Copy to .github/workflows/. Set the repository variable LITBOARD_DEB_URL to the address of your
# litboard package, and the source of Pages to "GitHub Actions".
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
    strategy:
      fail-fast: false
      matrix:
        include:
          - { lane: cuda, device: "cuda:gpu" }
          - { lane: opencl-cpu, device: "opencl:cpu" }
    runs-on: [self-hosted, "${{ matrix.lane }}"]
    env:
      LANE: ${{ matrix.lane }}
      DEVICE: ${{ matrix.device }}
    steps:
      - uses: actions/checkout@v5
      # Build here, and put lit and sycl-ls on the PATH.
      - name: Test
        run: |
          out=results/$LANE
          mkdir -p "$out"
          ONEAPI_DEVICE_SELECTOR=$DEVICE sycl-ls --verbose >"$out/sycl-ls.txt"
          lit -v -o "$out/results.json" --xunit-xml-output "$out/results.xml" \
            --param sycl_devices="$DEVICE" --param print_features=True "$TESTS" 2>&1 |
            tee "$out/console.log"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ matrix.lane }}
          path: results
          overwrite: true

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
      - name: Install litboard
        env:
          LITBOARD_DEB_URL: ${{ vars.LITBOARD_DEB_URL }}
        run: |
          curl -fsSL -o /tmp/litboard.deb "$LITBOARD_DEB_URL"
          sudo apt-get update
          sudo apt-get install -y /tmp/litboard.deb
      - uses: actions/download-artifact@v4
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
      - uses: actions/upload-pages-artifact@v4
        with:
          name: site-${{ github.run_attempt }}
          path: site
      - uses: actions/deploy-pages@v4
        with:
          artifact_name: site-${{ github.run_attempt }}
      - name: Verdict
        run: litboard ready --build "$BUILD"
