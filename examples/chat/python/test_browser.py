"""The real server, with its page open twice in headless Chromium."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def server():
    command = [sys.executable, Path(__file__).with_name("main.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield process
        process.kill()


@pytest.fixture
def browser():
    driver = shutil.which("chromedriver")
    assert driver, "install chromium and chromium-driver"
    options = webdriver.ChromeOptions()
    # Chromium has no sandbox for root, which CI is. It may reach this machine only.
    options.add_argument("--no-sandbox")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.add_argument("--headless=new")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


class Tab:
    def __init__(self, browser, address):
        self.browser = browser
        browser.switch_to.new_window("tab")
        browser.get(f"http://{address}/")
        self.window = browser.current_window_handle

    def find(self, name):
        self.browser.switch_to.window(self.window)
        return self.browser.find_element("id", name)

    def say(self, line):
        self.find("line").send_keys(line + "\n")

    def expect(self, ending):
        wait = WebDriverWait(self.browser, 20, poll_frequency=0.02)
        wait.until(lambda _: self.find("lines").text.endswith(ending))


def test_two_pages_chat_until_the_server_ends(server, browser):
    address = server.stdout.readline().removeprefix("listening on ").strip()
    assert address.startswith("127.0.0.1:"), "the server has not started"
    ann, bob = Tab(browser, address), Tab(browser, address)
    for tab, name in ((ann, "ann"), (bob, "bob")):
        tab.expect(" in lobby")
        tab.say(f"/name {name}")
        tab.expect(f"* you are {name} in lobby")
    ann.say("<b>héllo</b>")
    bob.expect("ann: <b>héllo</b>")
    bob.say("/join attic")
    bob.say("alone")
    bob.expect("* you are bob in attic\nbob: alone")
    server.terminate()
    assert server.wait(20) == 0
    ann.expect("ann: <b>héllo</b>\n* disconnected")
