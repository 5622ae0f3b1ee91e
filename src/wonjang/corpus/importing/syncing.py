"""Keeps bare clones of the public repositories beside the corpus, and imports what changed in them."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from wonjang.corpus import generations
from wonjang.corpus.importing.git import run_git
from wonjang.corpus.importing.importer import Imported, Skipped, add
from wonjang.errors import InputError, SourceError
from wonjang.progress import Progress

PUBLIC_REPOSITORIES: Mapping[str, str] = MappingProxyType(
    {
        "legalize-kr": "https://github.com/legalize-kr/legalize-kr.git",
        "precedent-kr": "https://github.com/legalize-kr/precedent-kr.git",
        "constitution-kr": "https://github.com/wellsa-ai/constitution-kr.git",
    }
)
_BRANCH = "refs/heads/upstream"


def sync(folder: Path, repositories: Mapping[str, str], progress: Progress) -> Imported:
    """A repository that cannot be reached is named, and the others are imported all the same."""
    clones, failed = [], []
    with generations.sole_writer(folder, progress):
        for name, address in repositories.items():
            if not name.replace("-", "").isalnum():
                raise InputError(f"저장소 이름에는 글자, 숫자와 -만 쓸 수 있습니다: {name!r}")
            clone = folder / "repositories" / f"{name}.git"
            progress(f"{name} 내려받는 중")
            try:
                _update(clone, address)
                clones.append(clone)
            except SourceError as error:
                failed.append(Skipped(name, str(error)))
    if failed and not clones:
        raise SourceError("\n".join(f"{each.name} 저장소를 내려받지 못했습니다. {each.reason}" for each in failed))
    return Imported(0, 0, tuple(failed), tuple(each.name for each in failed)) + add(folder, clones, progress)


def _update(clone: Path, address: str) -> None:
    """The same steps serve the first time, after a force-push, and after a fetch that was killed."""
    clone.mkdir(parents=True, exist_ok=True)
    # The caller is the only writer, so any lock here was left by a process that died.
    for lock in clone.rglob("*.lock"):
        lock.unlink()
    run_git(clone, "init", "--bare", "--quiet")
    run_git(clone, "symbolic-ref", "HEAD", _BRANCH)
    local = Path(address).expanduser()
    source = str(local.absolute()) if local.is_dir() else address
    run_git(clone, "fetch", "--quiet", "--no-tags", "--", source, f"+HEAD:{_BRANCH}")
