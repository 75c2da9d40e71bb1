from pathlib import Path

import pytest

import d2t


@pytest.fixture(scope="session")
def engine():
    """The bundled model, loaded once."""
    return d2t.load()


@pytest.fixture(scope="session")
def cases():
    """The folder of small tables on which stock T5 models fail."""
    return Path(__file__).parent / "cases"
