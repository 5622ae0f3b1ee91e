import pytest

from wonjang.errors import SetupError
from wonjang.settings import load_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_environment_wins_over_the_file(tmp_path, encoding):
    (tmp_path / "settings.toml").write_text('user = "가상인"\r\nmodel = "from-file"\r\n', encoding=encoding)
    settings = load_settings(tmp_path, {"WONJANG_MODEL": "from-environment"})
    assert (settings.user, settings.model) == ("가상인", "from-environment")


@pytest.mark.parametrize(
    ("content", "cause"), [('modle = "x"', "modle"), ("model = 3", "model"), ("model", "TOML"), ('home = "x"', "HOME")]
)
def test_a_mistake_in_the_file_is_named(tmp_path, content, cause):
    (tmp_path / "settings.toml").write_text(content)
    with pytest.raises(SetupError, match=cause):
        load_settings(tmp_path, {})
