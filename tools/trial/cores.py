"""Temporary copies of other people's cores, each in a folder with an executable `adapter`."""

import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent

# Edits the core's source, which starts at the given folder.
Edit = Callable[[Path], None]


def quietly(*command: str | Path, cwd: Path | None = None) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def write_adapter(folder: Path, *command: str | Path) -> None:
    adapter = folder / "adapter"
    adapter.write_text(f"#!/bin/sh\nexec {shlex.join(map(str, command))}\n")
    adapter.chmod(0o755)


def pyte(folder: Path, _shared: Path, edit: Edit | None) -> None:
    shutil.copytree("/usr/lib/python3/dist-packages/pyte", folder / "pyte")
    if edit:
        edit(folder / "pyte")
    write_adapter(folder, "env", f"PYTHONPATH={folder}", HERE / "pyte_in_full.py")


def libtsm_source(shared: Path) -> Path:
    """Debian's source package, fetched with lists of its own, so that apt's stay as they are."""
    if not list(shared.glob("libtsm-*")):
        (shared / "lists/partial").mkdir(parents=True, exist_ok=True)
        sites = subprocess.check_output(
            [
                *("apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main"),
                *("Label: Debian", "Created-By: Packages", "Component: main"),
            ],
            text=True,
        )
        (shared / "sources.list").write_text(sites)
        apt = ["apt-get", "-qq", f"-oDir::Cache={shared}", f"-oDir::State::Lists={shared}/lists"]
        apt += [f"-oDir::Etc::SourceList={shared}/sources.list", "-oDir::Etc::SourceParts=-"]
        quietly(*apt, "update")
        quietly(*apt, "source", "libtsm", cwd=shared)
    return next(shared.glob("libtsm-*"))


def libtsm(folder: Path, shared: Path, edit: Edit | None) -> None:
    """Debian's library, or a changed build that the loader finds first."""
    program = shared / "libtsm_adapter"
    if not program.exists():
        quietly("c++", "-std=c++20", "-O2", HERE / "libtsm_adapter.cc", "-ltsm", "-o", program)
    if edit:
        source = shutil.copytree(libtsm_source(shared), folder / "source")
        edit(source)
        files = [*source.glob("src/tsm/*.c"), source / "src/shared/shl-htable.c"]
        files.append(source / "external/wcwidth/wcwidth.c")
        flags = "-w -shared -fPIC -D_GNU_SOURCE -Isrc/shared -Iexternal -Iexternal/wcwidth".split()
        flags.append("-Wl,--version-script=src/tsm/libtsm.sym")
        quietly("cc", *flags, *files, "-o", folder / "libtsm.so.4", cwd=source)
    write_adapter(folder, "env", f"LD_LIBRARY_PATH={folder}", program)


def xtermjs(folder: Path, _shared: Path, edit: Edit | None) -> None:
    skipped = shutil.ignore_patterns("*.map", "*ghostty*")
    node = shutil.copytree(TOP / "build/adapters/node", folder / "node", ignore=skipped)
    if edit:
        edit(node)
    write_adapter(folder, "node", node / "xtermjs.js")


CORES = {"pyte": pyte, "libtsm": libtsm, "xtermjs": xtermjs}
