"""`cd tests && python -m compatibility 2.0` writes that release's records, and replaces none."""

import pickle
import sys
from pathlib import Path

import mazecore

from . import interface, results, stored

folder, (version,) = Path(__file__).parent, sys.argv[1:]
if any(folder.glob(f"{version}.*")):
    sys.exit(f"{version} already has records")
known = "".join(path.read_text() for path in folder.glob("*.results"))
new_cases = (case for case in results.cases() if f" {case}\n" not in known)
texts = {"interface": interface(), "results": (f"{results.crc_of(c)} {c}" for c in new_cases)}
for kind, lines in texts.items():
    (folder / f"{version}.{kind}").write_text("".join(f"{line}\n" for line in lines))
(folder / f"{version}.pickle").write_bytes(pickle.dumps(stored.PICKLED[version], protocol=4))
for kind, value in stored.SAVED[version].items():
    mazecore.save(value, folder / f"{version}.{kind}", **stored.OPTIONS.get(kind, {}))
