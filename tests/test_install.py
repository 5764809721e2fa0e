"""scripts/install with real pip, on empty stand-ins for torch's two builds."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest


def add_wheel(index, version):
    (folder := index / "torch").mkdir(parents=True)
    name, about = f"torch-{version}-py3-none-any.whl", f"torch-{version}.dist-info"
    with zipfile.ZipFile(folder / name, "w") as wheel:
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {version}"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{about}/RECORD", f"{about}/METADATA,,\n{about}/WHEEL,,\n{about}/RECORD,,")
    (folder / "index.html").write_text(f'<!doctype html><a href="{name}">{name}</a>')


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(Path(__file__).parents[1] / "scripts", folder / "scripts")
        (folder / "requirements.txt").write_text("torch==1.0\n")
        add_wheel(folder / "usual", "1.0")
        (folder / "bin").mkdir()
        self.add_program("nvidia-smi", "exit 9")
        self.add_program("python3", f'exec "{sys.executable}" "$@"')

    def add_program(self, name, script):
        (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "bin" / name).chmod(0o755)

    def install(self):
        environment = {
            "PATH": f"{self.folder / 'bin'}:{os.defpath}",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": (self.folder / "usual").as_uri(),
            "PREFER_TORCH_INDEX": (self.folder / "cpu").as_uri(),
        }
        command = [self.folder / "scripts/install", "requirements.txt"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def torch(self):
        return [path.name for path in self.folder.glob(".venv/lib/*/site-packages/torch-*")]


@pytest.fixture
def checkout(tmp_path):
    if sys.platform != "linux":
        pytest.skip("Linux only")
    return Checkout(tmp_path)


def test_torch_is_the_small_build_until_there_is_a_card(checkout):
    add_wheel(checkout.folder / "cpu", "1.0+cpu")
    result = checkout.install()
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (0, "", 1)
    assert checkout.torch() == ["torch-1.0+cpu.dist-info"]

    checkout.add_program("nvidia-smi", "echo GPU 0")
    assert checkout.install().returncode == 0
    assert checkout.torch() == ["torch-1.0.dist-info"]


def test_the_usual_torch_stands_in_and_a_missing_package_is_named(checkout):
    assert "Taking the usual one" in checkout.install().stderr
    assert checkout.torch() == ["torch-1.0.dist-info"]

    (checkout.folder / "requirements.txt").write_text("torch==1.0\nabsent==1\n")
    result = checkout.install()
    assert result.returncode == 1
    assert "absent==1" in result.stderr
    assert "has no build for Python" in result.stderr
    assert "network" not in result.stderr


def test_a_python_that_is_too_new_is_passed_over(checkout):
    pretend = "import sys; sys.version_info = (3, 15, 0)"
    for name in ("python3", "python3.11", "python3.12", "python3.13", "python3.14", "python"):
        checkout.add_program(name, f'exec "{sys.executable}" -c "{pretend}; $2"')
    assert "from 3.11 to 3.14" in checkout.install().stderr
