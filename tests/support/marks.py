"""Marks for tests that some builds cannot run."""

from pathlib import Path

import pytest
from support.harness import program

measures_memory = pytest.mark.skipif(
    b"libasan" in Path(program("scanfilld")).read_bytes(), reason="the sanitizer holds on to freed memory"
)
