"""Every public function and result explains itself, with an example that runs."""

import doctest
import inspect
import re
import typing

import pytest
from libraries import library

import saddlepoint as sp
from saddlepoint.parametric.regions import Regions

NAMES = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (sp, sp.monty, sp.openspiel, sp.search)
    for name in module.__all__
    if callable(getattr(module, name))
}
FUNCTIONS = {name: thing for name, thing in NAMES.items() if inspect.isfunction(thing)}


def classes_in(hint):
    if inspect.isclass(hint) and hint.__module__.startswith("saddlepoint."):
        yield hint
    for part in typing.get_args(hint):
        yield from classes_in(part)


RESULTS = {
    f"{result.__module__}.{result.__name__}": result
    for function in FUNCTIONS.values()
    for result in classes_in(typing.get_type_hints(function, localns={"Regions": Regions})["return"])
    if result not in NAMES.values()
}


@pytest.mark.parametrize("name", NAMES | RESULTS)
def test_the_example_runs(name, tmp_path, monkeypatch):
    if "openspiel" in name:
        library("pyspiel")
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(inspect.getdoc((NAMES | RESULTS)[name]), {}, name, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("name", FUNCTIONS)
def test_parameters_and_results_are_described(name):
    text, hints = (
        inspect.getdoc(FUNCTIONS[name]),
        typing.get_type_hints(FUNCTIONS[name], localns={"Regions": Regions}),
    )
    parameters = inspect.signature(FUNCTIONS[name]).parameters
    assert [one for one in parameters if not re.search(rf"^    \*?{one}: ", text, re.M)] == []
    assert "\nReturns:\n" in text or hints["return"] is type(None)
    assert hints.get("game") is not object
