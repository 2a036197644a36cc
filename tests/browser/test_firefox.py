"""Playwright cannot drive a stock Firefox, so this uses Mozilla's own Marionette."""

import shutil

import pytest

from dominoes_widget import Match

from .notebook import KERNEL, PANEL
from .servers import Server, free_port
from .test_hosts import CELL

READY = "document.querySelector('.dominoes-widget[aria-busy=false]')"


@pytest.fixture
def firefox(folder):
    from marionette_driver.marionette import Marionette

    path = shutil.which("firefox") or shutil.which("firefox-esr")
    assert path, "This test needs Firefox on the PATH. On Debian: apt-get install firefox-esr"
    log = str(folder / "firefox.log")
    driver = Marionette(app="fxdesktop", bin=path, port=free_port(), headless=True, gecko_log=log)
    driver.start_session()
    driver.set_window_rect(width=1366, height=1000)
    yield driver
    driver.quit(in_app=False, clean=True)


@pytest.mark.firefox
def test_keys_a_drag_and_resuming_in_firefox(folder, firefox):
    from marionette_driver import Wait

    def until(condition):
        Wait(firefox, 60).until(lambda _: script(f"Boolean({condition})"), message=condition)

    def script(expression):
        return firefox.execute_script(f"return {expression}", sandbox=None)

    def find(selector):
        until(f"{READY} && document.querySelector(`{selector}`)")
        return firefox.find_element("css selector", selector)

    def open_table():
        firefox.navigate(f"{server.url}/lab/tree/play.ipynb?token={server.token}")
        until(f"window.jupyterapp && {KERNEL}?.status == 'idle'")
        until("!document.querySelector('#jupyterlab-splash')")
        script("void jupyterapp.commands.execute('notebook:run-all-cells')")

    with Server(folder).jupyter() as server:
        server.write_notebook("play.ipynb", [CELL])
        open_table()
        find(".dw-message").click()
        firefox.actions.sequence("key", "keys").send_keys("ddd").perform()
        tile, end = find('[data-hand] [data-tile="6-1"]'), find('[data-end="end"]')
        assert script(f"{PANEL}.content.model.cells.length") == 1
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=tile).pointer_down()
        mouse.pointer_move(0, 0, duration=200, origin=end).pointer_up().perform()
        find('[data-line] [data-tile="6-2"]')

        save = server.root / "play.draw-2p-100.dominoes.json"
        history = Match.load(save).history
        assert list(map(str, history)) == ["draw", "draw", "draw", "6-1@end", "6-2@start"]
        script(f"{PANEL}.context.save()")
        server.stop_kernels()
        save.unlink()
        (server.root / "resume").touch()
        open_table()
        find('[data-line] [data-tile="6-2"]')
        assert Match.load(save).history == history
