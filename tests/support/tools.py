"""Programs from outside Python."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import BIN, ROOT, Process, environment

NODE_MODULES = ROOT / "node_modules"
# Where `.ci/run` puts them.
TOOLS = ROOT / ".tools"
FOLDERS = "kotlin/libexec/kotlin/bin", "dart/bin", "dotnet/lib/dotnet", "actionlint/bin"
PATH = ":".join(map(str, [BIN, NODE_MODULES / ".bin", *(TOOLS / name for name in FOLDERS)]))
QUIET = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
QUIET |= {"DOTNET_CLI_TELEMETRY_OPTOUT": "true", "DART_SUPPRESS_ANALYTICS": "true"}


def attempt(*command, cwd=None, timeout=900, stdin=None):
    """A program that has ended, well or not. It is looked for in the project's own tools first."""
    env = environment(**QUIET)
    env["PATH"] = f"{PATH}:{env['PATH']}"
    assert shutil.which(command[0], path=env["PATH"]), f"install {command[0]}"
    return subprocess.run(
        command, cwd=cwd, env=env, input=stdin, capture_output=True, text=True, timeout=timeout
    )


def run(*command, **options):
    """The output of a program that must succeed."""
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-8000:]
    return done.stdout


def committed_copy(folder):
    """The git URL of a copy of the checkout, with any changes that are not committed yet."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return committed(folder)


def committed(folder):
    """The git URL of a new repository, with all that is in `folder`."""
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "--force", "."], [*author, "commit", "-m", "test"]):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def in_node(function, argument):
    """What a JavaScript function gives for a JSON value. It may import from `./service/web/`."""
    script = f"""
      import {{ json }} from "node:stream/consumers";
      console.log(JSON.stringify(await ({function})(await json(process.stdin))));
    """
    command = "node", "--input-type=module", "-e", script
    return json.loads(run(*command, cwd=ROOT, stdin=json.dumps(argument)))


def deployed_config(port, replicas, logs=None):
    """deploy/nginx.conf, on ports of the test's own."""
    config = (ROOT / "deploy/nginx.conf").read_text()
    for stock, replica in zip((":8001 ", ":8002 "), replicas, strict=True):
        config = config.replace(stock, f":{replica.port} ")
    # Without a folder, nginx keeps its logs in its own.
    config = config.replace("/var/log/nginx/", f"{logs}/" if logs else "")
    return config.replace("listen 8080", f"listen 127.0.0.1:{port}")


@contextmanager
def nginx(config, port, files=None):
    """nginx with `config` in its http block, and its `files` in a folder of its own."""
    with TemporaryDirectory() as folder:
        # As root, nginx runs its workers as another user.
        Path(folder).chmod(0o755)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = f"daemon off; pid pid; events {{}} http {{ access_log off; {paths}\n{config}\n}}"
        for name, text in {"nginx.conf": main, **(files or {})}.items():
            Path(folder, name).write_text(text)
        # Debian keeps it off an ordinary user's path.
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        with Process([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as proxy:
            yield proxy


def run_client_loop(url):
    """What the loop in the guide for frontends prints, against the server at `url`."""
    (loop,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/frontends.md").read_text(), re.DOTALL)
    return run("node", "--input-type=module", "-e", loop.replace("http://127.0.0.1:8000", url))
