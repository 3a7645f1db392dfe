name: Wheels

on:
  push:
    tags: ["v*"]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    name: ${{ matrix.platform }} ${{ matrix.arch }}
    # If an optional row fails, the release goes ahead without its wheels.
    continue-on-error: ${{ matrix.optional == true }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, arch: x86_64, os: ubuntu-24.04 }
          - { platform: linux, arch: i686, os: ubuntu-24.04 }
          - { platform: linux, arch: aarch64, os: ubuntu-24.04-arm }
          - { platform: linux, arch: armv7l, os: ubuntu-24.04-arm, optional: true }
          - { platform: linux, arch: ppc64le, os: ubuntu-24.04, emulated: true, optional: true }
          - { platform: linux, arch: s390x, os: ubuntu-24.04, emulated: true }
          - { platform: macos, arch: x86_64, os: macos-15-intel }
          - { platform: macos, arch: arm64, os: macos-15 }
          - { platform: windows, arch: AMD64, os: windows-2025 }
          - { platform: windows, arch: x86, os: windows-2025, optional: true }
          - { platform: windows, arch: ARM64, os: windows-11-arm, optional: true }
          - { platform: pyodide, arch: wasm32, os: ubuntu-24.04, optional: true }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.14"
      - if: matrix.emulated
        uses: docker/setup-qemu-action@ce360397dd3f832beb865e1373c09c0e9f86d70a # v4
      - run: pip install -c .ci/versions.txt cibuildwheel
      # Not `python -m cibuildwheel`, which would import build.py in place of the PyPA package.
      - run: cibuildwheel --platform ${{ matrix.platform }} --archs ${{ matrix.arch }}
        env:
          CIBW_BUILD: cp*
      # Later versions of cibuildwheel build for PyPy 8, and the project is tested on PyPy 7.3.
      - name: Build for PyPy, which is optional too
        shell: bash
        run: |
          pip install cibuildwheel==4.2.1
          cibuildwheel --platform ${{ matrix.platform }} --archs ${{ matrix.arch }} --allow-empty
        continue-on-error: true
        env:
          CIBW_BUILD: pp311-*
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6
        with:
          name: dist-${{ matrix.platform }}-${{ matrix.arch }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.14"
      - run: pip install -c .ci/versions.txt build twine
      # This also builds a wheel from the sdist, which shows that the sdist is whole.
      - run: python -m build
      - run: twine check --strict dist/*
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "dist/mazecore-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6
        with:
          name: dist-sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  publish:
    if: github.event_name == 'release'
    needs: [wheels, sdist]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write # trusted publishing
    steps:
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@ed0c53931b1dc9bd32cbe73a98c7f6766f8a527e # v1.13.0
