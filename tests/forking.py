"""Servers forked from one process that has done their imports, which are most of what a short test costs."""

import multiprocessing
import os
import runpy
import sys

_context = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_context.set_forkserver_preload(
    [
        "pytest",
        "hqwidgets.cli",
        "hqwidgets.server.launcher",
        "hqwidgets.server.notebooks",
        "hqwidgets.lessons.tutor",
        "hqwidgets.sheets.load",
        "tests.warm_up",
    ]
)


class Forked(_context.Process):
    """Stands in for `subprocess.Popen` of `python -m MODULE ...` or `python -c CODE ...`."""

    def __init__(self, command, *, stdout, stderr, env, cwd):
        assert stderr is stdout
        super().__init__(target=_run, args=(command[1:], stdout.name, env, cwd), daemon=True)
        self.start()

    @property
    def returncode(self):
        return self.exitcode

    def poll(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout):
        self.join(timeout)
        assert self.exitcode is not None, "it did not stop"


def _run(arguments, log, env, cwd):
    flag, program, *sys.argv[1:] = arguments
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    if flag == "-m":
        runpy.run_module(program, run_name="__main__")
    else:
        exec(program, {})
