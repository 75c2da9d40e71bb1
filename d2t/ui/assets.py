"""The app's theme, static files and examples."""

import json
from dataclasses import dataclass
from pathlib import Path

import gradio as gr
from gradio.themes.utils.fonts import LocalFont

STATIC = Path(__file__).parent / "static"
_EXAMPLES = Path(__file__).parents[1] / "bundled" / "examples.json"


@dataclass(frozen=True, slots=True)
class Example:
    label: str
    data: str = ""
    text: str = ""
    noun: str = ""
    to: str = "graph"
    fields: str = ""


def examples(tab: str) -> list[Example]:
    return [Example(**example) for example in json.loads(_EXAMPLES.read_text(encoding="utf-8"))[tab]]


def theme() -> gr.themes.Base:
    """The fonts are the ones that Gradio serves itself, so the page asks no other host for anything."""
    return gr.themes.Base(
        primary_hue="teal",
        secondary_hue="teal",
        neutral_hue="stone",
        # Gradio's default weight of 600 is a file without most Latin letters.
        font=[LocalFont("IBM Plex Sans", weights=[400, 700]), "system-ui", "sans-serif"],
        font_mono=[LocalFont("IBM Plex Mono", weights=[400]), "ui-monospace", "monospace"],
    ).set(
        body_background_fill="#f7f6f3",
        body_background_fill_dark="#141312",
        body_text_color_subdued="*neutral_500",
        body_text_color_subdued_dark="*neutral_400",
        color_accent="*primary_600",
        block_background_fill="transparent",
        block_background_fill_dark="transparent",
        block_border_width="0px",
        block_padding="0px",
        block_title_text_color="*neutral_600",
        block_title_text_color_dark="*neutral_300",
        block_title_text_weight="700",
        block_title_text_size="13px",
        input_background_fill="white",
        input_background_fill_dark="*neutral_900",
        input_background_fill_focus="white",
        input_background_fill_focus_dark="*neutral_900",
        input_border_width="1px",
        input_border_color="*neutral_300",
        input_border_color_focus="*primary_600",
        input_border_color_focus_dark="*primary_500",
        input_radius="8px",
        button_large_radius="8px",
        button_medium_radius="8px",
        button_border_width="1px",
        button_primary_background_fill="*primary_700",
        button_primary_background_fill_dark="*primary_700",
        button_primary_background_fill_hover="*primary_800",
        button_primary_background_fill_hover_dark="*primary_600",
        button_primary_border_color="*primary_700",
        button_primary_border_color_dark="*primary_700",
        button_secondary_background_fill="white",
        button_secondary_background_fill_dark="*neutral_900",
        button_secondary_background_fill_hover="*neutral_100",
        button_secondary_background_fill_hover_dark="*neutral_800",
        button_secondary_border_color="*neutral_300",
        button_secondary_border_color_dark="*neutral_700",
    )
