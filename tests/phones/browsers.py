"""Firefox and WebKitGTK as the system has them. Neither driver is ever left to find or fetch a browser."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver.geckoinstance import DesktopInstance, GeckoInstance
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from tests.phones.phone import Phone
from tests.serving import free_port, needed

# Each browser's toolbar would keep its window wider than a phone.
NARROW_FIREFOX = ":root { min-width: 0 !important } #navigator-toolbox { display: none }"
NARROW_WEBKIT = "* { min-width: 0; margin: 0; padding: 0 }"


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Firefox(Phone):
    """Driven by Marionette, which is built in, so it needs no geckodriver."""

    def __init__(self, driver):
        self.driver = driver

    @classmethod
    @contextmanager
    def launch(cls, wifi, folder):
        program = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "This needs Firefox.")
        preferences = {
            "marionette.port": (port := free_port()),
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": wifi.port,
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "toolkit.legacyUserProfileCustomizations.stylesheets": True,
        }
        quiet = GeckoInstance.required_prefs | DesktopInstance.desktop_prefs  # no updates, tours or telemetry
        lines = (f"user_pref({json.dumps(x)}, {json.dumps(y)});" for x, y in (quiet | preferences).items())
        (folder / "user.js").write_text("\n".join(lines))
        (folder / "chrome").mkdir()
        (folder / "chrome" / "userChrome.css").write_text(NARROW_FIREFOX)
        command = (program, "--headless", "--marionette", "--no-remote", "--profile", folder)
        with running(*command, stdout=subprocess.DEVNULL, env=os.environ | {"HOME": str(folder)}):
            driver = Marionette("127.0.0.1", port)
            driver.start_session()
            yield cls(driver)
            driver.delete_session()

    def go(self, address):
        self.driver.navigate(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def resize(self, width, height):
        self.driver.set_window_rect(width=width, height=height)


class WebKit(Phone):
    """Safari's engine. It has no headless mode, so it gets a screen of its own."""

    def __init__(self, driver):
        self.driver = driver

    @classmethod
    @contextmanager
    def launch(cls, wifi, folder):
        advice = "This needs Debian's webkit2gtk-driver and xvfb."
        program, xvfb = (needed(shutil.which(name), advice) for name in ("WebKitWebDriver", "Xvfb"))
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0" / "gtk.css").write_text(NARROW_WEBKIT)
        screen = (xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24")
        with running(*screen, stdout=subprocess.PIPE, text=True) as display:
            env = {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
                "HOME": str(folder),
                "XDG_CONFIG_HOME": str(folder),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
                # Not WebDriver's own proxy setting, which leaves websockets out.
                "GIO_USE_PROXY_RESOLVER": "libproxy",
                "http_proxy": f"socks5://127.0.0.1:{wifi.port}",
                "no_proxy": "127.0.0.1,localhost",
            }
            with webdriver.WebKitGTK(service=Service(program, env=os.environ | env)) as driver:
                driver.command_executor.client_config.timeout = 120  # or a stuck browser would hang the run
                yield cls(driver)

    def go(self, address):
        self.driver.get(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def resize(self, width, height):
        self.driver.set_window_size(width, height)
