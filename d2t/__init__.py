"""Data to text and text to data with one small T5.

>>> engine = d2t.load()
>>> engine.describe("name[The Mill], eatType[pub], familyFriendly[no]").text
"""

from pathlib import Path
from typing import TYPE_CHECKING

from d2t.errors import UserError
from d2t.facts import Fact, Record

if TYPE_CHECKING:
    from d2t.engine import Engine

__all__ = ["Fact", "Record", "UserError", "load"]


def load(model: str | Path | None = None) -> "Engine":
    """The bundled model, or the checkpoint in a folder or at a Hub id. It runs on a GPU if there is one."""
    # Imported here, so that importing d2t does not load torch.
    import torch

    from d2t.engine import Engine
    from d2t.model.checkpoint import load_checkpoint
    from d2t.model.folder import BUNDLED

    checkpoint = load_checkpoint(model or BUNDLED)
    checkpoint.model.to("cuda" if torch.cuda.is_available() else "cpu")
    return Engine(checkpoint)
