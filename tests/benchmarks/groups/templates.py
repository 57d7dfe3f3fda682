"""`check` on Django and Jinja templates."""

from harness import Row, against


def rows(bench):
    # djLint has no switch for one rule alone, so every other one is turned off.
    others = [f"{family}{number:03}" for family in "DHJMNT" for number in range(100)]
    others.remove("H025")
    djlint = [bench.peer("djlint"), "--lint", "--quiet", "--include", "H025", "--ignore", ",".join(others)]
    # Named in a folder, so that both find the same files and no settings.
    for index, path in enumerate(bench.templates):
        bench.write(f"templates/{index}-{path.name}", path.read_bytes())
    ours, theirs = bench.race([*bench.command, "check", "templates"], [*djlint, "templates"])
    what = f"`check` on {len(bench.templates)} templates, as fast as djLint with only H025"
    yield Row(what, theirs / ours, at_least=20, detail=against(ours, theirs))
