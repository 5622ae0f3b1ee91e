import subprocess
import sys

import wonjang


def test_every_public_name_loads():
    assert sorted(name for names in wonjang._HOMES.values() for name in names) == sorted(wonjang.__all__)
    assert [getattr(wonjang, name).__name__ for name in wonjang.__all__] == wonjang.__all__


def test_the_gate_loads_no_corpus_database_or_model_library():
    program = (
        "import sys; from wonjang import GatedRun; print({'tantivy', 'sqlalchemy', 'pydantic_ai'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
