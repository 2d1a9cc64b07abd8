"""The client through which Voila runs a served notebook's cells."""

from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class _ShellChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        """An Output widget sends while its cell runs, and a send can swallow the signal that a reply came.

        Reading the socket's events wakes whoever waits for that reply. Otherwise the page would never load.
        """
        super().send(msg)
        assert self.socket
        self.socket.get(zmq.EVENTS)


class Client(AsyncKernelClient):
    shell_channel_class = Type(_ShellChannel)
