"""Fuzz targets for the parsers and the core. `python -m fuzz --help` runs them under atheris."""
