"""Runs each `node --test` file of this folder as one test."""

import subprocess
from pathlib import Path

import pytest

from harness.processes import PATIENCE, require

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_page_script(file):
    command = [require("node", install="Node.js"), "--test", "--test-reporter=spec", file]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stdout + result.stderr
