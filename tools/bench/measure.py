"""Times one call of a Python peer, for run.R: python measure.py FOLDER"""
import statistics
import sys
import time
from pathlib import Path

import numpy

folder = Path(sys.argv[1])
names = (folder / "names").read_text().splitlines()
columns = numpy.fromfile(folder / "columns").reshape(len(names), -1)
scope = {"data": dict(zip(names, columns))}
exec((folder / "prepare.py").read_text(), scope)
run = compile((folder / "run.py").read_text(), "run.py", "exec")


def seconds_per_call():
    start = time.process_time()
    exec(run, scope)
    return time.process_time() - start


seconds = seconds_per_call()
if seconds < 2:
    seconds = statistics.median(seconds_per_call() for _ in range(5))
(folder / "result").write_text(f"{seconds} NA")
