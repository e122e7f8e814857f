"""Run by the user's own Python, for src/furnish/python.ts. Reads a request on standard input and answers in JSON."""

import json
import os
import shutil
import site
import sys
import sysconfig
from importlib.util import find_spec

HERE = sys.path.pop(0) if sys.path[0] == os.path.dirname(os.path.realpath(__file__)) else os.path.dirname(__file__)
request = json.load(sys.stdin)
origin, root, overlay, modules = (request[key] for key in ("origin", "root", "overlay", "modules"))


def is_within(folder, path):
    return (os.path.realpath(path) + os.sep).startswith(folder + os.sep)


def is_installed(path):
    return "site-packages" in path or "dist-packages" in path


def location(name):
    """Where an import of the name would lead, unless that is the standard library or nowhere."""
    spec = None if name in sys.modules else find_spec(name)
    path = spec and (spec.origin or next(iter(spec.submodule_search_locations or []), None))
    return path if path and (is_installed(path) or is_within(origin, path) or is_within(root, path)) else None


def create():
    found = {name: location(name) for name in modules}
    # An installed copy would shadow the project, and a folder such as src is on no path by itself.
    homes = {modules[name] for name, path in found.items() if (is_installed(path) if path else modules[name].endswith("src"))}
    is_editable = any(is_within(origin, path) for path in [*sys.path, *filter(None, found.values())])
    has_finder = any("editable" in repr(finder).lower() for finder in sys.meta_path)
    if not (request["isForced"] or homes or is_editable or has_finder):
        return {"isCreated": False}

    shutil.rmtree(overlay, ignore_errors=True)
    version = "{}.{}".format(*sys.version_info)
    packages = os.path.join(overlay, "lib", "python" + version, "site-packages")
    scripts = os.path.join(overlay, "bin")
    os.makedirs(packages)
    os.makedirs(scripts)
    base = os.path.realpath(sys.executable)
    for name in ("python", "python3", "python" + version):
        os.symlink(base, os.path.join(scripts, name))
    write(overlay, "pyvenv.cfg", f"home = {os.path.dirname(base)}\ninclude-system-site-packages = false\n")
    write(overlay, ".gitignore", "*\n")
    write(scripts, "activate", "")

    sites = [path for path in sys.path if path in (*site.getsitepackages(), site.getusersitepackages())]
    settings = (origin, root, sites, sorted(os.path.join(root, home) for home in homes))
    shutil.copy(os.path.join(HERE, "pan_redirect.py"), packages)
    write(packages, "pan.pth", f"import pan_redirect; pan_redirect.install(*{settings!a})\n")
    for folder in (sysconfig.get_path("scripts"), os.path.join(site.getuserbase(), "bin")):
        copy_scripts(folder, scripts, base)
    return {"isCreated": True}


def copy_scripts(folder, scripts, base):
    """A console script names its interpreter in its first line."""
    for entry in os.scandir(folder) if os.path.isdir(folder) else []:
        path = os.path.join(scripts, entry.name)
        if os.path.lexists(path) or not entry.is_file():
            continue
        with open(entry.path, "rb") as script:
            first = script.readline(1000)
            is_ours = first.startswith(b"#!") and os.path.realpath(os.fsdecode(first[2:].strip())) == base
            # For a long path, or one with a space, installers write two lines of shell instead.
            is_ours = is_ours or (first == b"#!/bin/sh\n" and script.readline(1000).startswith(b"'''exec'") and script.readline())
            if is_ours:
                launch = "#!/bin/sh\n'''exec' \"$(dirname \"$0\")/python\" \"$0\" \"$@\"\n' '''\n"
                write(scripts, entry.name, launch + script.read().decode("utf-8", "replace"))
                os.chmod(path, 0o755)
            elif request["isForced"]:
                os.symlink(entry.path, path)


def write(folder, name, text):
    with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
        file.write(text)


def prove():
    found = {name: location(name) for name in modules}
    return {"strays": {name: path for name, path in found.items() if path and not is_within(root, path)}}


print(json.dumps({"create": create, "prove": prove}[sys.argv[1]]()))
