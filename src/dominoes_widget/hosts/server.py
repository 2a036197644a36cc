"""Asking the Jupyter server that started this kernel where the kernel's notebook is now.

A kernel is told its notebook's path once, when it starts. The server's list of sessions follows
renames and moves. The server writes its address and token to `jpserver-<pid>.json`, beside the
kernel's connection file. On JupyterHub that token is the server's own, which may read its sessions.
"""

import json
import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

TIMEOUT_SECONDS = 2
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # for a server that listens on every address

_refused: set[int] = set()  # the ids of servers that want a password, and would log every try


def ask_for_notebook(connection_file: Path) -> Path | None:
    """Returns the path of this kernel's notebook, or None if the server cannot be asked."""
    from http.client import HTTPException

    kernel_id = connection_file.stem.removeprefix("kernel-")
    with suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
        if server := _own_server(connection_file.parent):
            for session in _sessions(server):
                # A console may share the kernel, and has a session too.
                if session["type"] == "notebook" and session["kernel"]["id"] == kernel_id:
                    return Path(server["root_dir"], session["path"].lstrip("/"))
    return None


def _own_server(runtime_folder: Path) -> Any:  # noqa: ANN401
    """Returns what the server that started this kernel has written about itself, or None."""
    launchers = [os.environ.get("JPY_PARENT_PID")]
    if sys.platform == "win32":  # where that variable holds a handle, not a process's id
        import psutil

        with suppress(psutil.Error):
            launchers = [str(process.pid) for process in psutil.Process().parents()]
    files = (runtime_folder / f"jpserver-{pid}.json" for pid in launchers)
    return next((json.loads(file.read_bytes()) for file in files if file.exists()), None)


def _sessions(server: dict[str, Any]) -> Any:  # noqa: ANN401
    """Returns the server's sessions, or none if it refuses or listens on a Unix socket.

    `http.client` uses no proxy and follows no redirect, so the token goes to this server alone.
    """
    from http.client import HTTPConnection, HTTPSConnection

    if server["sock"] or server["pid"] in _refused:
        return []
    connect = HTTPSConnection if server["secure"] else HTTPConnection
    address = _LOOPBACK.get(server["hostname"], server["hostname"])
    # Without the parameter, each request would keep an idle server from being shut down.
    url = f"{server['base_url']}api/sessions?no_track_activity=1"
    with closing(connect(address, server["port"], timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("GET", url, headers={"Authorization": f"token {server['token']}"})
        reply = connection.getresponse()
        if reply.status in (401, 403):
            _refused.add(server["pid"])
        return json.load(reply) if reply.status == 200 else []
