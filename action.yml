name: harness-scorecard
description: Grade a Claude Code or Codex harness, show its findings in code scanning, and fail below a grade.
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The project, its .claude or .codex, or a folder that holds the config files.
    required: true
  sarif-file:
    description: Where to write the SARIF.
    default: harness-scorecard.sarif
  min-grade:
    description: The job fails below this grade (A, B, C, D or F).
    default: B
  baseline:
    description: A saved report or a folder. The job fails if the letter is worse than there.
    default: ""
  upload-sarif:
    description: Whether to upload the SARIF to code scanning, which needs the permission security-events write.
    default: "true"

outputs:
  sarif-file:
    description: The path of the SARIF.
    value: ${{ inputs.sarif-file }}
  exit-code:
    description: That of the scan. 0 at or above the bar, 1 below it, 2 for unusable input.
    value: ${{ steps.scan.outputs.exit-code }}
  diff-exit-code:
    description: That of the comparison, with a baseline. 0 for the same or a better letter, 1 for a worse, 2 for unusable input.
    value: ${{ steps.diff.outputs.diff-exit-code }}

runs:
  using: composite
  steps:
    # Without install scripts nothing is compiled; only the dashboard and its history need SQLite.
    - name: Build harness-scorecard
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH" || exit
        if [ ! -f dist/cli/main.js ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel error
          node_modules/.bin/vite build --logLevel warn --ssr server/cli/main.ts
        fi

    # Reports quote the harness, so the runner is told to obey no `::command::` while they print.
    - name: Grade the harness
      id: scan
      shell: bash
      env:
        HARNESS: ${{ inputs.path }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        MIN_GRADE: ${{ inputs.min-grade }}
      run: |
        pause=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$pause"
        code=0
        node "$GITHUB_ACTION_PATH/dist/cli/main.js" scan --min-grade="$MIN_GRADE" --sarif="$SARIF_FILE" \
          ${GITHUB_STEP_SUMMARY:+"--summary=$GITHUB_STEP_SUMMARY"} -- "$HARNESS" 2>&1 || code=$?
        echo "::$pause::"
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"

    - name: Upload the findings
      if: inputs.upload-sarif == 'true' && steps.scan.outputs.exit-code != '2'
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ inputs.sarif-file }}

    - name: Compare with the baseline
      id: diff
      if: always() && inputs.baseline != ''
      shell: bash
      env:
        HARNESS: ${{ inputs.path }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        pause=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$pause"
        code=0
        node "$GITHUB_ACTION_PATH/dist/cli/main.js" diff -- "$BASELINE" "$HARNESS" 2>&1 || code=$?
        echo "::$pause::"
        echo "diff-exit-code=$code" >> "$GITHUB_OUTPUT"

    - name: Apply the gates
      if: always()
      shell: bash
      env:
        SCAN_CODE: ${{ steps.scan.outputs.exit-code }}
        DIFF_CODE: ${{ steps.diff.outputs.diff-exit-code }}
        BASELINE: ${{ inputs.baseline }}
      run: |
        status=0
        fail() {
          echo "::error title=harness-scorecard::$1"
          status=1
        }
        case "$SCAN_CODE" in
          0) ;;
          1) fail "The harness is graded below min-grade." ;;
          *) fail "The harness could not be graded. The log above has the cause." ;;
        esac
        if [ -n "$BASELINE" ]; then
          case "$DIFF_CODE" in
            0) ;;
            1) fail "The grade is worse than the baseline's." ;;
            *) fail "The baseline could not be compared. The log above has the cause." ;;
          esac
        fi
        exit "$status"
