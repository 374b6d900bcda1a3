import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=25,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keep presets and caches out of the user's own folders."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("home")
        patch.setenv("ONTOSENSE_HOME", str(folder))
        yield folder


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real data: ONTOSENSE_DATA, else `shared/data` beside the checkout."""
    folder = Path(os.environ.get("ONTOSENSE_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the folder of real data is not here")
    return folder
