"""Aligning, checking, planning and templates. Nothing here needs torch."""
