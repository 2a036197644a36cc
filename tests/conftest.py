import pytest
from hypothesis import HealthCheck, settings

from dominoes_widget.widget.live import renames

# Seeded, so that a failure repeats.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test works in a folder of its own, so that none can touch a real save."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    renames._notebooks.clear()
    return tmp_path


def pytest_addoption(parser):
    parser.addoption(
        "--long", action="store_true", help="also the tests marked long, and many more cases"
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("long"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]
