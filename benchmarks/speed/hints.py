"""Many hint prefixes with OpenCL in the last, beside CLBlast's module under CMake."""

import os
import subprocess
import tempfile
from contextlib import contextmanager, nullcontext

from . import cmake, floors, table, trees
from .bench import components, tool
from .timing import Failure, agree, output_of, race

SHAPES = {False: "bare prefixes", True: "prefixes with bin, include and lib"}
LATENCY_MICROSECONDS = 1000
SLOW_MOUNT_THREADS = 64
# Any version of the loader will do, so lib must be listed. Headers alone make an install too.
IN_A_FILLED_PREFIX = [("LIST", ""), ("LIST", "lib"),
                      ("MISS", "include/CL"), ("MISS", "include/OpenCL")]

CLBLAST = """
file(STRINGS "${HINTS_FILE}" OPENCL_ROOT ENCODING UTF-8)
find_package(OpenCL REQUIRED)
"""


def hints_file(bench, top, names):
    with tempfile.NamedTemporaryFile("w", dir=bench.scratch, delete=False) as file:
        file.writelines(f"{top}/{name}\n" for name in names)
    return file.name


def find_opencl(bench, file, around=nullcontext):
    return bench.gpu_find("find", "opencl", "--hints", file, "--format", "json", around=around,
                          answer=lambda output: components(output, "headers", "loader"))


def installed_in(prefix):
    return f"{prefix}/include", f"{prefix}/lib/libOpenCL.so.1"


def _beside_clblast(bench, work, top, names, filled, times, runs, mount=None):
    module = bench.given("reference") / "clblast/FindOpenCL.cmake"
    if not module.is_file():
        raise Failure(f"there is no {module}")
    file = hints_file(bench, top, names)
    around = mount or nullcontext
    needed = [(kind, top / name / below) for name in names[:-1]
              for kind, below in (IN_A_FILLED_PREFIX if filled else [("LIST", "")])]
    ours, theirs, empty, bare = race(
        bench.runs(runs),
        find_opencl(bench, file, around),
        cmake.project(bench, bench.plain, CLBLAST,
                      ["${OPENCL_INCLUDE_DIRS}", "${OPENCL_LIBRARIES}"],
                      [f"-DCMAKE_MODULE_PATH={module.parent}", f"-DHINTS_FILE={file}"], around),
        cmake.project(bench, bench.plain),
        floors.calls(bench, needed, SLOW_MOUNT_THREADS if mount else None, around=around),
        # A new mount starts cold whatever came before.
        warm_up=not mount)
    agree("gpu-find and the clblast module", ours.answer, theirs.answer)
    agree("the install found", ours.answer, installed_in(top / names[-1]))
    yield table.faster(work, ours.median, "clblast module, whole", theirs.median, times)
    yield table.faster(work, ours.median, "clblast module, beyond an empty project",
                       theirs.beyond(empty), times)
    for peer, millis in ("whole", theirs.median), ("beyond an empty project", theirs.beyond(empty)):
        yield floors.row(bench, f"{len(needed):,} calls", bare, f"clblast module, {peer}",
                         millis, times)


def local(bench):
    for filled, shape in SHAPES.items():
        top, names = trees.prefixes(bench, bench.size(2000), filled)
        yield from _beside_clblast(bench, f"{len(names):,} {shape}", top, names, filled,
                                   times=5, runs=5)


def _slowfs(bench):
    given = bench.given("slowfs")
    if given.suffix != ".c":
        return given
    flags = output_of(tool("pkg-config"), "--cflags", "--libs", "fuse3").split()
    output_of(tool("cc"), "-O2", "-o", bench.scratch / "slowfs", given, *flags)
    return bench.scratch / "slowfs"


def slow(bench):
    slowfs, unmount = _slowfs(bench), tool("fusermount3")
    point = bench.scratch / "mount"
    point.mkdir(exist_ok=True)
    for filled, shape in SHAPES.items():
        top, names = trees.prefixes(bench, bench.size(200), filled)

        @contextmanager
        def mount(source=top):
            """The kernel remembers a mount's names, so each run gets a new one."""
            subprocess.run([slowfs, source, point, str(LATENCY_MICROSECONDS)], check=False)
            if not os.path.ismount(point):
                raise Failure(f"{slowfs} did not mount {point}")
            try:
                yield
            finally:
                output_of(unmount, "-uz", point)

        yield from _beside_clblast(bench, f"{len(names):,} {shape}, 1 ms latency", point, names,
                                   filled, times=20, runs=3, mount=mount)
