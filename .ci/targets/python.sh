# The Python tests on each interpreter for Linux x86-64.
# shellcheck shell=bash

pytest=(-m pytest -q --tb=short -p no:cacheprovider -n "$(nproc)" --dist worksteal --max-worker-restart 0
    -m "slow or not slow" -o faulthandler_timeout=300 -o faulthandler_exit_on_timeout=true)

# run_tests PYTHON...: in a copy, which may hold bytecode. Without that, emulation is very slow.
run_tests() {
    copy_source "$work/tested"
    (cd "$work/tested" && unset PYTHONDONTWRITEBYTECODE && "$@" "${pytest[@]}")
}

# build_wheel PYTHON FOLDER
build_wheel() {
    need_debian gcc libc6-dev
    copy_source "$work/source"
    "$1" -m pip -q wheel --no-deps --wheel-dir "$2" "$work/source"
}

# install_wheel PYTHON WHEEL
install_wheel() {
    "$1" -m venv "$work/venv"
    "$work/venv/bin/pip" -q install --only-binary :all: "$2" numpy pytest pytest-xdist
}

# test_abi3_wheel VERSION: every version gets the same wheel, which is built on first use.
test_abi3_wheel() {
    if [[ ! -d $scratch/abi3 ]]; then
        need_conda python3.10 python=3.10 pip
        build_wheel "$cache/python3.10/bin/python" "$scratch/abi3"
    fi
    need_conda "python$1" "python=$1" pip
    install_wheel "$cache/python$1/bin/python" "$scratch"/abi3/*-cp310-abi3-*.whl
    run_tests "$work/venv/bin/python"
}

part_3.10() { test_abi3_wheel 3.10; }
part_3.11() { test_abi3_wheel 3.11; }
part_3.12() { test_abi3_wheel 3.12; }
part_3.13() { test_abi3_wheel 3.13; }
part_3.14() { test_abi3_wheel 3.14; }
part_3.15() { test_abi3_wheel 3.15; }

part_3.14t() {
    need_conda python3.14t python-freethreading=3.14 pip
    build_wheel "$cache/python3.14t/bin/python" "$work/wheel"
    install_wheel "$cache/python3.14t/bin/python" "$work"/wheel/*-cp314t-*.whl
    "$work/venv/bin/python" -c 'import mazecore, sys; assert not sys._is_gil_enabled()'
    PYTHON_GIL=0 run_tests "$work/venv/bin/python"
}

# A wheel suits one series of PyPy, so the workflow must build for the series that is tested here.
require_released_tag() {
    local tag builder
    tag=$(grep -oP 'pp\d+-pypy\d+_pp\d+' <<<"$1")
    builder=$(grep -oP 'cibuildwheel==\S+' .github/workflows/wheels.yml)
    "$tools/pip" -q install --no-deps --target "$work/builder" "$builder"
    grep -q "/opt/python/$tag\"" "$work/builder/cibuildwheel/resources/build-platforms.toml" ||
        fail "$builder builds no wheel with the tag $tag"
}

part_pypy() {
    need_debian_root pypy trixie amd64 pypy3,pypy3-dev,pypy3-venv
    need_pypi patchelf
    local usr=$cache/pypy/usr
    local libraries=$usr/lib/x86_64-linux-gnu
    # It needs the C library that came with it.
    "$tools/patchelf" --set-interpreter "$libraries/ld-linux-x86-64.so.2" \
        --force-rpath --set-rpath "$libraries" "$usr/bin/pypy3"
    "$usr/bin/pypy3" -m venv --without-pip "$work/venv"
    copy_source "$work/source"
    local pip=("$tools/pip" -q --python "$work/venv/bin/python")
    "${pip[@]}" wheel --no-deps --wheel-dir "$work/wheel" "$work/source"
    require_released_tag "$work"/wheel/*.whl
    "${pip[@]}" install --only-binary :all: "$work"/wheel/*.whl numpy pytest pytest-xdist
    run_tests "$work/venv/bin/python"
}
