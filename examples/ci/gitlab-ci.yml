# Copy to .gitlab-ci.yml, add a nightly pipeline schedule, and set two CI/CD variables:
#   LITBOARD_DEB_URL    the address of your litboard package
#   HISTORY_REPOSITORY  the address of an empty git repository, with a token that may push (masked)
stages: [test, report, verdict]
variables:
  TESTS: test-e2e
  BUILD: nightly-$CI_PIPELINE_IID

.nightly:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
      when: always

.litboard:
  extends: .nightly
  image: debian:12
  before_script:
    - apt-get update
    - apt-get install -y ca-certificates curl git
    - curl -fsSL -o /tmp/litboard.deb "$LITBOARD_DEB_URL"
    - apt-get install -y /tmp/litboard.deb

test:
  extends: .nightly
  stage: test
  parallel:
    matrix:
      - { LANE: cuda, DEVICE: "cuda:gpu" }
      - { LANE: opencl-cpu, DEVICE: "opencl:cpu" }
  tags: [$LANE]
  script:
    # Build here, and put lit and sycl-ls on the PATH.
    - |
      out=results/$LANE
      mkdir -p "$out"
      ONEAPI_DEVICE_SELECTOR=$DEVICE sycl-ls --verbose >"$out/sycl-ls.txt"
      lit -v -o "$out/results.json" --xunit-xml-output "$out/results.xml" \
        --param sycl_devices="$DEVICE" --param print_features=True "$TESTS" 2>&1 |
        tee "$out/console.log"
  artifacts:
    when: always
    paths: [results]

pages:
  extends: .litboard
  stage: report
  resource_group: litboard-history
  variables:
    GIT_DEPTH: "0" # for renames, and the ages of directives
  script:
    - |
      git clone -q "$HISTORY_REPOSITORY" history
      if [ -d history/runs ]; then litboard ingest history/runs; fi
      mkdir -p results
      # A broken file makes ingest exit 2. Its lane is then incomplete, which the verdict counts.
      litboard ingest results --build "$BUILD" --replace --tests "$TESTS" \
        --revision "$CI_COMMIT_SHA" --url "$CI_PIPELINE_URL" || true
      litboard report --build "$BUILD" --allow-missing -o public
    - |
      litboard prune --keep 90
      rm -rf history/runs
      litboard export -o history/runs
      git -C history add --all
      git -C history -c user.name=litboard -c user.email=litboard@example.com \
        commit -q --allow-empty -m "Add $BUILD"
      git -C history push -q origin HEAD
  artifacts:
    paths: [public, litboard.db]

# A job of its own, because GitLab publishes nothing from a job that fails.
verdict:
  extends: .litboard
  stage: verdict
  dependencies: [pages]
  script:
    - litboard ready --build "$BUILD"
