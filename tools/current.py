"""Compiles build/ but for its tests, without generating code, with another compiler and with other headers first.

usage: current.py COMPILER HEADERS
"""

import json
import os
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def compiles(compiler: str, headers: str, entry: dict[str, str]) -> bool:
    words = shlex.split(entry["command"])
    # A conda compiler has a root of its own, but the other libraries come from the system.
    command = [
        compiler,
        "--sysroot=/",
        f"-isystem{headers}",
        f"-idirafter/usr/include/{sysconfig.get_config_var('MULTIARCH')}",
        *words[1 : words.index("-o")],
        "-Wno-dangling-reference",  # As cmake/Targets.cmake does for such a compiler.
        "-fsyntax-only",
        entry["file"],
    ]
    return subprocess.run(command, cwd=entry["directory"], check=False).returncode == 0


def main() -> int:
    compiler, headers = sys.argv[1:]
    entries = json.loads(Path("build/compile_commands.json").read_text())
    entries = [entry for entry in entries if " -o tests/" not in entry["command"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: compiles(compiler, headers, entry), entries))
    print(f"{sum(results)} of {len(results)} translation units compile")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
