import json
from importlib import import_module
from pkgutil import walk_packages

import pytest
from hypothesis import settings

import fitline
from fitline.cli.main import main

# Hypothesis draws constants from the modules that are loaded, so its examples would depend on the order of the tests.
for module in walk_packages(fitline.__path__, "fitline."):
    if module.name != "fitline.__main__":
        import_module(module.name)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def fit(capsys):
    """Runs `fitline fit`, and gives its status, standard output and standard error."""

    def run(*words):
        try:
            status = main(["fit", *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def fit_json(fit):
    def run(*words):
        status, out, err = fit(*words, "--json")
        assert (status, err) == (0, "")
        return json.loads(out, parse_constant=lambda name: pytest.fail(f"{name} is not strict JSON"))

    return run
