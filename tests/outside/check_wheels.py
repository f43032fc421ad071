"""The locked packages come as wheels for every system that the README names, so that none needs a compiler."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    INTEL_MAC,
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def resolve(system, python, *wanted):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:", *wanted]
    command += ["--python-platform", system, "--python-version", python, "--constraint", "requirements-dev.lock"]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0", "UV_PYTHON_DOWNLOADS": "never"}
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_app_and_its_tests_install_from_wheels(system, python):
    done = resolve(system, python, "requirements-dev.lock", "pyproject.toml")
    assert done.returncode == 0, done.stderr
    assert "numba==" in done.stdout and "onnxruntime==" in done.stdout


def test_a_system_without_wheels_is_noticed():
    assert "no usable wheels" in resolve(INTEL_MAC, "3.14", "pyproject.toml").stderr
