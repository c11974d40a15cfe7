name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Installs the command once, with its adapters, for all the shards.
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      # Without git, the checkout would have no commit for the manifests to name.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: tools/dev need package && tools/dev peers xtermjs
      - run: cpack --config build/CPackConfig.cmake -B build/package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/package/*.deb

  shard:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
        campaign:
          - { subject: core, property: grid, cases: 10000000 }
          - { subject: core, property: chunks, cases: 1000000 }
          - { subject: core, property: reflow, cases: 1000000 }
          - { subject: core, property: snapshot, cases: 1000000 }
          - { subject: core, property: reveal, cases: 1000000 }
          - { subject: core, property: log, cases: 1000000 }
          - { subject: core, property: transcript, cases: 1000000 }
          - { subject: core, property: embedding, cases: 1000000 }
          - { subject: core, property: damage, cases: 1000000 }
          - { subject: core, property: places, cases: 1000000 }
          - { subject: core, property: footprint, cases: 20000 }
          - { subject: core, property: engines, cases: 1000000 }
          - { subject: core, property: widths, cases: 200000 }
          - { subject: xtermjs, property: grid, cases: 100000 }
    env:
      NAME: ${{ matrix.campaign.property }}-${{ matrix.campaign.subject }}-${{ matrix.shard }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: apt-get update && apt-get install -y ./*.deb
      # Each night's range starts where the last one ended; a job that is run again keeps its own.
      - run: >
          gridcheck run --subject ${{ matrix.campaign.subject }}
          --property ${{ matrix.campaign.property }}
          --start $(((GITHUB_RUN_NUMBER - 1) * ${{ matrix.campaign.cases }}))
          --cases ${{ matrix.campaign.cases }} --shard ${{ matrix.shard }}/4 --out run
      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: manifest-${{ env.NAME }}
          path: run/manifest.json
          overwrite: true
      - if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: seeds-${{ env.NAME }}
          path: |
            run/seeds
            run/report.html
          overwrite: true

  report:
    needs: [build, shard]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - uses: actions/download-artifact@v4
        with:
          pattern: manifest-*
          path: shards
      - run: apt-get update && apt-get install -y ./*.deb
      - run: gridcheck report shards --out report
      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
          overwrite: true
