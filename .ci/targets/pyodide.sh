# The Python tests on Pyodide, under Node.
# shellcheck shell=bash

pyodide_version=314.0.8 # cibuildwheel's choice
pyodide_cffi=2.0.0      # the one that this Pyodide offers

# Pyodide's npm package has no headers, so Python's and libffi's are adapted to 32 bits here.
make_wasm_headers() {
    cp -r "$cache/emscripten/include/python3.14" "$1"
    sed -Ei -e 's/(define (SIZE|ALIGN)OF_(LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)) 8/\1 4/' \
        -e '/define HAVE_(GCC_ASM_FOR_|GCC_UINT128_T|__UINT128_T)/d' "$1/pyconfig.h"
    unpack_debian_source libffi
    cp "$work"/libffi/src/wasm*/ffitarget.h "$1"
    sed -e 's/@TARGET@/wasm32/; s/@HAVE_LONG_DOUBLE@/1/; s/@[A-Z_]*@/0/' \
        "$work/libffi/include/ffi.h.in" >"$1/ffi.h"
}

# Nor has it any packages, so this builds cffi too. All goes in $cache/pyodide.
need_pyodide() {
    local prefix=$cache/pyodide wanted="$pyodide_version $pyodide_cffi"
    need_conda emscripten emscripten=4.0.9 nodejs=24 python=3.14
    need_pypi pip
    export PATH=$cache/emscripten/bin:$PATH CONDA_PREFIX=$cache/emscripten
    [[ $(cat "$prefix.made" 2>/dev/null) != "$wanted" ]] || return 0
    need_debian libffi-dev xz-utils
    rm -rf "$prefix"
    mkdir -p "$prefix/packages"
    npm install --silent --ignore-scripts --prefix "$prefix" "pyodide@$pyodide_version"
    make_wasm_headers "$prefix/include"
    "$tools/pip" -q download --no-deps --no-binary cffi --dest "$work" "cffi==$pyodide_cffi"
    tar -xf "$work/cffi-$pyodide_cffi.tar.gz" -C "$work"
    emcc -O1 -w -sSIDE_MODULE -DFFI_BUILDING -I"$prefix/include" \
        "$work/cffi-$pyodide_cffi/src/c/_cffi_backend.c" -o "$prefix/packages/_cffi_backend.so"
    echo "$wanted" >"$prefix.made"
}

part_pyodide() {
    need_pyodide
    cp -r "$cache/pyodide/packages" "$work/packages"
    install_for "$work/packages" any 3.14 pytest
    compile_package "$work/packages" emcc -I"$cache/pyodide/include"
    # Above -O1, linking runs a wasm-opt that is too old in conda-forge.
    emcc -O1 -sSIDE_MODULE "$work"/core/* -o "$work/packages/mazecore/_core.so"
    node .ci/targets/pyodide.mjs "$cache/pyodide" "$work" -q -m "slow or not slow" --tb=short -p no:cacheprovider \
        --basetemp "$work/temporary" "$work/source/tests"
}
