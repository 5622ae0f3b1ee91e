import os

import anyio
import pytest

from wonjang.errors import DocumentError
from wonjang.server import workers
from wonjang.server.site import Site

# A worker must be able to import what it runs.
JOBS = """
import os, time
def crash(_): os._exit(1)
def hang(_): time.sleep(600)
def process_id(_): return os.getpid()
"""


def test_a_worker_that_dies_or_hangs_costs_one_request_and_is_replaced(home, tmp_path, monkeypatch):
    (tmp_path / "troublesome_jobs.py").write_text(JOBS)
    monkeypatch.syspath_prepend(tmp_path)
    from troublesome_jobs import crash, hang, process_id

    async def use():
        pool = workers.Workers(Site(home=home, sample=True))
        with pytest.raises(DocumentError, match="중단"):
            await pool.run(crash)
        hung = int(await pool.run(process_id))
        monkeypatch.setattr(workers, "LONGEST_MINUTES", 0.005)
        with pytest.raises(DocumentError, match="끝내지 못했습니다"):
            await pool.run(hang)
        with pytest.raises(ProcessLookupError):
            os.kill(hung, 0)

    anyio.run(use)


def test_one_persons_batch_leaves_room_for_another(home):
    async def use():
        pool, working = workers.Workers(Site(home=home)), []

        async def upload(who):
            async with pool.turn(who, len):
                working.append(who)
                await anyio.sleep_forever()

        async with anyio.create_task_group() as tasks:
            for who in [*"갑" * 20, "을"]:
                tasks.start_soon(upload, who)
            await anyio.wait_all_tasks_blocked()
            tasks.cancel_scope.cancel()
            return sorted(working)

    assert anyio.run(use) == [*"갑" * workers.MOST_WORKERS_EACH, "을"]
