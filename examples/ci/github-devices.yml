# Copy to .github/workflows/, under this name. The other workflows call it to test on each lane.
name: Devices
on:
  workflow_call:
    inputs:
      trial:
        description: Apply the weekly trial's patch, and run only the tests that it changes
        type: boolean
        default: false
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  TESTS: test-e2e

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
      TRIAL: ${{ inputs.trial }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        if: inputs.trial
        with:
          name: trial
      # Build here, and put lit and sycl-ls on the PATH.
      - name: Test
        timeout-minutes: 240
        run: |
          tests=("$TESTS") out=results/$LANE
          if [ "$TRIAL" = true ]; then
            git apply --directory "$TESTS" trial.patch
            mapfile -d '' tests < <(git diff -z --name-only -- "$TESTS")
          fi
          mkdir -p "$out"
          ONEAPI_DEVICE_SELECTOR=$DEVICE sycl-ls --verbose >"$out/sycl-ls.txt"
          # litboard judges the failures. This job fails only if lit leaves no results.
          lit -v -o "$out/results.json" --xunit-xml-output "$out/results.xml" \
            --param sycl_devices="$DEVICE" --param print_features=True "${tests[@]}" 2>&1 |
            tee "$out/console.log" || test -s "$out/results.json"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: results-${{ matrix.lane }}
          path: results
          overwrite: true
