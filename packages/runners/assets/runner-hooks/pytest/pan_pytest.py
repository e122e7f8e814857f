"""Reports each test to src/run/channel.ts. pytest finds it through the entry point beside it on PYTHONPATH."""

import json
import os
import re
import time
import traceback
from pathlib import Path

import pytest

MAX_TEXT = 20_000
SWITCHED_OFF = ("lf", "stepwise", "testmon", "update_snapshots", "snapshot_update", "force_regen", "regen_all")


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config):
    folder = os.environ.pop("PAN_RUN", None)
    if folder is None:
        yield
        return
    reporter = Reporter(Path(folder), early_config)
    early_config.pluginmanager.register(reporter)
    worker = None
    if "PAN_SERVE" in os.environ:
        import pan_trials

        worker = pan_trials.host(reporter, os.environ.pop("PAN_SERVE"), folder)
    outcome = yield
    error = outcome.excinfo and outcome.excinfo[1]
    if worker and error:
        worker.serve_failure(error)
    if type(error).__name__ == "ConftestImportFailure":
        cause = error.__cause__ or error
        detail = "".join(traceback.format_exception(type(cause), cause, cause.__traceback__))
        reporter.load_failure(Path(error.path).parent, f"{type(cause).__name__}: {cause}", detail)
        reporter.send("end")


class Reporter:
    def __init__(self, folder, config):
        request = json.loads((folder / "request.json").read_text(encoding="utf-8"))
        self.config = config
        # A wanted file, with the tests that are wanted of it. An empty tuple stands for them all.
        self.only = {} if "only" in request else None
        for wanted in request.get("only", []):
            self.only.setdefault(Path(wanted["file"]), set()).add(function_of(wanted.get("titles", [])))
        self.events = os.open(folder / "events" / f"{int(time.time() * 1000)}-{os.getpid()}", os.O_WRONLY | os.O_CREAT)
        self.running = {}
        self.unreported = set()
        self.compared = {}
        # From here on, child processes belong to the project's tests.
        for name, prefix in request["prefixes"].items():
            value = os.environ.pop(name, "").replace(prefix, "").replace(prefix[:-1], "")
            if value:
                os.environ[name] = value
        self.send("start", runner="pytest")

    # Tests patch these.
    def send(self, event, write=os.write, dumps=json.dumps, **details):
        write(self.events, (dumps({"event": event, **details}, default=str) + "\n").encode())

    def locate(self, nodeid):
        name, bracket, parameters = nodeid.partition("::")[2].partition("[")
        titles = name.split("::")
        titles[-1] = (titles[-1] + bracket + parameters) or "(whole file)"
        return {"file": self.config.rootpath / nodeid.partition("::")[0], "titles": titles}

    def is_wanted(self, file, titles):
        return any(function_of(titles)[: len(wanted)] == wanted for wanted in self.only.get(file, ()))

    def load_failure(self, path, message, detail):
        files = [path] if path.is_file() else sorted({*path.rglob("test_*.py"), *path.rglob("*_test.py")})
        kind = "compile" if re.match(r"(Syntax|Indentation|Tab)Error", message) else "import"
        detail = detail[-MAX_TEXT:]
        for file in files:
            if "site-packages" not in file.parts and (self.only is None or file in self.only):
                self.send("load-failure", file=file, kind=kind, message=message, detail=detail, cwd=Path.cwd())

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config):
        settings = {"maxfail": 0, "continue_on_collection_errors": True, **dict.fromkeys(SWITCHED_OFF, False)}
        if self.only is not None:
            settings.update(numprocesses=0, dist="no", cov_fail_under=0)
        for name in settings.keys() & vars(config.option).keys():
            setattr(config.option, name, settings[name])
        yield

    def pytest_ignore_collect(self, collection_path):
        wanted = self.only is None or any(collection_path in (file, *file.parents) for file in self.only)
        return None if wanted or collection_path.name == "__init__.py" else True

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        # Files that the command names are collected whatever the hook above says.
        if self.only is not None:
            items[:] = [item for item in items if self.is_wanted(**self.locate(item.nodeid))]

    def pytest_collectreport(self, report):
        place = self.locate(report.nodeid)
        if report.skipped:
            self.send("test", **place, status="skipped")
        elif report.failed and re.search(r"^E +SystemExit", report.longreprtext, re.M):
            self.send("ended-early", file=place["file"], message="The code under test exited as it was imported.")
        elif report.failed:
            raised = re.findall(r"^E +(\w[\w.]*(?:Error|Exception)\b.*)", report.longreprtext, re.M)
            self.load_failure(place["file"], raised[-1] if raised else report.longreprtext, report.longreprtext)

    def pytest_deselected(self, items):
        for item in items:
            self.send("test", **self.locate(item.nodeid), status="skipped")

    def pytest_collection_finish(self, session):
        self.unreported = {item.nodeid for item in session.items}

    def pytest_runtest_logstart(self, nodeid, location):
        self.running[nodeid] = {"status": "skipped", "line": None if location[1] is None else location[1] + 1}
        self.compared = {}
        self.send("running", file=self.locate(nodeid)["file"])

    def pytest_assertrepr_compare(self, op, left, right):
        if op == "==":
            self.compared = {"actual": describe(left), "expected": describe(right)}

    def pytest_runtest_logreport(self, report):
        result = self.running.setdefault(report.nodeid, {"status": "skipped"})
        if report.when == "???":
            self.send("ended-early", file=self.locate(report.nodeid)["file"], message="A worker exited during a test.")
        if result["status"] == "failed":
            return
        if report.failed:
            result.update(status="failed", failure=self.failure(report))
        elif hasattr(report, "wasxfail"):
            result["status"] = "todo"
        elif report.when == "call":
            result["status"] = report.outcome if report.outcome in ("passed", "skipped") else "skipped"

    def failure(self, report):
        crash = getattr(report.longrepr, "reprcrash", None)
        message = (crash.message if crash else report.longreprtext)[:MAX_TEXT]
        if message.startswith("SystemExit"):
            self.send("ended-early", file=self.locate(report.nodeid)["file"], message="The code under test exited.")
        if message.startswith("Failed: Timeout"):
            return {"kind": "timeout", "message": message}
        if re.match(r"assert |AssertionError|Failed\b", message):
            return {"kind": "assertion", "message": message, **self.compared}
        return {"kind": "error", "message": message}

    def pytest_runtest_logfinish(self, nodeid):
        self.unreported.discard(nodeid)
        if nodeid in self.running:
            self.send("test", **self.locate(nodeid), **self.running.pop(nodeid))

    def pytest_keyboard_interrupt(self, excinfo):
        self.send("ended-early", message=f"pytest was stopped: {excinfo.value}")

    def pytest_sessionfinish(self, session, exitstatus):
        if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and self.only is not None:
            session.exitstatus = pytest.ExitCode.OK
        if self.unreported:
            file = self.locate(min(self.unreported))["file"]
            self.send("ended-early", file=file, message="pytest ended before it had run every test.")
        if exitstatus not in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
            self.send("end")

    def pytest_internalerror(self, excinfo):
        if excinfo.errisinstance(SystemExit):
            self.send("ended-early", message="The code under test exited while the tests were being collected.")


def describe(value):
    try:
        return repr(value)[:MAX_TEXT]
    except Exception:
        return type(value).__name__


def function_of(titles):
    """Parameters are left out, since their ids can depend on the code under test."""
    return tuple(title.partition("[")[0] for title in titles if not title.startswith("("))
