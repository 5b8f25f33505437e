"""Bot files as students hand them in."""


def bot(first="pass", name="Bot"):
    return (
        f"class {name}:\n    def choose(self, view):\n        {first}\n        return view.legal_moves[0]\n"
    )


def folder_with(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source.encode() if isinstance(source, str) else source)
    return folder


class Last:
    def choose(self, view):
        return view.legal_moves[-1]
