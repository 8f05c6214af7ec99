# Builds the sdist, wheels, binaries, npm package and studio. For a version tag, it attaches them to a draft release, and
# publishes the studio as the repository's page.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - name: Build the binary
        run: |
          cargo build --release --locked -p tickpath-cli --target "$TARGET" --target-dir build
          mkdir dist "tickpath-$TARGET"
          find "build/$TARGET/release" -maxdepth 1 \( -name tickpath -o -name tickpath.exe \) -exec cp {} "tickpath-$TARGET" \;
          cp -R README.md LICENSE-MIT LICENSE-APACHE docs examples "tickpath-$TARGET"
          tar czf "dist/tickpath-$TARGET.tar.gz" "tickpath-$TARGET"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Try both
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          "./tickpath-$TARGET/tickpath" solve examples/robot.toml
          pip install dist/*.whl
          python -m tickpath solve examples/robot.toml
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: dtolnay/rust-toolchain@stable
      - name: Build the sdist
        uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Try it
        run: |
          pip install dist/*.tar.gz
          python -m tickpath solve examples/robot.toml
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - name: Build the package and the studio
        run: |
          scripts/web
          mkdir dist site
          cp target/web/tickpath.tgz target/web/studio.html dist
          cp target/web/studio.html site/index.html
      - name: Try the package
        run: node --test web/tests/package/level.test.js
      - uses: actions/upload-artifact@v6
        with:
          name: web
          path: dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # The repository's Pages must be set to deploy from Actions, and its github-pages environment to allow the tags.
  page:
    if: startsWith(github.ref, 'refs/tags/')
    needs: web
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, sdist, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          pattern: "!github-pages"
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
