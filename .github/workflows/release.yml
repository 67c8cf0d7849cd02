# Publishes hexloop on npm, with a package of the native command for each platform, when a tag such as v0.2.0 is pushed.
# It needs the secret NPM_TOKEN, which may publish `hexloop` and `@hexloop/*`. A run by hand publishes nothing.
name: Release

on:
  push:
    tags: ['v[0-9]*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        # A binary needs the glibc that it was built with, so Linux is an old one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo build --release --locked -p hexloop
      - run: node scripts/pack-command.js target/release/hexloop${{ runner.os == 'Windows' && '.exe' || '' }} target/command
      - name: Try the command
        run: test "$(echo 'setImmediate(console.log, 2); console.log(1)' | target/command/hexloop run - | tr -d '\n')" = 12
      # A tarball keeps the binary's permissions, which an artifact loses.
      - run: npm pack ./target/command
      - uses: actions/upload-artifact@v6
        with:
          name: command-${{ matrix.os }}
          path: hexloop-*.tgz

  main:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: ./dev build npm
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "v$(node -p 'require("./pkg/package.json").version')" = "$GITHUB_REF_NAME"
      - run: npm pack ./pkg
      - uses: actions/upload-artifact@v6
        with:
          name: main
          path: hexloop-*.tgz

  publish:
    if: github.event_name == 'push'
    needs: [command, main]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v7
      # The main package goes last, so that nobody can install it before its command is there.
      - name: Publish
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./command-*/*.tgz ./main/*.tgz; do npm publish --access public "$tarball"; done
