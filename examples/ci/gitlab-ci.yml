# Copy to .gitlab-ci.yml, and set MODEL_API_KEY as a masked variable. See docs/pipelines.md.
stages: [build, eval, gate, sign]

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

default:
  image: python:3.13

.truegate:
  before_script:
    # The address and COMMIT stand for your copy of Truegate.
    - copy=$(mktemp -d)
    - git clone --quiet https://git.example.com/OWNER/truegate.git "$copy"
    - git -C "$copy" checkout --quiet COMMIT
    - pip install --quiet --constraint "$copy/constraints.txt" "$copy"
    - mkdir -p .truegate/runs runs reports

build:
  stage: build
  script: [make dist] # your own build
  artifacts:
    paths: [dist/]

smoke:
  extends: .truegate
  stage: eval
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - truegate run --smoke --junit reports/junit.xml --html reports/report.html
  artifacts:
    when: always
    paths: [reports/report.html]
    reports: {junit: reports/junit.xml}

eval:
  extends: .truegate
  stage: eval
  rules:
    - if: $CI_PIPELINE_SOURCE != "merge_request_event"
  parallel:
    matrix:
      - STAGE: [direct, injection, adaptive]
  # Of two jobs that restored the same store, only one's run would be kept.
  resource_group: truegate-$STAGE
  # A job that times out saves nothing, so its script has to stop first.
  timeout: 1h
  variables: {RUNNER_SCRIPT_TIMEOUT: 50m}
  cache:
    key: truegate-$STAGE
    paths: [.truegate/]
    when: always # a failed attempt is the one that must be remembered
  script:
    - touch .truegate/started
    - truegate run --stage "$STAGE"
  after_script:
    # Picks out this attempt's run file.
    - find .truegate/runs -name '*.db*' -newer .truegate/started -exec cp {} runs \;
  artifacts:
    when: always
    paths: [runs/]

gate:
  extends: .truegate
  stage: gate
  rules:
    - if: $CI_PIPELINE_SOURCE != "merge_request_event"
      when: always # a stage that failed or never ran makes it red
  script:
    - truegate gate runs --certificate reports/certificate.json --junit reports/junit.xml
      --sarif reports/truegate.sarif --markdown reports/summary.md --html reports/report.html
  artifacts:
    when: always
    paths: [reports/]
    reports: {junit: reports/junit.xml}

sign:
  stage: sign
  image: alpine:3
  rules:
    - if: $CI_PIPELINE_SOURCE != "merge_request_event"
  dependencies: [gate]
  id_tokens:
    SIGSTORE_ID_TOKEN: {aud: sigstore}
  script:
    - apk add --no-cache cosign
    - cosign sign-blob --yes --bundle reports/certificate.sigstore.json reports/certificate.json
  artifacts:
    paths: [reports/certificate.json, reports/certificate.sigstore.json]
