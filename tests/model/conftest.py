import pytest

from d2t.model.base import new_model
from d2t.model.network import Base


@pytest.fixture(scope="package")
def vocabulary(tiny_base):
    return new_model(Base(str(tiny_base)), style_dim=4).vocabulary
