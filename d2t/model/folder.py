"""A checkpoint's folder: a manifest, and files that are named after their contents. It needs no torch.

The manifest is replaced last, so a save that is interrupted leaves the previous checkpoint whole, and a damaged file
is noticed.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from d2t.errors import UserError
from d2t.wording.lexicon import Lexicon

FORMAT_VERSION = 1
MANIFEST = "d2t.json"
BUNDLED = Path(__file__).parent.parent / "bundled" / "model"
_FILES = {"weights": "safetensors", "lexicon": "json"}


def write_folder(folder: Path, settings: Mapping[str, Any], contents: Mapping[str, bytes]) -> None:
    """`contents` has the bytes of the weights and of the lexicon."""
    names = {role: _file_name(role, content) for role, content in contents.items()}
    manifest = {"format_version": FORMAT_VERSION, **names, **settings}
    folder.mkdir(parents=True, exist_ok=True)
    replaced = _listed_files(folder) - set(names.values())
    for role, content in contents.items():
        _write(folder / names[role], content)
    _write(folder / MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())
    for name in replaced:
        (folder / name).unlink(missing_ok=True)


@contextmanager
def open_folder(source: str | Path) -> Iterator[tuple[dict[str, Any], dict[str, bytes]]]:
    """The manifest and verified contents of a folder or a Hub id. Whatever fails in using them is told as damage."""
    folder = _locate(source)
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise UserError(
                f"The model at {source} has format version {manifest['format_version']}, "
                f"and this d2t reads up to {FORMAT_VERSION}. Upgrade d2t."
            )
        contents = {role: (folder / Path(manifest[role]).name).read_bytes() for role in _FILES}
        for role, content in contents.items():
            if _file_name(role, content) != manifest[role]:
                raise ValueError(f"{manifest[role]} does not match its checksum")
        yield manifest, contents
    except (OSError, ValueError, KeyError, TypeError, RuntimeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UserError(f"The model at {source} is damaged: {cause}. Fetch or train it again.") from error


def load_lexicon(source: str | Path) -> Lexicon:
    """All that checking needs of a checkpoint."""
    with open_folder(source) as (_, contents):
        return Lexicon.from_json(json.loads(contents["lexicon"]))


def _locate(source: str | Path) -> Path:
    folder = Path(source)
    if not folder.exists():
        if isinstance(source, Path) or source.count("/") != 1 or source.startswith(("/", ".", "~")):
            raise UserError(f"There is no model at {source}: give a checkpoint's folder, or a Hub id like user/name.")
        from huggingface_hub import snapshot_download  # slow to import

        try:
            folder = Path(snapshot_download(source, allow_patterns=[MANIFEST, "weights-*", "lexicon-*"]))
        except (OSError, ValueError) as error:
            raise UserError(
                f"There is no folder {source}, and no such model could be fetched from the Hub. "
                f"({str(error).splitlines()[0]})"
            ) from error
    if not (folder / MANIFEST).is_file():
        raise UserError(f"{source} is not a d2t model: it has no {MANIFEST}.")
    return folder


def _file_name(role: str, content: bytes) -> str:
    return f"{role}-{hashlib.sha256(content).hexdigest()[:12]}.{_FILES[role]}"


def _listed_files(folder: Path) -> set[str]:
    return {path.name for role, suffix in _FILES.items() for path in folder.glob(f"{role}-{'[0-9a-f]' * 12}.{suffix}")}


def _write(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
