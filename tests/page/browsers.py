"""Headless Chromium and Firefox behind one small interface. Neither is given a network.

Debian has no geckodriver, so Firefox is driven through its own Marionette protocol, which carries
WebDriver's commands as JSON, each after its length and a colon.
"""

import json
import os
import shutil
import socket
import subprocess
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.remote.command import Command

import harness


def program(name, package):
    path = shutil.which(name)
    assert path, f"the Debian package {package} is needed"
    return path


class Chromium:
    def __init__(self, directory):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium", "chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "no-proxy-server", "host-resolver-rules=MAP * ~NOTFOUND",
                     "disable-dev-shm-usage", f"user-data-dir={directory}",
                     *["no-sandbox"] * (os.geteuid() == 0)):
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(
            service=Service(program("chromedriver", "chromium-driver")), options=options)

    def close(self):
        self.driver.quit()

    def visit(self, address):
        self.driver.get(address)

    def reload(self):
        self.driver.refresh()

    def run(self, script, *arguments):
        """Runs the body of a function, and waits for the promise that it may return."""
        return self.driver.execute_script(script, *arguments)

    def perform(self, actions):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [actions]})

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def prefer(self, scheme):
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def complaints(self):
        """The page's errors and warnings since the last call. A refused load is one."""
        return [entry["message"] for entry in self.driver.get_log("browser")]


class Firefox:
    PREFERENCES = {
        "marionette.port": 0,  # Firefox chooses one, and writes it to MarionetteActivePort
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "dom.ipc.processPrelaunch.enabled": False,
        "browser.startup.page": 0,
        "browser.newtabpage.enabled": False,
        "general.smoothScroll": False,
    }

    def __init__(self, directory):
        (directory / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in self.PREFERENCES.items()))
        log = directory / "log"
        with log.open("w") as stream:
            self.process = subprocess.Popen(
                [program("firefox-esr", "firefox-esr"), "--headless", "--no-remote", "--marionette",
                 "--remote-allow-system-access", "--profile", directory],
                stdin=subprocess.DEVNULL, stdout=stream, stderr=stream,
                env=harness.environment(HOME=directory))
        try:
            self.stream = self.connect(directory / "MarionetteActivePort", log)
            self.receive()
            self.ask("WebDriver:NewSession")
            self.ask("WebDriver:SetTimeouts", script=1000 * harness.TIMEOUT)
            self.ask("WebDriver:SetWindowRect", width=1500, height=1100)
        except BaseException:
            self.close()
            raise

    def connect(self, port_file, log):
        deadline = time.monotonic() + harness.TIMEOUT
        while not (port_file.exists() and port_file.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        address = "127.0.0.1", int(port_file.read_text())
        with socket.create_connection(address, harness.TIMEOUT) as connection:
            return connection.makefile("rwb")

    def receive(self):
        size = b""
        while (digit := self.stream.read(1)) != b":":
            assert digit, "Firefox has gone"
            size += digit
        return json.loads(self.stream.read(int(size)))

    def ask(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, f"{command}: {error['message']}"
        return result

    def run_in_window(self, script, *arguments):
        """Runs a script in Firefox's own window, where its settings and its console are."""
        self.ask("Marionette:SetContext", value="chrome")
        try:
            return self.run(script, *arguments)
        finally:
            self.ask("Marionette:SetContext", value="content")

    def close(self):
        self.process.terminate()
        self.process.wait()

    def visit(self, address):
        self.ask("WebDriver:Navigate", url=address)

    def reload(self):
        self.ask("WebDriver:Refresh")

    def run(self, script, *arguments):
        return self.ask("WebDriver:ExecuteScript", script=script, args=arguments)["value"]

    def perform(self, actions):
        self.ask("WebDriver:PerformActions", actions=[actions])

    def resize(self, width, height):
        # A window cannot be as narrow as a telephone, but the page within it can.
        self.run_in_window("""const [width, height] = [...arguments].map(size => `${size}px`);
            Object.assign(gBrowser.selectedBrowser.style,
                {minWidth: width, maxWidth: width, minHeight: height, maxHeight: height});
            gBrowser.selectedBrowser.getBoundingClientRect()""", width, height)

    def prefer(self, scheme):
        self.run_in_window(
            "gBrowser.selectedBrowser.browsingContext.prefersColorSchemeOverride = arguments[0]",
            scheme)

    def complaints(self):
        return self.run_in_window("""const messages = Services.console.getMessageArray();
            Services.console.reset();
            return messages.filter(each => each instanceof Ci.nsIScriptError &&
                                           each.sourceName.startsWith("file:"))
                           .map(each => each.errorMessage)""")
