# cibuildwheel itself, with the project's settings, in a local stand-in for the manylinux image.
# shellcheck shell=bash

image=localhost/mazecore-linux

# Podman keeps its images in the cache, and its containers get no network.
need_podman() {
    need_debian podman runc
    export CONTAINERS_CONF=$work/containers.conf CONTAINERS_STORAGE_CONF=$work/storage.conf
    # crun refuses hybrid cgroups, and Podman's default limits can exceed this shell's.
    cat >"$CONTAINERS_CONF" <<END
[containers]
netns = "none"
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]
runtime = "runc"
END
    cat >"$CONTAINERS_STORAGE_CONF" <<END
[storage]
driver = "overlay"
graphroot = "$cache/containers"
runroot = "$cache/containers-running"
END
}

# Debian 12 with gcc, and conda-forge's Pythons where manylinux has its own.
need_image() {
    local root=$work/root version folder
    ! podman image exists $image || return 0
    need_debian mmdebstrap debian-archive-keyring
    mmdebstrap --quiet --variant=essential --skip=output/dev --include=gcc,libc6-dev \
        --aptopt='APT::Default-Release "bookworm"' bookworm "$root"
    for version in 3.10 3.13; do
        folder=/opt/python/cp${version/./}-cp${version/./}
        micromamba create -qy -r "$cache/mamba" -p "$root$folder" --relocate-prefix "$folder" \
            --override-channels -c conda-forge "python=$version" pip
        printf '#!/bin/sh\nexec %s -m pip "$@"\n' "$folder/bin/python" >"$root$folder/bin/pip"
    done
    ln -s cp310-cp310 "$root/opt/python/cp39-cp39" # cibuildwheel's own helper
    install_for "$root/opt/auditwheel" manylinux2014_x86_64 3.13 -c .ci/versions.txt auditwheel patchelf
    cp "$root/opt/auditwheel/bin/patchelf" "$root/usr/local/bin"
    printf '#!/bin/sh\nPYTHONPATH=/opt/auditwheel exec %s -m auditwheel "$@"\n' \
        "$folder/bin/python" >"$root/usr/local/bin/auditwheel"
    chmod +x "$root/usr/local/bin/auditwheel"
    tar -cC "$root" . | podman import -q --change ENV=PATH=/usr/local/bin:/usr/bin:/bin - $image
}

# download_wheels VERSION PACKAGES...: for the container, which cannot fetch them.
download_wheels() {
    need_conda "python$1" "python=$1" pip
    "$cache/python$1/bin/python" -m pip -q download --only-binary :all: --dest "$cache/wheels" \
        setuptools cffi virtualenv pytest pytest-xdist "${@:2}"
}

# It builds the wheel on 3.10 and tests it there, and then on 3.13 with the optional libraries.
part_cibuildwheel() {
    need_pypi abi3audit cibuildwheel
    need_podman
    need_image
    copy_source "$work/source"
    download_wheels 3.10
    download_wheels 3.13 "$work/source[test]"
    # cibuildwheel would try to pull an image that failed this test.
    [[ $(podman image inspect $image --format '{{.Os}}/{{.Architecture}}') == linux/amd64 ]]
    cd "$work/source"
    # Its audit step fetches virtualenv from GitHub, so the same audit follows by hand.
    CIBW_BUILD="cp310-manylinux_x86_64 cp313-manylinux_x86_64" \
        CIBW_MANYLINUX_X86_64_IMAGE=$image \
        CIBW_CONTAINER_ENGINE="podman; disable_host_mount: true; create_args: '--volume=$cache/wheels:/wheels:ro'" \
        CIBW_ENVIRONMENT="PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels PIP_QUIET=1" \
        CIBW_DEPENDENCY_VERSIONS=latest \
        CIBW_BEFORE_TEST="pip install pytest-xdist" \
        CIBW_TEST_ENVIRONMENT="PYTEST_ADDOPTS='-q --tb=short -n $(nproc)'" \
        CIBW_AUDIT_COMMAND="" \
        "$tools/cibuildwheel" --platform linux --archs x86_64
    "$tools/abi3audit" --strict --summary wheelhouse/*-cp310-abi3-manylinux*.whl
}
