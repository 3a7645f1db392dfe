"""The installed package has what is not Python: the header, its functions and the viewer's page."""

import ctypes
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import mazecore

header = Path(mazecore.get_include(), "mazecore.h").read_text("utf-8")
library = ctypes.CDLL(mazecore.get_library())
functions = re.findall(r"(?m)^MC_API .*?(mc_\w+)\(", header)
missing = [name for name in functions if not hasattr(library, name)]
assert "mc_generate" in functions
assert not missing, f"the library does not export {missing}"

command = sys.executable, "-m", "mazecore", "view", "--world", "9", "--seed", "1", "--no-browser"
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as viewer:
    try:
        page = build_opener(ProxyHandler({})).open(viewer.stdout.readline().strip()).read()
    finally:
        viewer.terminate()
assert b"<canvas" in page
print(f"the package has its header, its {len(functions)} C functions and the viewer's page")
