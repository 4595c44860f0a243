# Save as .github/workflows/harness.yml, and replace OWNER with the account that holds harness-scorecard.
name: Harness

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write # to upload the findings
      actions: read # which the upload also needs in a private repository
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: OWNER/harness-scorecard@v2
        with:
          path: .
          min-grade: C
          # To fail when the letter drops, commit a baseline and name it here:
          #   harness-scorecard scan . --json .github/harness-baseline.json
          # baseline: .github/harness-baseline.json
