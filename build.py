"""Builds the C extension.

This file is the project's PEP 517 backend: setuptools' own, plus the cffi module, the C header and
the description, which pyproject.toml has no way to declare. `python build.py` compiles in place.
"""

import os
import re
import runpy
import sys
import sysconfig
from pathlib import Path
from typing import Any

if __name__ == "__main__" and __spec__ is not None:
    # `python -m build` in this folder found this file, but means the PyPA tool.
    here = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    runpy.run_module("build", run_name="__main__", alter_sys=True)
    sys.exit()

import cffi
import setuptools
from setuptools import build_meta
from setuptools.command.build_ext import build_ext

IS_WEBASSEMBLY = "PYODIDE" in os.environ or sysconfig.get_platform().startswith("emscripten")
HAS_STABLE_ABI = (
    sys.implementation.name == "cpython"
    and not sysconfig.get_config_var("Py_GIL_DISABLED")
    and not IS_WEBASSEMBLY
)


def c_files(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in Path("csrc").rglob(pattern))


def make_ffi() -> cffi.FFI:
    ffi = cffi.FFI()
    # A header comes after those whose types it uses.
    late = "journey.h", "graph.h", "tiling.h", "scene.h", "binding.h"
    order = {name: number for number, name in enumerate(late, 2)} | {
        "mazecore.h": -1,
        "reading.h": 0,
    }
    for name in sorted(c_files("*.h"), key=lambda name: order.get(Path(name).name, 1)):
        header = Path(name).read_text(encoding="utf-8").replace("MC_API ", "")
        ffi.cdef("".join(re.findall(r"(?s)/\* BEGIN CFFI.*?END CFFI \*/", header)))
    ffi.cdef('extern "Python" int on_progress(void *context, uint64_t done, uint64_t total);')
    is_msvc = sys.platform == "win32" and "mingw" not in sysconfig.get_platform()
    threads = [] if sys.platform == "win32" or IS_WEBASSEMBLY else ["-pthread"]
    hidden = [] if IS_WEBASSEMBLY else ["-fvisibility=hidden"]
    ffi.set_source(
        "mazecore._core",
        # Without the first line, all of Python would be hidden.
        '#define MC_KEEP_VISIBILITY \n#include "api/binding.h"\n#include "api/dlpack.h"',
        sources=c_files("*.c"),
        depends=[*c_files("*.h"), "build.py"],
        include_dirs=["csrc"],
        define_macros=[("MC_BUILDING_DLL", "1")],
        extra_compile_args=["/std:c11"] if is_msvc else ["-O3", "-g0", *hidden, *threads],
        extra_link_args=threads,
        py_limited_api=HAS_STABLE_ABI,
    )
    return ffi


class BuildWithHeader(build_ext):
    """Puts the C header where `get_include` finds it, in a wheel and in place."""

    def run(self) -> None:
        super().run()
        folder = Path(self.get_ext_fullpath("mazecore._core")).with_name("include")
        folder.mkdir(exist_ok=True)
        self.copy_file("csrc/mazecore.h", str(folder))


def description() -> str:
    """The README for PyPI, where a relative address leads nowhere."""
    readme = Path("README.md").read_text(encoding="utf-8")
    relative = r"\[([^][]*)\]\((?!\w+:)([^)#]*)[^)]*\)"

    def as_text(found: re.Match[str]) -> str:
        code, picture, words, path = found.groups()
        if code or picture:
            return code or ""
        return f"{words} (`{path}`)" if path not in ("", words) else words

    text = re.sub(rf"(?s)(```.*?```|`[^`]*`)|(!?){relative}", as_text, readme)
    return (
        f"{text}\nThe files that are named here, such as the manual, are in the source archive.\n"
    )


def set_up(**arguments: Any) -> None:
    wheel_options = {"py_limited_api": "cp310"} if HAS_STABLE_ABI else {}
    distribution = setuptools.setup(
        cffi_modules=["build.py:make_ffi"],
        cmdclass={"build_ext": BuildWithHeader},
        long_description=description(),
        long_description_content_type="text/markdown",
        options={"bdist_wheel": wheel_options},
        **arguments,
    )
    # Without cffi's plugin, setuptools only warns, and would ship a package that cannot run.
    if not distribution.has_ext_modules():
        raise RuntimeError("setuptools did not load cffi's plugin, so the C core was not built")


class Backend(build_meta._BuildMetaBackend):
    def run_setup(self, setup_script: str = "setup.py") -> None:
        set_up()


backend = Backend()
build_editable = backend.build_editable
build_sdist = backend.build_sdist
build_wheel = backend.build_wheel
prepare_metadata_for_build_editable = backend.prepare_metadata_for_build_editable
prepare_metadata_for_build_wheel = backend.prepare_metadata_for_build_wheel

if __name__ == "__main__":
    os.chdir(Path(__file__).resolve().parent)
    set_up(script_args=["--quiet", "build_ext", "--inplace"])
