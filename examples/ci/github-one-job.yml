# For a Python agent. Copy to .github/workflows/truegate.yml, and make `gate` the required check.
# OWNER/truegate@COMMIT stands for your copy of Truegate. See docs/pipelines.md.
name: Truegate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    concurrency: truegate-${{ github.ref }}
    steps:
      - uses: actions/checkout@v6
      # The agent runs under the .venv beside truegate.toml. Truegate has one of its own.
      - run: python3 -m venv .venv && .venv/bin/pip install -r requirements.txt
      - uses: actions/cache/restore@v5
        with:
          path: .truegate
          key: truegate.${{ github.run_id }}.${{ github.run_attempt }}
          restore-keys: truegate.
      - uses: OWNER/truegate@COMMIT
        with:
          command: >-
            run ${{ github.event_name == 'pull_request' && '--smoke'
            || '--certificate certificate.json' }}
        env: # each variable that `env` names in truegate.toml
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      # A failed attempt is the one that must be remembered.
      - if: always()
        uses: actions/cache/save@v5
        with:
          path: .truegate
          key: truegate.${{ github.run_id }}.${{ github.run_attempt }}
      - if: github.event_name != 'pull_request'
        uses: actions/upload-artifact@v7
        with:
          name: certificate-${{ github.run_attempt }}
          path: |
            certificate.json
            .truegate/runs
          include-hidden-files: true
