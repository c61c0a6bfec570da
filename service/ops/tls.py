"""Making sure, before anything listens, that the workers will be able to serve TLS."""

import os
from ssl import SSLContext
from typing import Any

from gunicorn.sock import ssl_context
from gunicorn.util import set_owner_process

from service.settings import BadSetting


def checked_context(cfg: Any) -> SSLContext | None:
    if not cfg.is_ssl:
        if cfg.cert_reqs:
            raise BadSetting("--cert-reqs needs TLS: set --certfile and --keyfile too.")
        return None
    if fault := _fault_in_a_worker(cfg):
        fix = "Check --certfile, --keyfile, --ca-certs and --ciphers, and what --user may read."
        raise BadSetting(f"TLS cannot start: {fault}. {fix}")
    context: SSLContext = ssl_context(cfg)
    return context


def _fault_in_a_worker(cfg: Any) -> str:
    """Tried in a process of its own, since one that becomes `--user` cannot come back."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            set_owner_process(cfg.uid, cfg.gid, initgroups=cfg.initgroups)
            ssl_context(cfg)
        except Exception as error:
            os.write(writing, (str(error) or repr(error)).encode())
        finally:
            os._exit(0)
    os.close(writing)
    os.waitpid(child, 0)
    with open(reading) as pipe:
        return pipe.read()
