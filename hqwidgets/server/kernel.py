"""Starts a lean IPython kernel: `python -m hqwidgets.server.kernel -f CONNECTION_FILE`."""

import sys


def main() -> None:
    # Nobody debugs or completes code here, and these are a third of a kernel's start-up time and memory.
    for unused in ("debugpy", "jedi"):
        sys.modules[unused] = None  # type: ignore[assignment]
    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance()


if __name__ == "__main__":
    main()
