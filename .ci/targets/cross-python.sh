# The Python tests on interpreters that have no compiler of their own.
# shellcheck shell=bash

# install_for FOLDER WHEEL_PLATFORM PYTHON_VERSION PACKAGES...
install_for() {
    need_pypi pip
    "$tools/pip" -q install --target "$1" --platform "$2" --python-version "$3" \
        --only-binary :all: --no-compile "${@:4}"
}

# compile_package FOLDER COMPILER FLAGS...: copies the Python files to FOLDER, and leaves the core
# and the source that cffi writes as objects in $work/core, for the caller to link.
compile_package() {
    need_pypi cffi setuptools
    copy_source "$work/source"
    cp -r "$work/source/python/mazecore" "$1"
    install -D -t "$1/mazecore/include" csrc/mazecore.h
    "$tools/python" -B -c "import build; build.make_ffi().emit_c_code('$work/core.c')"
    compile_each "$work/core" "${@:2}" -O3 -fPIC -DMC_BUILDING_DLL
    "${@:2}" -O1 -fPIC -DMC_BUILDING_DLL -Icsrc -c "$work/core.c" -o "$work/core/cffi.o"
}

part_wine() {
    need_debian gcc-mingw-w64-x86-64-win32
    need_wine
    need_conda windows --platform win-64 python=3.12
    local prefix=$work/python
    local packages=$prefix/Lib/site-packages
    cp -r "$cache/windows" "$prefix"
    rm "$prefix/DLLs/_wmi.pyd" # it crashes this Wine, and the platform module can do without
    install_for "$packages" win_amd64 3.12 cffi colorama pytest pytest-xdist
    compile_package "$packages" "$mingw" -I"$prefix/include"
    "$mingw" -shared "$work"/core/* "$prefix/python3.dll" -o "$packages/mazecore/_core.pyd"
    export WINEPATH=$prefix/Library/bin
    # Only Wine's own C runtime can open Wine's console, and NumPy crashes with that one.
    local console=tests/cli/test_streams.py::test_a_real_console_obeys_escapes_until_exit
    # Under Wine, Python needs standard streams that are pipes or a terminal.
    : | PYTEST_ADDOPTS=$console run_tests wine "$prefix/python.exe" 2>&1 | cat
    # pip judges markers by this machine, so the test extra is listed as Windows would see it.
    # It lacks `distributed`, whose cluster never starts under Wine.
    install_for "$packages" win_amd64 3.12 arabic-reshaper 'dask[array]' gymnasium \
        hypothesis networkx numpy pillow polars pyarrow pygame-ce pypdfium2 python-bidi pytmx \
        reportlab resvg-py scipy trimesh tzdata zarr
    # Libraries in Rust want this function, which this Wine has only under its older name.
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/prng.def"
    "$mingw" -shared "$work/prng.def" -o "$prefix/bcryptprimitives.dll"
    # This Python comes with Microsoft's C runtime.
    : | PYTEST_ADDOPTS="--deselect $console" WINEDLLOVERRIDES=ucrtbase=n \
        run_tests wine "$prefix/python.exe" 2>&1 | cat
}

# test_debian_python GNU_TRIPLE DEBIAN_ARCHITECTURE EMULATOR...
test_debian_python() {
    local root=$cache/python-$2 python=$work/venv/bin/python
    local packages=$work/venv/lib/python3.11/site-packages
    need_debian "gcc-$1" "libc6-dev-$2-cross"
    need_debian_root "python-$2" bookworm "$2" python3,libpython3-dev,python3-numpy
    install_for "$packages" "manylinux2014_${1%%-*}" 3.11 cffi pytest pytest-xdist
    ln -s "$root/usr/lib/python3/dist-packages/numpy" "$packages"
    compile_package "$packages" "$1-gcc" -pthread -I"$root/usr/include/python3.11" \
        -idirafter "$root/usr/include"
    "$1-gcc" -shared -pthread "$work"/core/* -o "$packages/mazecore/_core.abi3.so"

    # With a script as sys.executable, the tests can start this Python though the kernel cannot.
    local libraries=("$root"/{,usr/}lib/*-linux-gnu "$root"/usr/lib/*-linux-gnu/{blas,lapack})
    local command=("${@:3}" "${libraries[0]}"/ld*.so.? --argv0 "$python"
        --library-path "$(IFS=: && echo "${libraries[*]}")" "$root/usr/bin/python3.11")
    mkdir "$work/venv/bin"
    echo "home = $root/usr/bin" >"$work/venv/pyvenv.cfg"
    printf '#!/bin/bash\nexec %s "$@"\n' "${command[*]@Q}" >"$python"
    chmod +x "$python"
    "$python" -c 'import numpy' # or its tests would only be skipped
    run_tests "$python"
}

# test_under_qemu GNU_TRIPLE DEBIAN_ARCHITECTURE QEMU_OPTIONS...
test_under_qemu() {
    need_debian_root qemu trixie amd64 qemu-user # Debian 12's aborts on a fork that follows threads
    # This test tries millions of grids, which takes an emulator many minutes.
    export PYTEST_ADDOPTS="--deselect tests/datasets/test_tasks.py::test_maze_hard_has_the_published_figures"
    test_debian_python "$1" "$2" "$cache/qemu/usr/bin/qemu-${1%%-*}" "${@:3}"
}

part_python-i686() { test_debian_python i686-linux-gnu i386; }
part_python-s390x() { test_under_qemu s390x-linux-gnu s390x; }

# This CPU has no pointer authentication or SVE, which are slow to emulate.
part_python-aarch64() { test_under_qemu aarch64-linux-gnu arm64 -cpu neoverse-n1; }
