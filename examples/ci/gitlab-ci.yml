# Copy to .gitlab-ci.yml. Add two pipeline schedules, with the descriptions "nightly" and "weekly".
# Make an empty project for the history, and put a token that may push to it in the CI/CD variable
# HISTORY_TOKEN: masked, protected, and scoped to the environment litboard-history, which keeps it off the
# device runners. The addresses are written here, since a fork gets no variables.
stages: [plan, test, report, verdict]
variables:
  LITBOARD_SOURCE: https://example.com/OWNER/litboard.git
  LITBOARD_VERSION: v0.2.0
  HISTORY: gitlab.example.com/GROUP/litboard-history.git
  TESTS: test-e2e
  LANES: cuda opencl-cpu
  BUILD: nightly-$CI_PIPELINE_IID

.when:
  - &nightly $CI_PIPELINE_SCHEDULE_DESCRIPTION == "nightly"
  - &weekly $CI_PIPELINE_SCHEDULE_DESCRIPTION == "weekly"
  - &change $CI_MERGE_REQUEST_TARGET_BRANCH_NAME == $CI_DEFAULT_BRANCH
  # A fork's own pipeline has none of your runners. One that a member starts for it has, and runs the
  # fork's code and its copy of this file on them.
  - &change-here $CI_MERGE_REQUEST_TARGET_BRANCH_NAME == $CI_DEFAULT_BRANCH &&
    $CI_PROJECT_ID == $CI_MERGE_REQUEST_PROJECT_ID

.litboard:
  image: debian:12
  variables:
    GIT_DEPTH: "0" # for renames, and the ages of directives
  before_script:
    - apt-get update
    - apt-get install -y ca-certificates git
    - source=$(mktemp -d)
    - git clone -q --depth 1 --branch "$LITBOARD_VERSION" "$LITBOARD_SOURCE" "$source"
    - '"$source/scripts/install-packages" build'
    - cmake -S "$source" -B "$source/build"
    - cmake --build "$source/build" --target litboard --parallel "$(nproc)"
    - export PATH="$source/build:$PATH"

.restore: &restore |
  git clone -q "https://gitlab-ci-token:$CI_JOB_TOKEN@$HISTORY" history
  # A merge request is tested unmerged, so go back to the last nightly that it contains.
  if [ -n "$CI_MERGE_REQUEST_IID" ]; then
    while read -r commit _ _ _ revision; do
      if git merge-base --is-ancestor "$revision" HEAD 2>/dev/null; then
        git -C history checkout -q "$commit"
        break
      fi
    done <<<"$(git -C history log --all --format='%H %s')"
  fi
  if [ -d history/runs ]; then litboard ingest history/runs; else echo "No nightly has been stored yet."; fi

test:
  stage: test
  rules: [if: *nightly, if: *weekly, if: *change-here]
  parallel:
    matrix:
      - { LANE: cuda, DEVICE: "cuda:gpu" }
      - { LANE: opencl-cpu, DEVICE: "opencl:cpu" }
  tags: [$LANE]
  script:
    - |
      tests=("$TESTS") out=results/$LANE
      if [ "$CI_PIPELINE_SCHEDULE_DESCRIPTION" = weekly ]; then
        [ -s trial.patch ] || exit 0
        git apply --directory "$TESTS" trial.patch
        mapfile -d '' tests < <(git diff -z --name-only -- "$TESTS")
      fi
    # Build here, and put lit and sycl-ls on the PATH.
    - mkdir -p "$out"
    - ONEAPI_DEVICE_SELECTOR=$DEVICE sycl-ls --verbose >"$out/sycl-ls.txt"
    # litboard judges the failures. This job fails only if lit leaves no results.
    - lit -v -o "$out/results.json" --xunit-xml-output "$out/results.xml"
      --param sycl_devices="$DEVICE" --param print_features=True "${tests[@]}" 2>&1 |
      tee "$out/console.log" || test -s "$out/results.json"
  artifacts:
    when: always
    paths: [results]

# Each night

pages:
  extends: .litboard
  stage: report
  rules: [{ if: *nightly, when: always }]
  resource_group: litboard-history
  environment: litboard-history
  script:
    - *restore
    - mkdir -p results
    # A broken file makes ingest exit 2. Its lane is then incomplete, which the verdict counts.
    - litboard ingest results --build "$BUILD" --replace --tests "$TESTS"
      --revision "$CI_COMMIT_SHA" --url "$CI_PIPELINE_URL" || true
    - litboard report --build "$BUILD" --allow-missing -o public
    - litboard prune --keep 90
    - rm -rf history/runs
    - litboard export -o history/runs
    - git -C history add --all
    - git -C history -c user.name=litboard -c user.email=litboard@example.com
      commit -q --allow-empty -m "Add $BUILD of $CI_COMMIT_SHA"
    - git -C history push -q "https://litboard:$HISTORY_TOKEN@$HISTORY" HEAD
  artifacts:
    paths: [public, litboard.db]

# A job of its own, because GitLab publishes nothing from a job that fails.
verdict:
  extends: .litboard
  stage: verdict
  rules: [{ if: *nightly, when: always }]
  dependencies: [pages]
  script:
    - litboard ready --build "$BUILD"

# Each merge request

check:
  extends: .litboard
  stage: test
  rules: [if: *change]
  script:
    - *restore
    - status=0
    - litboard lint "$TESTS" --since "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}" ||
      status=$?
    - if [ -e litboard.db ]; then litboard whatif --change "$TESTS" --fail-on error; fi
    - exit "$status"

triage:
  extends: .litboard
  stage: report
  rules: [{ if: *change-here, when: always }]
  script:
    - *restore
    # Without a folder, a lane that left nothing would count as not asked for.
    - for lane in $LANES; do mkdir -p "results/$lane"; done
    - if [ -e litboard.db ]; then judge=triage; else judge=ready; fi
    - litboard "$judge" results --tests "$TESTS" | tee triage.txt
  artifacts:
    when: always
    expose_as: Triage
    paths: [triage.txt]

# Each week

plan:
  extends: .litboard
  stage: plan
  rules: [if: *weekly]
  script:
    - *restore
    - test -e litboard.db || exit 0
    - touch closed.txt # List your closed trackers in it, one on each line.
    - litboard disables --retry --closed closed.txt --tests "$TESTS"
    - litboard disables --retry --closed closed.txt --tests "$TESTS" --format patch >trial.patch
  # The last job must choose the same disables, whatever is stored or closed meanwhile.
  artifacts:
    paths: [trial.patch, closed.txt, litboard.db]

lift:
  extends: .litboard
  stage: report
  rules: [{ if: *weekly, when: always }]
  script:
    - test -s trial.patch || exit 0
    - litboard disables --retry --closed closed.txt --tests "$TESTS" --passed results --format patch |
      tee lift.patch
  artifacts:
    paths: [lift.patch]
