# On a tag such as v0.2.0: publishes the page, and a release with the one file, binaries and wheels.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup update stable && rustup default stable
      - run: web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist
      - uses: actions/upload-artifact@v7
        with:
          name: release-page
          path: web/dist/boardcut.html

  binaries:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, name: macos-arm64, target: aarch64-apple-darwin }
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: boardcut-${{ matrix.name }}
      PROGRAM: target/${{ matrix.target }}/release/boardcut${{ matrix.ending }}
      # Without this, the program starts only where the Visual C++ runtime has been installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update && rustup default stable
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - if: runner.os == 'Linux'
        name: Build it for an old glibc, and check its symbols
        run: tools/build-for-linux
      - if: runner.os != 'Linux'
        run: cargo build --locked --release --package boardcut-cli --target ${{ matrix.target }}
      - name: Try it, and pack it with its licences
        run: |
          test "$("$PROGRAM" count halves 6)" = 255
          mkdir "$FOLDER"
          cp -R "$PROGRAM" ./*.md LICENSE-* docs puzzles records "$FOLDER"
          tar --create --gzip --file "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.name }}
          path: ${{ env.FOLDER }}.tar.gz

  # The module is abi3, so one wheel serves CPython 3.10 and later, except the free-threaded builds.
  wheels:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --profile python --out wheels
          manylinux: "2_28"
          rust-toolchain: stable
      - name: Try it
        run: |
          python -m pip install wheels/*.whl
          python -c 'import boardcut; assert boardcut.count("halves", 6).distinct == 255'
      - uses: actions/upload-artifact@v7
        with:
          name: release-wheel-${{ matrix.os }}
          path: wheels/*.whl

  release:
    needs: [tests, page, binaries, wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  site:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
