# Copy this to .github/workflows/, and set the three values under `env`.
name: gridcheck

on: pull_request

permissions:
  contents: read

env:
  # The owner and name of the repository that you take gridcheck from.
  GRIDCHECK_REPOSITORY: OWNER/gridcheck
  # Run at the top of your checkout, this builds your core and its adapter.
  BUILD: make adapter
  # The adapter or its subject file, from the top of your checkout.
  SUBJECT: adapter

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.GRIDCHECK_REPOSITORY }}
          path: gridcheck
      - run: gridcheck/tools/dev build gridcheck
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          path: new
      - name: Check out the merge base
        run: git -C new worktree add ../old "$(git -C new merge-base HEAD "origin/$GITHUB_BASE_REF")"
      - name: Build both
        run: (cd old && sh -ec "$BUILD") && (cd new && sh -ec "$BUILD")
      # This also writes the job's summary.
      - run: >
          gridcheck/build/bin/gridcheck run --subject "new/$SUBJECT" --base "old/$SUBJECT"
          --seed "$GITHUB_RUN_NUMBER" --out run
      - if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: gridcheck-report
          path: run
