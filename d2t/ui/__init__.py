"""The Gradio app."""

from d2t.ui.server import build, launch

__all__ = ["build", "launch"]
