"""A throwaway OpenSSH server on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

SSHD = shutil.which("sshd", path="/usr/sbin:/usr/local/sbin:" + os.environ.get("PATH", ""))


@contextmanager
def ssh_server(folder):
    """Yields the server's port."""
    for name in ("host_key", "user_key"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "known_hosts").write_text("fitline-test " + (folder / "host_key.pub").read_text())
    (folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host_key\nAuthorizedKeysFile {folder}/user_key.pub\n"
        "PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        "DisableForwarding yes\n"
    )
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # sshd will not start as root without it
    with (folder / "sshd.log").open("w") as log:
        server = subprocess.Popen([SSHD, "-D", "-e", "-f", folder / "sshd_config"], stderr=log)
    try:
        while not _listens(port):
            assert server.poll() is None, (folder / "sshd.log").read_text()
            time.sleep(0.02)
        yield port
    finally:
        server.terminate()
        server.wait()


def _listens(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def ssh_command(folder, port, command):
    options = [f"UserKnownHostsFile={folder}/known_hosts", "HostKeyAlias=fitline-test", "BatchMode=yes"]
    options += ["IdentitiesOnly=yes", "IdentityAgent=none", "LogLevel=ERROR"]
    remote = f"cd {folder} && exec env LANG=C.UTF-8 XDG_STATE_HOME={folder}/state {command}"
    words = ["ssh", "-tt", "-F", "none", "-p", str(port), "-i", f"{folder}/user_key"]
    return [*words, *(f"-o{option}" for option in options), f"{getpass.getuser()}@127.0.0.1", remote]
