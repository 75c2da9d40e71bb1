"""The entry point for Hugging Face Spaces. It does what `d2t app` does."""

from d2t.cli import main

if __name__ == "__main__":
    main(["app"])
