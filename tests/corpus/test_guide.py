"""The guide that search ships with, against the law that it was written for."""

import tarfile

from wonjang.citations.names import name_key
from wonjang.corpus.articles import parse_article
from wonjang.corpus.readers.formats import read_file
from wonjang.corpus.search import guide


def test_every_article_in_the_guide_is_in_the_real_law_and_not_deleted(shared):
    missing = {(name_key(law), number) for entry, _ in guide.entries() for law, number in entry.places}
    folders = {law.removesuffix("시행령").removesuffix("시행규칙") for law, _ in missing}
    assert len(missing) > 2000
    with tarfile.open(shared / "data" / "statutes.tar.xz", "r|xz") as archive:
        for member in archive:
            if member.isfile() and name_key(member.name.split("/")[-2]) in folders:
                text = read_file(member.name, archive.extractfile(member).read())
                law = name_key(text.version.name)
                wanted = ((number, printed) for number, printed in text.articles if (law, number) in missing)
                missing -= {(law, number) for number, printed in wanted if not parse_article(printed.decode()).deleted}
    assert [f"{law} {number.spell('조')}" for law, number in sorted(missing)] == []
