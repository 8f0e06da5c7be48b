"""What the JDK and the kernel take for the calls that a row needs, with no finder around them."""

import os
import re
import statistics
import tempfile

from . import startup, table
from .bench import PACKAGE
from .timing import Command, race

# What docs/limits.md says that a scan does not enter. All of `include` is left out here, and
# `share`'s folders wherever they are, so a scan enters at least the folders that remain.
NOT_ENTERED = re.compile(r"/(\.git|\.hg|\.svn|__pycache__|include"
                         r"|share/(doc|man|info|locale|i18n|zoneinfo|terminfo|icons|fonts))$")


def entered(top):
    """Returns the folders of a tree that a scan cannot skip."""
    found = []
    for folder, subfolders, _ in os.walk(top):
        if os.path.exists(f"{folder}/info/index.json"):
            subfolders.clear()
        subfolders[:] = [name for name in subfolders if not NOT_ENTERED.search(f"{folder}/{name}")]
        found.append(folder)
    return found


def _program(bench):
    return bench.compile("BareCalls")


def _empty_jvm(bench):
    return min(series.median for series in race(bench.runs(15), *startup.empty_jvms(bench)))


def calls(bench, pairs, threads=None, **more):
    """Returns a command that makes calls that it is told in advance, as (kind, path)."""
    with tempfile.NamedTemporaryFile("w", dir=bench.scratch, delete=False) as file:
        file.writelines(f"{kind} {path}\n" for kind, path in pairs)
    threads = threads or len(os.sched_getaffinity(0))
    words = startup.image_java(bench, bench.once(_program), f"{PACKAGE}.BareCalls")
    return Command([*words, file.name, threads], dict(bench.plain, LC_CTYPE="C.UTF-8"),
                   answer=lambda output: None, **more)


def row(bench, work, series, peer, theirs, times):
    """Reading its paths is not counted against the program, but starting a JVM is."""
    bench.note("A floor is the time of the JDK's calls alone, on paths known in advance, plus an "
               "empty JVM of the image.")
    millis = statistics.median(int(output) for output in series.outputs) / 1e6
    return table.floor(work, millis + bench.once(_empty_jvm), peer, theirs, times)
