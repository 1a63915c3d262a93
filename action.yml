name: Set up litboard
description: Builds litboard and puts it on the PATH, on a Debian or Ubuntu runner.
runs:
  using: composite
  steps:
    - name: Install the libraries
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        scripts/install-packages build
        # A tag can move, and hashFiles() sees only the workspace.
        sum=$(find . -name .git -prune -o -type f -exec sha256sum {} + | sort |
          cat - /etc/os-release | sha256sum)
        echo "key=litboard-$RUNNER_ARCH-${sum%% *}" >>"$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/litboard" >>"$GITHUB_PATH"
    - uses: actions/cache/restore@v5
      id: cache
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/litboard
    - name: Build
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$RUNNER_TEMP"
        cmake -S "$GITHUB_ACTION_PATH" -B litboard-build
        cmake --build litboard-build --target litboard --parallel "$(nproc)"
        install -D litboard-build/litboard litboard/litboard
    # Now, because actions/cache saves nothing from a job that ends with a bad verdict.
    - uses: actions/cache/save@v5
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/litboard
