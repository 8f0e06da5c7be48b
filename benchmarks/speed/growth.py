"""How much memory gpu-find takes, and how its time grows with the work."""

from . import hints, scan, startup, table, trees
from .timing import agree, race


def memory(bench):
    find = bench.once(startup.beside_pathfinder)[0]
    bench.note("Memory is the highest peak resident size of any run, in millions of bytes.")
    yield table.below("memory of `find cuda`", find.peak_megabytes, 64, "MB")
    for tree, races in bench.once(scan.races).items():
        peak = max(races.uncached.peak_megabytes, races.cached.peak_megabytes)
        yield table.below(f"memory of `list --scan`, {tree}", peak, 256, "MB")


def scaling(bench):
    few = bench.size(2000)
    for filled, shape in hints.SHAPES.items():
        sets = [trees.prefixes(bench, count, filled) for count in (few, few * 10)]
        small, large = race(bench.runs(5), *(
            hints.find_opencl(bench, hints.hints_file(bench, *each)) for each in sets))
        for series, (top, names) in zip((small, large), sets):
            agree("the install found", series.answer, hints.installed_in(top / names[-1]))
        yield table.within(f"{few * 10:,} {shape}", large.median, f"{few:,}", small.median, 12)
    many = bench.size(scan.ENTRIES)
    (small_top, few), (large_top, many) = (trees.synthetic(bench, n) for n in (many // 10, many))
    small, large = race(bench.runs(3), scan.list_installs(bench, small_top, "--no-cache"),
                        scan.list_installs(bench, large_top, "--no-cache"))
    for series, top in (small, small_top), (large, large_top):
        scan.check(series.answer, race(1, scan.peers(bench, top)[0], warm_up=False)[0].answer)
    yield table.within(f"`list --scan` of {many:,} entries", large.median, f"{few:,}",
                       small.median, 12)
