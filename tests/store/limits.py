"""A disk that fills up."""

import resource
from contextlib import contextmanager


@contextmanager
def room_for(size):
    """The kernel writes what fits in a file of that size and then fails, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
