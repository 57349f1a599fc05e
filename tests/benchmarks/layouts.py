"""Layout on a spiral: with ten times the crossroads, its passages take 100 times the cells."""

from tests.benchmarks.timing import at_most, best_of, ours
from tests.support import linked, put


def spiral():
    runs = []
    for size in 30_000, 3_000:
        passages = (f"{n} {'NLSO'[n % 4]} {n + 1}" for n in range(size - 1))
        file = put(f"spiral-{size}.json", linked(*passages, start=0, exit=size - 1))
        runs.append(ours("convert", file, "out.json", "--layout", "--force"))
    at_most("spiral 30,000 beside 3,000, whole process", 13, *best_of(3, *runs))


BENCHMARKS = (spiral,)
