"""The full screen, line mode and JSON mode."""
