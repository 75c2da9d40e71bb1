"""The page as a whole, and how it is served."""

import os
import sys
from typing import Any

import gradio as gr

import d2t
from d2t.engine import Engine
from d2t.errors import UserError
from d2t.ui import api, check_tab, describe_tab, handover, parse_tab
from d2t.ui.assets import STATIC, theme

_HOUR = 3600
_MAX_UPLOAD = "5mb"
_MAX_WAITING = 32
_MASTHEAD = """
<header class="masthead">
  <h1>d2t</h1>
  <p>Turn <mark class="c0">data</mark> into text that states every value,
  and <mark class="c1">text</mark> back into data.</p>
</header>
"""


def build(engine: Engine) -> gr.Blocks:
    title = "d2t: data to text, and back"
    app = gr.Blocks(title=title, analytics_enabled=False, fill_width=True, delete_cache=(_HOUR, _HOUR))
    with app:
        gr.HTML(_MASTHEAD, apply_default_css=False)
        with gr.Tabs(elem_id="modes") as modes:
            with gr.Tab("Describe", id="describe", render_children=True):
                describing = describe_tab.build(engine)
            with gr.Tab("Parse", id="parse", elem_id="parse", render_children=True):
                parsing = parse_tab.build(engine)
            with gr.Tab("Check", id="check", elem_id="check", render_children=True):
                check_tab.build(engine)
        handover.connect(modes, describing, parsing)
        api.add(engine)
    app.queue(max_size=_MAX_WAITING)
    return app


def launch(model: str | None = None, port: int | None = None) -> None:
    """Serve until interrupted: on localhost, unless GRADIO_SERVER_NAME names another address, as Spaces does."""
    app = build(d2t.load(model))
    try:
        app.launch(server_port=port, inbrowser=_has_desktop(), **launch_options())
    except OSError as error:
        cause = f"port {port} is in use or not allowed. Choose another with --port." if port else error
        raise UserError(f"Cannot serve the app: {cause}") from error


def launch_options() -> dict[str, Any]:
    return {
        "theme": theme(),
        "css_paths": [STATIC / "page.css", STATIC / "results.css"],
        "favicon_path": STATIC / "icon.svg",
        "footer_links": ["api"],
        "max_file_size": _MAX_UPLOAD,
        "share": False,
        "ssr_mode": False,
        "run_history": False,
        "enable_monitoring": False,
    }


def _has_desktop() -> bool:
    """Without a screen, opening the page would start a text browser in the user's terminal."""
    has_screen = sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return has_screen and sys.stdout.isatty()
