"""A git remote on loopback that takes a connection and never answers."""

import socket


class HungRemote:
    def __enter__(self):
        self._sockets = [socket.create_server(("127.0.0.1", 0))]
        self._sockets[0].settimeout(60)
        self.url = f"git://127.0.0.1:{self._sockets[0].getsockname()[1]}/archive.git"
        return self

    def wait_for_a_caller(self):
        self._sockets.append(self._sockets[0].accept()[0])

    def __exit__(self, *error):
        for each in self._sockets:
            each.close()
