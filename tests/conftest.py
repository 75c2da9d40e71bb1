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


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    from tests.tiny import save_tiny_t5  # loads torch, which most tests do without

    return save_tiny_t5(tmp_path_factory.mktemp("tiny"), flan=True)
