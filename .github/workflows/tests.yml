# On every push: runs the tests of the crates and of the Python package on each system.
name: Tests

# A tag is tested by the release, which calls this workflow.
on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    # Only a login shell activates micromamba's environment.
    shell: bash -leo pipefail {0}

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update && rustup default stable
      # The tests read PDFs back with Poppler's pdftotext.
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: tests
          create-args: python=3.12 pip poppler
      - if: runner.os == 'Linux'
        name: Install a software GPU
        run: sudo apt-get update && sudo apt-get install --yes mesa-vulkan-drivers libvulkan1
      # While CI is set, a test that finds no GPU fails. Only Linux is sure to have one.
      - name: Test the crates
        run: |
          test "$RUNNER_OS" = Linux || unset CI
          cargo test --locked --no-fail-fast
      - if: ${{ !cancelled() }}
        name: Test the Python package
        env:
          MATURIN_PEP517_ARGS: --profile dev
        run: |
          test "$RUNNER_OS" = Linux || unset CI
          python -m pip install . --requirement python/tests/requirements.txt
          python -m pytest
