"""Lets go of a weight that was mapped from its file, once a packed or rounded copy does its work."""

import ctypes
import mmap
import re
import sys
from pathlib import Path

from torch import Tensor

_SMALLEST = 1 << 20
_OF_A_FILE = re.compile(r"^(\w+)-(\w+) \S+ \S+ \S+ [1-9]\d* +/", re.MULTILINE)


def release(weight: Tensor) -> None:
    """Give back its pages, on Linux. It stays whole, and is read from the file if needed, so it must be unchanged."""
    if sys.platform != "linux" or not weight.is_cpu or weight.nbytes < _SMALLEST or not weight.is_contiguous():
        return
    start, end = weight.data_ptr(), weight.data_ptr() + weight.nbytes
    files = _OF_A_FILE.findall(Path("/proc/self/maps").read_text(encoding="latin-1"))
    if any(int(first, 16) <= start and end <= int(last, 16) for first, last in files):
        start, end = start + -start % mmap.PAGESIZE, end - end % mmap.PAGESIZE
        ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)
