"""Starting Firefox and WebKit as Debian packs them. Each yields a function that sends it a WebDriver command.

Playwright drives only its own builds of the two, and Debian has no geckodriver, so Firefox is spoken to directly.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

PATIENCE = 120  # seconds
# Firefox's name for a command, and the method and path by which the standard sends it.
_ROUTES = {
    "Navigate": "POST /url",
    "Refresh": "POST /refresh",
    "ExecuteScript": "POST /execute/sync",
    "PerformActions": "POST /actions",
    "ElementSendKeys": "POST /element/{id}/value",
    "SetWindowRect": "POST /window/rect",
    "TakeScreenshot": "GET /screenshot",
}
# Firefox switches off updates and statistics when it is driven. Without names to look up, it reaches no host at all.
_THIS_MACHINE_ONLY = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class BrowserError(Exception):
    pass


def until(read):
    """The first thing that `read` returns which is not empty or false."""
    deadline, error = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if found := read():
                return found
        except (BrowserError, OSError) as caught:
            error = caught
        time.sleep(0.05)
    raise TimeoutError(f"Waited {PATIENCE} s in vain.") from error


@contextmanager
def _running(command, home, **variables):
    """With a home folder of its own, and ended together with its children."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with (home / f"{Path(command[0]).name}.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)


@contextmanager
def firefox(home, dark=False, preferences=()):
    ((profile := home / "profile") / "chrome").mkdir(parents=True)
    (profile / "chrome" / "userChrome.css").write_text("* { min-width: 0 !important; }")  # to be as narrow as a phone
    own = {"marionette.port": 0, "ui.prefersReducedMotion": 1, "ui.systemUsesDarkTheme": int(dark)}
    own |= {"toolkit.legacyUserProfileCustomizations.stylesheets": True}
    own |= {"layout.css.prefers-color-scheme.content-override": int(not dark), **dict(preferences)}
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in (_THIS_MACHINE_ONLY | own).items()
    )
    (profile / "user.js").write_text("".join(lines))
    command = [
        os.environ.get("FIREFOX", "firefox-esr"),
        "--headless",
        "--marionette",
        "--no-remote",
        "--profile",
        str(profile),
    ]
    with _running(command, home, MOZ_CRASHREPORTER_DISABLE="1", MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        port = int(until((profile / "MarionetteActivePort").read_text))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as line, line.makefile("rb") as answers:
            numbers = count()

            def receive():
                length = b""
                while (byte := answers.read(1)).isdigit():
                    length += byte
                return json.loads(answers.read(int(length)))

            def send(name, **values):
                message = json.dumps([0, next(numbers), f"WebDriver:{name}", values]).encode()
                line.sendall(b"%d:%b" % (len(message), message))
                *_, error, result = receive()
                if error:
                    raise BrowserError(error["message"])
                return (result or {}).get("value")

            receive()  # its greeting
            send("NewSession")
            yield send


@contextmanager
def webkit(home, dark=False):
    """WebKit has no headless mode, so it gets a virtual screen. Its small browser contacts nobody by itself."""
    (settings := home / ".config" / "gtk-3.0").mkdir(parents=True)
    (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    (settings / "gtk.css").write_text("* { min-width: 0; padding: 0; }")  # to be as narrow as a phone
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def request(method, path, values=None):
        connection = HTTPConnection("127.0.0.1", port, PATIENCE)
        connection.request(method, path, None if method == "GET" else json.dumps(values))
        with connection.getresponse() as answer:
            result = json.load(answer)["value"]
        connection.close()
        if answer.status != 200:
            raise BrowserError(result)
        return result

    with _running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"], home):
        screen = until(lambda: [line for line in (home / "Xvfb.log").read_text().splitlines() if line.isdigit()])[0]
        variables = {"DISPLAY": f":{screen}", "GTK_THEME": "Adwaita:dark" if dark else "Adwaita", "NO_AT_BRIDGE": "1"}
        variables |= {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        with _running(["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"], home, **variables):
            until(lambda: request("GET", "/status"))
            options = {
                "binary": str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))),
                "args": ["--automation"],
            }
            wanted = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
            session = request("POST", "/session", wanted)["sessionId"]

            def send(name, **values):
                method, path = _ROUTES[name].format(**values).split()
                return request(method, f"/session/{session}{path}", values)

            yield send


ENGINES = {"firefox": firefox, "webkit": webkit}
