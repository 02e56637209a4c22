"""Python runs this at its start, so that editable installs lead into a copy of the project."""

import importlib.machinery
import importlib.util
import os
import sys

REAL = os.environ["HOOKMUX_PRESENT"]
COPY = os.environ["HOOKMUX_BEFORE"]
MARK = os.environ["HOOKMUX_PYTHON_MARK"]


def inside(folder, path):
    return (path + os.sep).startswith(folder + os.sep)


def is_source(path):
    """Whether a path without links is the project's own, and no part of an environment."""
    prefixes = {os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix)}
    installed = any(inside(p, path) and not inside(p, REAL) for p in prefixes)
    ours = inside(os.path.dirname(MARK), path)
    return inside(REAL, path) and not (installed or ours or "site-packages" in path)


def moved(path):
    real = os.path.realpath(path)
    return COPY + real[len(REAL):] if os.path.isabs(path) and is_source(real) else path


class Redirected:
    """The finder of an editable install that maps names to files, and adds no folder."""

    def __init__(self, finder):
        self.finder = finder

    def __getattr__(self, name):
        return getattr(self.finder, name)

    def find_spec(self, name, path=None, target=None):
        spec = self.finder.find_spec(name, path, target)
        if spec is None or not spec.origin or moved(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(moved(spec.origin)):
            return None
        return importlib.util.spec_from_file_location(name, moved(spec.origin))


def audit(event, args):
    """Notes that the present code was reached after all."""
    if event == "open" and isinstance(args[0], str) and args[0].startswith(REAL + os.sep):
        if is_source(args[0]):
            open(MARK + ".reached", "w").close()


here = os.path.dirname(__file__)
sys.path[:] = [moved(path) for path in sys.path if path != here]
sys.meta_path[:] = [
    Redirected(finder) if "editable" in getattr(finder, "__module__", "") else finder
    for finder in sys.meta_path
]
sys.addaudithook(audit)
open(MARK, "w").close()

shadowed = importlib.machinery.PathFinder.find_spec("sitecustomize")
if shadowed:
    shadowed.loader.exec_module(importlib.util.module_from_spec(shadowed))
