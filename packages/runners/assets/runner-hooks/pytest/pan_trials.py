"""pytest's end of src/trials/served.ts. The host forks a worker for a test file, and the worker forks for each trial."""

import json
import os
import socket
import sys
import time
from pathlib import Path

import pytest

SWITCH = Path(__file__).parent.parent / "switch" / "switch.py"


def connect(path, hello):
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(path)
    connection.sendall(json.dumps(hello).encode() + b"\n")
    return connection


def requests(connection):
    """Yields each message, and answers it when the next is asked for."""
    for line in connection.makefile(encoding="utf-8"):
        yield json.loads(line)
        connection.sendall(b"{}\n")
    os._exit(0)


def in_child():
    """True in a new process. In this one it returns False once that has ended."""
    child = os.fork()
    if child:
        os.waitpid(child, 0)
    return child == 0


def host(reporter, path, folder):
    """Returns only in a forked process, with the plugin that it is to run pytest under."""
    # Every worker imports the project again, which is far quicker from compiled files.
    sys.pycache_prefix, sys.dont_write_bytecode = os.path.join(folder, "pycache"), False
    listing = Path(folder) / "files.json"
    if in_child():
        return register(reporter, Lister(listing))
    if not listing.exists():
        os._exit(1)
    units = [{"key": file, "file": file} for file in json.loads(listing.read_text())]
    for request in requests(connect(path, {"units": units, "hasWorkers": True, "isolates": True})):
        if in_child():
            reporter.only = {Path(request["unit"]): {()}}
            return register(reporter, Worker(connect(path, {}), request["setting"]))


def register(reporter, plugin):
    reporter.config.pluginmanager.register(plugin)
    reporter.send = lambda *args, **details: None
    return plugin


def load_switch(setting):
    scope = {}
    exec(SWITCH.read_text(), scope)
    os.environ["PAN_TRIAL"] = setting
    return scope["shared"](setting)


def one_line(text):
    return " ".join(str(text)[:500].split())


class Plugin:
    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config):
        settings = {"numprocesses": 0, "dist": "no", "tbstyle": "no"}
        for name in settings.keys() & vars(config.option).keys():
            setattr(config.option, name, settings[name])
        coverage = config.pluginmanager.get_plugin("_cov")
        if coverage and coverage.cov_controller:
            coverage.cov_controller.pause()
            config.pluginmanager.unregister(coverage)
        yield


class Lister(Plugin):
    def __init__(self, listing):
        load_switch(f"-1 0 {os.devnull}")
        self.listing = listing
        self.broken = set()

    def serve_failure(self, error):
        os._exit(1)

    def pytest_exception_interact(self, node):
        self.broken.add(node.path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        self.listing.write_text(json.dumps(sorted(map(str, {item.path for item in session.items} | self.broken))))
        os._exit(0)


class Worker(Plugin):
    def __init__(self, connection, setting):
        self.connection = connection
        self.switch = load_switch(setting)
        self.load_error = self.failure = None

    def serve_failure(self, error):
        for request in requests(self.connection):
            self.switch.set(request["setting"])
            self.switch.write(f"fail\t\t0\t{one_line(error)}")

    def pytest_collectreport(self, report):
        if report.failed:
            self.load_error = report.longreprtext[-400:]

    def pytest_runtest_logreport(self, report):
        if report.failed and self.failure is None:
            self.failure = self.raised or report.longreprtext

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        self.raised = call.excinfo and call.excinfo.exconly()
        # Rendering a traceback takes longer than most tests do.
        item.repr_failure = item._repr_failure_py = lambda *args, **options: self.raised

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        if self.load_error:
            self.serve_failure(self.load_error)
        for request in requests(self.connection):
            os.environ["PAN_TRIAL"] = request["setting"]
            self.switch.set(request["setting"])
            child = os.fork()
            if child == 0:
                self.run(session, request)
            if os.waitpid(child, 0)[1] != 0:
                self.switch.write("exit")

    def run(self, session, request, clock=time.perf_counter):
        skip = set(request["skip"])
        named = [(one_line(item.nodeid.partition("::")[2].replace("::", " > ")), item) for item in session.items]
        wanted = [(name, item) for name, item in named if name not in skip]
        try:
            for (name, item), (_, following) in zip(wanted, [*wanted[1:], ("", None)]):
                self.failure, started = None, clock()
                self.switch.set(request["setting"])
                self.switch.write(f"start\t{name}")
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
                status = "pass" if self.failure is None else "fail"
                self.switch.write(f"{status}\t{name}\t{(clock() - started) * 1000}\t{one_line(self.failure or '')}")
                if str(self.failure).startswith("SystemExit"):
                    self.switch.write("exit")
                if self.failure is not None and request["bail"]:
                    session._setupstate.teardown_exact(None)
                    break
        except BaseException:
            os._exit(1)
        os._exit(0)
