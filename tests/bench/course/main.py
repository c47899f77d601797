"""Times `intake` on invented downloads, beside a program that only unpacks the outer zip."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
INTAKE = f"'{ROOT}/build/bin/hex-tourney' intake download.zip --roster students.csv -o class"


def processor_seconds(command, folder, before=""):
    """The least of five runs."""
    times = []
    for _ in range(5):
        subprocess.run(before, shell=True, cwd=folder, check=True)
        start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, shell=True, cwd=folder, check=True, capture_output=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start)
    return min(times)


for students in (100, 1000, 5000):
    with tempfile.TemporaryDirectory() as work:
        maker = ROOT / "tests/e2e/course/make_download.py"
        subprocess.run([sys.executable, maker, str(students)], cwd=work, check=True)
        unzip = "cd plain && cmake -E tar xf ../download.zip"
        floor = processor_seconds(unzip, work, "rm -rf plain; mkdir plain")
        first = processor_seconds(INTAKE, work, "rm -rf class")
        again = processor_seconds(INTAKE, work)
        print(
            f"{students} students: intake {first:.2f} s, again {again:.2f} s, "
            f"unpacking the outer zip {floor:.2f} s, ratio {first / floor:.1f}"
        )
