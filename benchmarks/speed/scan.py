"""Scans of big trees beside bfs and fd."""

import collections
import json
import os
from pathlib import Path

from . import floors, table, trees
from .bench import tool
from .timing import Command, Failure, agree, output_of, race

ENTRIES = 1_000_000

# For each toolkit that a scan looks for: its runtime component, and that library's file.
RUNTIMES = {
    "cuda": ("cudart", "libcudart"),
    "rocm": ("hip", "libamdhip64"),
    "hsa": ("hsa-runtime64", "libhsa-runtime64"),
    "opencl": ("loader", "libOpenCL"),
}
Races = collections.namedtuple("Races", "uncached cached bfs fd folders listed stamped")


def _installs(output, top):
    """Returns (toolkit, root, real runtime library or None) for the installs inside the tree."""
    found = set()
    for install in json.loads(output)["installs"]:
        if install["toolkit"] in RUNTIMES and Path(install["root"]).is_relative_to(top):
            runtime = install["components"].get(RUNTIMES[install["toolkit"]][0])
            found.add((install["toolkit"], install["root"],
                       runtime and os.path.realpath(runtime["path"])))
    return found


def list_installs(bench, top, *options):
    return bench.gpu_find("list", "--scan", top, "--format", "json", *options,
                          answer=lambda output: _installs(output, top))


def _libraries(bench, top):
    """Returns the files whose headers must be read for a scan's answer."""
    command = bench.gpu_find("list", "--scan", top, "--format", "json", "--no-cache")
    installs = json.loads(race(1, command, warm_up=False)[0].answer)["installs"]
    return sorted({os.path.realpath(component["path"]) for install in installs
                   for component in install["components"].values()
                   if component["kind"] == "library"})


def peers(bench, top):
    files = [file for _, file in RUNTIMES.values()]
    any_name = " -o ".join(f"-name {file}.so*" for file in files).split()
    # The first test spares bfs the other four on nearly every entry.
    bfs = [tool("bfs"), top, "-name", "lib*.so*", "(", *any_name, ")"]
    fd = [tool("fdfind", "fd"), "--hidden", "--no-ignore", "--case-sensitive",
          rf"^({'|'.join(files)})\.so", top]
    return [Command(words, bench.plain, lambda output: set(output.splitlines()))
            for words in (bfs, fd)]


def _is_in_an_install(path):
    """Links count where they lead, and conda's package cache holds no installs."""
    return (path.is_file() and not path.is_symlink()
            and not any((folder / "info/index.json").exists() for folder in path.parents))


def check(installs, files):
    """The peers name files and gpu-find names installs, so each must account for the other's."""
    real = {os.path.realpath(file) for file in files}
    agree("libraries that only gpu-find saw",
          [runtime for _, _, runtime in installs if runtime and runtime not in real], [])
    toolkit_of = {file: toolkit for toolkit, (_, file) in RUNTIMES.items()}
    roots = {(toolkit, Path(root)) for toolkit, root, _ in installs}
    lost = [str(path) for path in map(Path, files) if _is_in_an_install(path)
            and not any((toolkit_of[path.name.split(".")[0]], folder) in roots
                        for folder in path.parents)]
    agree("libraries in no install that gpu-find saw", lost, [])
    if not installs:
        raise Failure("the tree holds no install")


def races(bench):
    results = {}
    for make in trees.realistic, trees.synthetic:
        top, entries = make(bench, bench.size(ENTRIES))
        folders = floors.entered(top)
        headers = [("READ_HEADER", library) for library in _libraries(bench, top)]
        # The warm-up round fills the cache.
        uncached, cached, bfs, fd, listed, stamped = race(
            bench.runs(3), list_installs(bench, top, "--no-cache"), list_installs(bench, top),
            *peers(bench, top),
            *(floors.calls(bench, [(kind, folder) for folder in folders] + headers)
              for kind in ("COUNT_AND_LIST", "STAMP")))
        agree("bfs and fd", bfs.answer, fd.answer)
        agree("the cached and the uncached scan", cached.answer, uncached.answer)
        check(uncached.answer, bfs.answer)
        results[f"{make.__name__} tree of {entries:,} entries"] = Races(
            uncached, cached, bfs, fd, len(folders), listed, stamped)
    return results


def beside_peers(bench):
    bfs_name = " ".join(output_of(tool("bfs"), "--version").split()[:2])
    fd_name = "fd " + output_of(tool("fdfind", "fd"), "--version").split()[1]
    for tree, (uncached, cached, bfs, fd, folders, listed, stamped) in bench.once(races).items():
        millis, peer = min((bfs.median, bfs_name), (fd.median, fd_name))
        bench.note(f"On the {tree}, with the kernel's caches warm, {bfs_name} takes "
                   f"{bfs.median:,.0f} ms and {fd_name} {fd.median:,.0f} ms.")
        yield table.faster(f"`list --scan`, {tree}, no cache", uncached.median, peer, millis, 2)
        yield floors.row(bench, f"{folders:,} folders, each a `stat` and a listing", listed, peer,
                         millis, 2)
        yield table.faster(f"`list --scan`, {tree}, cached", cached.median, peer, millis, 5)
        yield floors.row(bench, f"{folders:,} folders, each a `stat`", stamped, peer, millis, 5)
