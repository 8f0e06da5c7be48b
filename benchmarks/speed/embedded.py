"""The library on the class path of a JVM with no options."""

import re
import statistics
from pathlib import Path

from . import table
from .bench import PACKAGE
from .timing import Command, Failure, agree, output_of, race

PURPOSES = ("BUILD", "RUN")
LIBRARY_JARS = ("gpu-find-api-*", "gpu-find-core-*", "provider-*", "log4j-api-*")


def _jdks(bench):
    if bench.options.jdk:
        return bench.options.jdk
    homes = [file.parent for file in sorted(Path("/usr/lib/jvm").glob("*/release"))]
    by_release = {table.java_version(home).split(".")[0]: home for home in homes}
    if not {"17", "25"} <= by_release.keys():
        raise Failure("/usr/lib/jvm lacks Java 17 or 25; name the JDKs with --jdk")
    return [by_release["17"], by_release["25"]]


def _class_path(bench):
    jars = ":".join(
        str(jar) for pattern in LIBRARY_JARS for jar in sorted(bench.options.jars.glob(pattern)))
    programs = "Empty", "FirstFind", "RepeatedFind", "LoadOnly"
    return bench.compile(*programs, class_path=jars) + ":" + jars


def _java(bench, jdk, program, *arguments):
    words = [jdk / "bin/java", "-cp", bench.once(_class_path), f"{PACKAGE}.{program}", *arguments]
    return Command(words, bench.active, lambda output: output.splitlines()[-1:])


def _classes_of_a_query(bench, jdk):
    java, *words = _java(bench, jdk, "FirstFind", "BUILD").words
    log = output_of(java, "-Xlog:class+load", *words, variables=bench.active)
    return re.findall(r"(dev\.gpufind\.(?!benchmarks)\S+) source: file:", log)


def first(bench):
    for jdk in _jdks(bench):
        classes = _classes_of_a_query(bench, jdk)
        empty, providers, loaded, *finds = race(
            bench.runs(15), _java(bench, jdk, "Empty"), _java(bench, jdk, "LoadOnly"),
            _java(bench, jdk, "LoadOnly", *classes),
            *(_java(bench, jdk, "FirstFind", purpose) for purpose in PURPOSES))
        for purpose, find in zip(PURPOSES, finds):
            agree("the root found", find.answer, [str(bench.cuda)])
            yield table.below(
                f"first `find` to {purpose.lower()}, Java {table.java_version(jdk)}, "
                "beyond an empty `main`", find.beyond(empty), 50,
                baseline="empty `main`", theirs=empty.median)
        yield table.floor_below("`ServiceLoader` alone", providers.beyond(empty), 50)
        yield table.floor_below(f"that, and the query's {len(classes)} classes on two threads",
                                loaded.beyond(empty), 50)


def repeated(bench):
    for jdk in _jdks(bench):
        finds = race(bench.runs(1), *(_java(bench, jdk, "RepeatedFind", purpose, bench.size(20_000))
                                      for purpose in PURPOSES), warm_up=False)
        for purpose, find in zip(PURPOSES, finds):
            agree("the root found", find.answer, [str(bench.cuda)])
            early, late = (statistics.median(int(output.split()[at]) for output in find.outputs)
                           / 1e6 for at in (0, 1))
            work = (f"repeated `requiredOnly()` `find` to {purpose.lower()}, "
                    f"Java {table.java_version(jdk)}")
            yield table.below(work, late, 0.3, baseline="while the JIT is at work", theirs=early)
