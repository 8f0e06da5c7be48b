"""The lines of the Markdown table."""

import os
import platform
import re
from pathlib import Path

from .timing import output_of


def _line(*cells):
    return "| " + " | ".join(cells) + " |"


def _amount(value, unit="ms"):
    digits = 0 if abs(value) >= 100 else 1 if abs(value) >= 1 else 3
    return f"{value:,.{digits}f} {unit}"


def _verdict(met):
    return "met" if met else "**missed**"


def _reach(possible):
    return "within reach" if possible else "out of reach"


def _fact(file, name):
    found = re.search(rf"^{name}\s*:\s*(.*)", Path(file).read_text(), re.MULTILINE)
    return found[1] if found else "unknown"


def java_version(home):
    return re.search(r'^JAVA_VERSION="(.*)"', (home / "release").read_text(), re.MULTILINE)[1]


def heading(bench):
    memory = int(_fact("/proc/meminfo", "MemTotal").split()[0]) / 2**20
    file_system = output_of("df", "--output=fstype", bench.trees).split()[-1]
    shrunk = bench.options.shrink
    return "\n".join([
        f"{_fact('/proc/cpuinfo', 'model name')}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory:.0f} GiB, Linux {platform.release()} {platform.machine()}, {file_system}; "
        f"image of Java {java_version(bench.options.image)}. Medians of interleaved runs."
        + (f" Sizes are divided by {shrunk}, so the verdicts say nothing." if shrunk > 1 else ""),
        "",
        _line("Work", "gpu-find", "Beside", "Its time", "Ratio", "Target", "Result"),
        _line("---", "---:", "---", "---:", "---:", "---", "---"),
    ])


def faster(work, ours, peer, theirs, times):
    """A row whose target is a speed-up."""
    if min(ours, theirs) <= 0:
        return _line(work, _amount(ours), peer, _amount(theirs), "", "", "lost in the noise")
    return _line(work, _amount(ours), peer, _amount(theirs), f"{theirs / ours:.2f}× as fast",
                 f"at least {times}×", _verdict(theirs / ours >= times))


def floor(work, least, peer, theirs, times):
    """A row for the least that any finder would take, against a target that is a speed-up."""
    return _line(f"floor: {work}", _amount(least), peer, _amount(theirs),
                 f"{theirs / least:.2f}× as fast", f"at least {times}×",
                 _reach(theirs / least >= times))


def floor_below(work, least, limit):
    """The same against a target that is an amount."""
    return _line(f"floor: {work}", _amount(least), "", "", f"{least / limit:.2f}× the limit",
                 f"at most {limit} ms", _reach(least <= limit))


def within(work, ours, baseline, theirs, times):
    """A row whose target is a multiple of a baseline's time."""
    return _line(work, _amount(ours), baseline, _amount(theirs), f"{ours / theirs:.2f}× the time",
                 f"at most {times}×", _verdict(ours / theirs <= times))


def below(work, ours, limit, unit="ms", baseline="", theirs=None):
    """A row whose target is an amount."""
    return _line(work, _amount(ours, unit), baseline, "" if theirs is None else _amount(theirs),
                 f"{ours / limit:.2f}× the limit", f"at most {limit} {unit}",
                 _verdict(ours <= limit))


def aside(work, ours, baseline, theirs):
    """A row without a target."""
    return _line(work, _amount(ours), baseline, _amount(theirs), f"{ours / theirs:.2f}× the time",
                 "", "")


def failed(row):
    return _line(row, "", "", "", "", "", "**not measured**")
