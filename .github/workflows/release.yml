# For a tag such as v1.2.3, builds and tests the wheels and archives, and keeps them with the run. It publishes nothing.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The cross builds take their Rust from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: make release
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - run: make test-wheel
      - run: make test-arm
      - uses: actions/upload-artifact@v4
        with:
          name: cotejo
          if-no-files-found: error
          path: |
            target/wheels
            target/archives
