"""The rules: no cryptography, no I/O, no clock, no randomness."""
