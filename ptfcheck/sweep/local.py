"""A Dask cluster on this machine, which listens on loopback only and serves no pages.

It runs in a process of its own, out of the terminal's reach. So Ctrl-C cannot catch Dask half way
through starting, and the workers never import the user's script.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import LimitError

_SETTINGS = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    # Nobody reads Dask's own measurements, and they take their time from the workers' cores.
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.system-monitor.interval": "10s",
    "distributed.admin.tick.interval": "1s",
    "distributed.scheduler.active-memory-manager.start": False,
    "distributed.worker.profile.enabled": False,
}


@contextmanager
def local_cluster(workers: int) -> Iterator[str]:
    """The address of a new scheduler with this many one-thread workers."""
    with tempfile.TemporaryDirectory(prefix="ptfcheck-", ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        with (
            log.open("wb") as errors,
            subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(workers), folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,
                text=True,
            ) as child,
        ):
            try:
                lines = (line.strip() for line in child.stdout or ())
                address = next((line for line in lines if line.startswith("tcp://")), None)
                if address is None:
                    cause = log.read_text(errors="replace").strip().rpartition("\n")[2]
                    raise LimitError(f"the local cluster did not start ({cause}); use threads")
                yield address
            finally:
                child.kill()  # its workers follow it


def _serve(workers: int, folder: str) -> None:
    import dask
    import distributed

    dask.config.set({**_SETTINGS, "temporary-directory": folder})
    cluster = distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=None,
    )
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()  # ends when the parent does, even if that is killed
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2])
