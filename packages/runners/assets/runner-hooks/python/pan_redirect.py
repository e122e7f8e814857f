"""Runs at the start of every Python in a scratch folder: imports that lead to the user's tree lead here instead."""

import os
import site
import sys

_is_installed = False


def install(origin, root, sites, homes):
    global _is_installed
    if _is_installed:
        return
    _is_installed = True
    sys.dont_write_bytecode = True

    def twin(path):
        real = os.path.realpath(path)
        is_users = (real + os.sep).startswith(origin + os.sep) and not any(real.startswith(one) for one in sites)
        return root + real[len(origin) :] if is_users and not real.startswith(sys.base_prefix + "/lib") else path

    sites = [os.path.realpath(folder) for folder in sites]
    sys.path.extend(homes)
    earlier = list(sys.meta_path)
    for folder in sites:
        site.addsitedir(folder)
    sys.path[:] = [twin(path) if os.path.isabs(path) else path for path in sys.path]
    sys.meta_path[:] = [finder if finder in earlier else Redirected(finder, twin) for finder in sys.meta_path]
    # Editable namespace packages are found through tables of setuptools' own.
    for name, module in list(sys.modules.items()):
        for paths in getattr(module, "NAMESPACES", {}).values() if name.startswith("__editable__") else []:
            paths[:] = map(twin, paths)


class Redirected:
    """Wraps the finder of an editable install, which would supply a module that the scratch folder lacks."""

    def __init__(self, finder, twin):
        self.finder = finder
        self.twin = twin

    def __getattr__(self, name):
        return getattr(self.finder, name)

    def find_spec(self, name, path=None, target=None):
        spec = self.finder.find_spec(name, path, target) if hasattr(self.finder, "find_spec") else None
        if spec is None or not spec.has_location or self.twin(spec.origin) == spec.origin:
            return spec
        from importlib.util import spec_from_file_location

        file = self.twin(spec.origin)
        return spec_from_file_location(name, file) if os.path.exists(file) else None
