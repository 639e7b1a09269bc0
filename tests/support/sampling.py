"""A broad sweep runs on a sample of its cases, or on all of them with `EVERY_CASE=1`."""

import os


def sampled(every, usual):
    return list(every if os.environ.get("EVERY_CASE") == "1" else usual)
