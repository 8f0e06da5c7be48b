"""The command line on an active conda environment, as a whole process."""

import json
import os

from . import table
from .bench import PACKAGE, components
from .timing import Command, agree, output_of, race

# Loading is pathfinder's only public way to find a shared library.
PATHFINDER = """
from cuda.pathfinder import find_nvidia_header_directory, load_nvidia_dynamic_lib
print(find_nvidia_header_directory("cudart"))
print(load_nvidia_dynamic_lib("cudart").abs_path)
"""


def beside_pathfinder(bench):
    python = bench.options.installs / "peers/bin/python"
    ours, theirs = race(
        bench.runs(41),
        bench.gpu_find("find", "cuda", "--format", "json", variables=bench.active,
                       answer=lambda output: components(output, "headers", "cudart")),
        Command([python, "-c", PATHFINDER], bench.active,
                lambda output: tuple(map(os.path.realpath, output.splitlines()))))
    agree("gpu-find and cuda-pathfinder", ours.answer, theirs.answer)
    version = output_of(python, "-c", "import cuda.pathfinder as it; print(it.__version__)")
    return ours, theirs, version.strip()


def find(bench):
    ours, theirs, version = bench.once(beside_pathfinder)
    yield table.faster("`find cuda --format json`", ours.median,
                       f"cuda-pathfinder {version}, one header and one library", theirs.median, 2)


def _java(bench):
    image = bench.options.image
    cache = image / "lib/gpu-find.aot"
    # With either of these the JVM fails rather than run without its cache.
    sharing = [f"-XX:AOTCache={cache}", "-XX:AOTMode=on"] if cache.exists() else ["-Xshare:on"]
    return [image / "bin/java", f"@{image}/conf/jvm.options", *sharing]


def image_java(bench, classes, main):
    """Returns the words that run another program with the image's options and class cache."""
    # The cache serves only a JVM that names the main module it was made with.
    return [*_java(bench), "-Djdk.module.main=dev.gpufind.cli", "-cp", classes, main]


def empty_jvms(bench):
    """Returns an empty main, and a start that stops short of the command line's own main."""
    variables = dict(bench.active, LC_CTYPE="C.UTF-8")
    empty = image_java(bench, bench.compile("Empty"), f"{PACKAGE}.Empty")
    dry_run = [*_java(bench), "--dry-run", "-m", "dev.gpufind.cli/dev.gpufind.cli.Main"]
    return Command(empty, variables), Command(dry_run, variables)


def _roots(bench, command):
    words = bench.gpu_find(command, "--format", "json", variables=bench.active, statuses=(0, 1))
    installs = json.loads(race(1, words, warm_up=False)[0].answer)["installs"]
    return {(install["toolkit"], install["root"]) for install in installs}


def reports(bench):
    roots = _roots(bench, "list")
    agree("list and doctor", roots, _roots(bench, "doctor"))
    agree("the active CUDA is listed", ("cuda", str(bench.cuda)) in roots, True)
    listed, doctor, version, empty, dry_run = race(
        bench.runs(41),
        bench.gpu_find("list", variables=bench.active),
        bench.gpu_find("doctor", variables=bench.active, statuses=(0, 1)),
        bench.gpu_find("--version", variables=bench.active),
        *empty_jvms(bench))
    agree("roots left out", [root for _, root in roots if root not in listed.answer], [])
    agree("doctor shows the chosen CUDA", str(bench.cuda) in doctor.answer, True)
    floor = min(empty.median, dry_run.median)
    bench.note(
        "The empty JVM has the image's options and class cache. It is the faster of an empty "
        f"`main` on the class path ({empty.median:.1f} ms), which loads classes that the cache "
        f"lacks, and `java --dry-run` of gpu-find's main class ({dry_run.median:.1f} ms).")
    yield table.within("`list`", listed.median, "empty JVM", floor, 2)
    yield table.within("`doctor`", doctor.median, "empty JVM", floor, 2.5)
    yield table.aside("`--version`", version.median, "empty JVM", floor)
