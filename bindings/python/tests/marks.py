import pytest

on_step = pytest.mark.parametrize("runtime", ["step"], indirect=True)
on_real_clocks = pytest.mark.parametrize("runtime", ["fiber", "reactor"], indirect=True)
each_real_class = pytest.mark.parametrize("kind", ["FiberRuntime", "ReactorRuntime"])
