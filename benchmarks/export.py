"""Time and memory of `export_study`, from process start to file, on 550 simulated students."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.site import PREFER

STUDENTS = 550
SIMULATE = f"""
from prefer_web.accounts.models import User
from prefer_web.cli import prepare_database
from prefer_web.studies.simulation import simulate_study
prepare_database()
simulate_study(User.objects.create(username="t", role="teacher"), slug="large", students={STUDENTS})
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PREFER_DATA_DIR": folder, "DATABASE_URL": ""}
        subprocess.run([*PREFER, "shell", "-v0", "-c", SIMULATE], env=environment, check=True)
        for output in (Path(folder) / "large.zip", Path(folder) / "large.xlsx"):
            command, began = (
                [*PREFER, "export_study", "large", f"--output={output}"],
                time.perf_counter(),
            )
            process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
            usage = os.wait4(process.pid, 0)[2]
            print(
                f"{output.suffix}: {time.perf_counter() - began:.1f} s "
                f"({usage.ru_utime + usage.ru_stime:.1f} CPU s), {usage.ru_maxrss / 1024:.0f} MB "
                f"of memory, a file of {output.stat().st_size / 1e6:.1f} MB"
            )


if __name__ == "__main__":
    main()
