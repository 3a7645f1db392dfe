# The C core on each target, with no Python.
# shellcheck shell=bash

vectors=(tests/golden/*.txt)

build_golden() {
    build_core "$@" -O3
    link_program tests/c/golden.c golden.exe "$@" -O2
    link_program tests/c/interface.c interface.exe "$@" # building it checks the layouts
}

# ---- The golden vectors, run ----

# cross GNU_TRIPLE DEBIAN_ARCHITECTURE QEMU_ARCHITECTURE
cross() {
    need_debian "gcc-$1" "libc6-dev-$2-cross" qemu-user
    build_golden "$1-gcc" -static -pthread
    "qemu-$3" "$work/golden.exe" "${vectors[@]}"
    build_core "$1-gcc" -O1 "${tiny[@]}"
    link_program tests/c/searches.c searches "$1-gcc" -O2 -static -pthread
    "qemu-$3" "$work/searches"
}

part_aarch64() { cross aarch64-linux-gnu arm64 aarch64; }
part_armv7() { cross arm-linux-gnueabihf armhf arm; }
part_i686() { cross i686-linux-gnu i386 i386; }
part_ppc64le() { cross powerpc64le-linux-gnu ppc64el ppc64le; }
part_s390x() { cross s390x-linux-gnu s390x s390x; }

part_no-avx() {
    need_debian gcc libc6-dev qemu-user
    build_golden gcc -static -pthread
    qemu-x86_64 -cpu Nehalem "$work/golden.exe" "${vectors[@]}"
}

part_musl() {
    need_debian musl-tools
    build_golden musl-gcc -static -pthread
    "$work/golden.exe" "${vectors[@]}"
}

part_musl-aarch64() {
    need_debian qemu-user
    need_pypi ziglang
    build_golden zig_cc -target aarch64-linux-musl
    qemu-aarch64 "$work/golden.exe" "${vectors[@]}"
}

# No thread can start here, so the work must run inline.
part_wasm() {
    command -v node >/dev/null || need_debian nodejs
    need_pypi ziglang
    build_golden zig_cc -target wasm32-wasi
    # With fast API calls on, Node 20 itself crashes on the way out.
    node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1 \
        .ci/wasi.mjs "$work/golden.exe" "${vectors[@]}"
}

# The branches of port.h for a compiler that it does not know.
part_plain-c() {
    need_debian clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    build_core clang --target=aarch64-linux-gnu -O3 -fgnuc-version=0 -U__clang__
    link_program tests/c/golden.c golden aarch64-linux-gnu-gcc -O2 -static -pthread
    qemu-aarch64 "$work/golden" "${vectors[@]}"
}

# MSVC's dialect, data model and branches of port.h, through clang-cl and Wine's headers.
part_msvc() {
    need_debian clang libwine-dev gcc-mingw-w64-x86-64-win32
    need_wine
    # Wine's windows.h, which only system.c includes, does not compile for 32 bits in this mode.
    clang_cl i686 /Zs -- csrc/!(base)/*.c csrc/base/!(system).c
    clang_cl aarch64 /Zs -- csrc/*/*.c
    # Unlike MSVC, clang needs a flag before it accepts the AVX2 intrinsics.
    mkdir "$work/core"
    clang_cl x86_64 /arch:AVX2 /O2 /GS- /Zl /c "/Fo$work/core/" -- csrc/*/*.c
    link_program tests/c/golden.c golden.exe $mingw -O2 -Wl,--defsym=__chkstk=___chkstk_ms
    wine "$work/golden.exe" "${vectors[@]}"
}

# ---- Only compiled and linked ----

part_mingw() {
    need_debian gcc-mingw-w64-x86-64-win32
    build_golden $mingw
}

part_macos() {
    need_pypi ziglang
    build_golden zig_cc -target x86_64-macos
    build_golden zig_cc -target aarch64-macos
}

part_windows-others() {
    need_pypi ziglang
    build_golden zig_cc -target x86-windows-gnu
    build_golden zig_cc -target aarch64-windows-gnu
}

# ---- Tools ----

zig_cc() { ZIG_GLOBAL_CACHE_DIR=$cache/zig "$tools/python" -m ziglang cc "$@"; }

clang_cl() {
    local headers=/usr/include/wine/wine
    clang --driver-mode=cl --target="$1-pc-windows-msvc" /U__clang__ /std:c11 /W4 /WX \
        /imsvc $headers/msvcrt /imsvc $headers/windows "${@:2}"
}
