name: Truegate
description: Run one Truegate command, hand on its reports, and end with its exit status.

inputs:
  command:
    description: What follows `truegate`, such as `run --smoke`. Quotes group words; nothing expands.
    required: true
  working-directory:
    description: The folder in which it runs.
    default: .
  extras:
    description: The extras to install, with commas between them. A service or command needs `mcp`.
    default: ""
  attach-report:
    description: Whether the HTML report, which holds transcripts, becomes an artifact of the job.
    default: "true"

outputs:
  outcome:
    description: pass, fail or inconclusive; or error, for bad usage or input.
    value: ${{ steps.truegate.outputs.outcome }}
  report:
    description: The path of the HTML report, if the command wrote one.
    value: ${{ steps.truegate.outputs.report }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false # the job keeps its own Python

    - id: install
      name: Install Truegate
      shell: bash
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_EXTRAS: ${{ inputs.extras }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        "$BASE_PYTHON" -I -m venv "$RUNNER_TEMP/truegate-venv"
        "$RUNNER_TEMP/truegate-venv/bin/python" -I -m pip install --quiet \
          --disable-pip-version-check --constraint constraints.txt ".${INPUT_EXTRAS:+[$INPUT_EXTRAS]}"

    - id: truegate
      name: Run Truegate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
      run: |
        scratch=$(mktemp -d "$RUNNER_TEMP/truegate.XXXXXX")
        summary=$scratch/summary.md report=$scratch/report.html
        finish() {
          case $1 in 0) outcome=pass ;; 1) outcome=fail ;; 3) outcome=inconclusive ;; *) outcome=error ;; esac
          echo "outcome=$outcome" >>"$GITHUB_OUTPUT"
          [ ! -f "$summary" ] || cat -- "$summary" >>"$GITHUB_STEP_SUMMARY"
          if [ -f "$report" ]; then
            [[ $report == /* ]] || report=$PWD/$report
            printf '%s\n' "report=$report" "artifact=truegate-$GITHUB_JOB-${scratch##*.}" >>"$GITHUB_OUTPUT"
          fi
          exit "$1"
        }

        # xargs honours quotes and, unlike the shell, evaluates nothing.
        printf %s "$INPUT_COMMAND" | xargs printf '%s\0' >"$scratch/words" || finish 2
        words=() previous=
        while IFS= read -rd '' word; do
          if [[ $previous == --markdown || $word == --markdown=* ]]; then
            summary=${word#--markdown=}
          elif [[ $previous == --html || $word == --html=* ]]; then
            report=${word#--html=}
          fi
          words+=("$word") previous=$word
        done <"$scratch/words"
        case ${words[0]} in
          "") echo "error: the input 'command' is empty. Give one, such as 'run --smoke'." >&2; finish 2 ;;
          run | gate) words=("${words[0]}" --markdown "$summary" --html "$report" "${words[@]:1}") ;;
        esac

        # A cancelled job signals only this shell, and the run file must be closed before it is saved.
        "$RUNNER_TEMP/truegate-venv/bin/truegate" "${words[@]}" &
        trap 'kill "$!"; wait "$!" || finish "$?"; finish 0' INT TERM
        wait "$!" || finish "$?"
        finish 0

    - id: attach
      name: Attach the HTML report
      if: always() && inputs.attach-report == 'true' && steps.truegate.outputs.report
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.truegate.outputs.artifact }}
        path: ${{ steps.truegate.outputs.report }}
