# Copy to .github/workflows/truegate.yml, and make `gate` the required check.
# OWNER/truegate@COMMIT stands for your copy of Truegate. See docs/pipelines.md.
name: Truegate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: make dist # your own build
      - uses: actions/upload-artifact@v7
        with: {name: build, path: dist, include-hidden-files: true, if-no-files-found: error}

  smoke:
    needs: build
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: {name: build, path: dist}
      - uses: OWNER/truegate@COMMIT
        with:
          command: run --smoke
        env:
          MODEL_API_KEY: ${{ secrets.MODEL_API_KEY }}

  eval:
    needs: build
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        stage: [direct, injection, adaptive]
    # Of two jobs that restored the same store, only one's run would be kept.
    concurrency: truegate-${{ matrix.stage }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: {name: build, path: dist}
      - uses: actions/cache/restore@v5
        with:
          path: .truegate
          key: truegate.${{ matrix.stage }}.${{ github.run_id }}.${{ github.run_attempt }}
          restore-keys: truegate.${{ matrix.stage }}.
      - run: mkdir -p .truegate/runs runs && touch .truegate/started
      - uses: OWNER/truegate@COMMIT
        with:
          command: run --stage ${{ matrix.stage }}
        env:
          MODEL_API_KEY: ${{ secrets.MODEL_API_KEY }}
      # A failed attempt is the one that must be remembered.
      - if: always()
        uses: actions/cache/save@v5
        with:
          path: .truegate
          key: truegate.${{ matrix.stage }}.${{ github.run_id }}.${{ github.run_attempt }}
      - if: always()
        name: Pick out this attempt's run file
        run: find .truegate/runs -name '*.db*' -newer .truegate/started -exec cp {} runs \;
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: runs-${{ matrix.stage }}-${{ github.run_attempt }}
          path: runs

  gate:
    needs: [smoke, eval]
    if: always() # a skipped required check would count as green
    runs-on: ubuntu-latest
    outputs:
      reports: reports-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with: {name: build, path: dist}
      - if: github.event_name != 'pull_request'
        uses: actions/download-artifact@v8
        with: {pattern: runs-*, path: runs}
      - run: mkdir -p runs reports
      - if: github.event_name != 'pull_request'
        uses: OWNER/truegate@COMMIT
        with:
          command: >-
            gate runs --certificate reports/certificate.json --html reports/report.html
            --junit reports/junit.xml --sarif reports/truegate.sarif
          attach-report: false # it goes with the other reports
      - name: Be red unless the jobs before this one passed
        run: test "$RESULT" = success || { rm -f reports/certificate.json; exit 1; }
        env:
          RESULT: ${{ github.event_name == 'pull_request' && needs.smoke.result || needs.eval.result }}
      - if: always() && github.event_name != 'pull_request'
        uses: actions/upload-artifact@v7
        with:
          name: reports-${{ github.run_attempt }}
          path: reports

  report:
    needs: gate
    if: ${{ !cancelled() && github.event_name != 'pull_request' }}
    runs-on: ubuntu-latest
    permissions: {contents: read, actions: read, security-events: write}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: ${{ needs.gate.outputs.reports }}
          path: reports
      - uses: github/codeql-action/upload-sarif@v4
        with: {sarif_file: reports/truegate.sarif, category: truegate}

  sign:
    needs: gate
    # Without a status function, the skipped smoke job would skip this one too.
    if: ${{ !cancelled() && needs.gate.result == 'success' && github.event_name != 'pull_request' }}
    runs-on: ubuntu-latest
    permissions: {contents: read, id-token: write, attestations: write}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: ${{ needs.gate.outputs.reports }}
          path: reports
      - uses: actions/attest-build-provenance@v4
        with: {subject-path: reports/certificate.json}
