"""A throwaway Moodle: its source, a PostgreSQL on a private socket, and `actions.php`."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

ACTIONS = Path(__file__).with_name("actions.php")


@contextmanager
def installed_moodle():
    """A function that does one of the actions, and returns what Moodle printed."""
    # Some of Moodle's files ask for this one. It must be empty, or a real site would be changed.
    config = Path(os.environ["MOODLE_SOURCE"], "config.php")
    config.touch()
    assert not config.read_bytes(), "MOODLE_SOURCE must name a copy that was never installed"
    with tempfile.TemporaryDirectory(prefix="moodle-") as name:
        site = Path(name)
        site.chmod(0o711)  # PostgreSQL may run as another user
        (site / "data").mkdir()
        with postgres(site / "postgres"):
            act(site, "install")
            yield partial(act, site)


def act(site, action, *arguments):
    command = ["php", "-d", "max_input_vars=5000", ACTIONS, site, action, json.dumps(arguments)]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


@contextmanager
def postgres(folder):
    """A database in the folder, which is reached only through a socket there."""
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    folder.mkdir()
    if user:
        shutil.chown(folder, user)
    programs = Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
    run = partial(subprocess.run, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)
    run([programs / "initdb", "-D.", "-Umoodle", "-Atrust", "-EUTF8", "--no-locale", "--no-sync"])
    options = f"-F -k {folder} -c listen_addresses="
    run([programs / "pg_ctl", "start", "-D.", "-llog", "-o", options])
    try:
        yield
    finally:
        run([programs / "pg_ctl", "stop", "-D.", "-mimmediate"])
