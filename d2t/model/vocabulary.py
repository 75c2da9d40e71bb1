"""T5's tokenizer, with marks that no user's text can spell."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from tokenizers import Regex, Tokenizer, pre_tokenizers

PAD, END, UNKNOWN = 0, 1, 2

# Punctuation is split off, except inside numbers, so that a value has the same tokens in data as in a sentence.
# It also keeps `</s>` and `<extra_id_0>` in a cell from becoming control tokens.
_PUNCTUATION = r"▁?(?:(?<!\d)[.,]|[.,](?!\d)|[^\w\s.,▁])"


class Mark(IntEnum):
    """The structure of the model's inputs and outputs. Each is T5's sentinel token of that number."""

    SLOT = 0
    SUBJECT = 1
    RELATION = 2
    VALUE = 3
    YES = 4
    NO = 5
    ABSENT = 6
    KEY = 7
    SECTION = 8
    NOUN = 9
    PRONOUN = 10
    CONTINUES = 11
    TEXT = 12


@dataclass(frozen=True, slots=True)
class Tokens:
    """A text's token ids, and the code-point range of each, without its leading space."""

    text: str
    ids: tuple[int, ...]
    offsets: tuple[tuple[int, int], ...]

    def covering(self, start: int, end: int) -> list[int]:
        """The ids from the first to the last token that lies within a range of the text."""
        inside = [at for at, (a, b) in enumerate(self.offsets) if start <= a < b <= end]
        return list(self.ids[inside[0] : inside[-1] + 1]) if inside else []


class Vocabulary:
    """Turns text into ids and back."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer.to_str())
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True
        self._tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.WhitespaceSplit(),
                pre_tokenizers.Metaspace(),
                pre_tokenizers.Split(Regex(_PUNCTUATION), "isolated"),
            ]
        )
        ids = tokenizer.get_vocab()
        self.marks: dict[Mark, int] = {mark: ids[f"<extra_id_{mark.value}>"] for mark in Mark}
        self.space: int = ids["▁"]
        # Ordinary tokens lie between the three control tokens and the sentinels.
        self.words = range(UNKNOWN + 1, min(i for token, i in ids.items() if token.startswith("<extra_id_")))

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def locate(self, text: str) -> Tokens:
        """Encode a text and keep the way back to its characters, which holds for unknown tokens too."""
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        offsets = (
            (start, start) if i == self.space else (end - len(text[start:end].lstrip()), end)
            for i, (start, end) in zip(encoding.ids, encoding.offsets, strict=True)
        )
        return Tokens(text, tuple(encoding.ids), tuple(offsets))

    def decode(self, ids: Sequence[int]) -> str:
        text: str = self._tokenizer.decode(list(ids), skip_special_tokens=False)
        return text.strip()

    def piece(self, token: int) -> str:
        """A token's characters, with its leading space."""
        return str(self._tokenizer.id_to_token(token)).replace("▁", " ")

    def survives(self, text: str) -> bool:
        """Whether the model could copy this text exactly. `10⁶` does not survive, with no unknown token to show it."""
        ids = self.encode(text)
        return UNKNOWN not in ids and self.decode(ids) == text
